import { hash } from 'node:crypto';
import type { HostStore } from '@dev3d/host';
import type { StoreCheck, StoreWrite } from '@dev3d/host/store';
import { createQueues } from '@dev3d/utils/queues';
import type { AgentRun, RunSteps, StoredSession } from '../runs/run-types.js';
import { createCorruptDocumentError, parseDocument } from './documents.js';
import { createDeletions, getCollection, type IndexEntry } from './layout.js';
import { isCorruptionError } from './read-index.js';
import { createRunIndexWrites, createRunWrite } from './run-documents.js';
import {
  createMessageWrite,
  createSessionIndexWrites,
  createSummaryWrite,
  locateSessionPart,
  readSessionSummary,
} from './session-documents.js';
import { StepWriter } from './step-documents.js';

const BATCH_SIZE = 200;
/** Identifies the last state of the source collections that had nothing left to convert. */
const CHECKPOINT = { collection: 'agent/conversion', key: 'checkpoint' };

/** A process of dev3d 0.1 may write a document again after it was converted, as when its run ends. */
interface Conversion {
  writes: StoreWrite[];
  /** The documents of an earlier conversion that `writes` replaces. Its `key` is a prefix. */
  replacedRange?: { collection: string; key: string };
  /** A session that another run has continued since an earlier conversion is kept. */
  session?: { entry: IndexEntry; runId: string };
}

/** dev3d 0.1 stored each run, its steps and each session as one document, in these collections. */
const CONVERTERS = {
  runs(stored: unknown, location: string): Conversion {
    const { run } = parseDocument<{ run: AgentRun }>(stored, location, ['run']);
    return { writes: [createRunWrite(run), ...createRunIndexWrites(run)] };
  },
  'run-steps'(stored: unknown, location: string, runId: string): Conversion {
    const steps = parseDocument<RunSteps>(stored, location, ['turns', 'artifacts', 'approvals']);
    const writes = new StepWriter('', runId, (value) => value).takeWrites(steps);
    return { writes, replacedRange: { collection: getCollection('', 'steps'), key: `${runId}/turn/` } };
  },
  sessions(stored: unknown, location: string, key: string): Conversion {
    const session = parseDocument<StoredSession>(stored, location, ['info', 'messages', 'approvedTools']);
    const { messages, ...summary } = session;
    const entry = { scope: '', key };
    const writes = [
      createSummaryWrite(entry, summary),
      ...createSessionIndexWrites(entry, summary),
      ...messages.map((message, index) => createMessageWrite(entry, index, message)),
    ];
    return { writes, replacedRange: locateSessionPart(entry, 'message/'), session: { entry, runId: summary.runId } };
  },
};

export type SourceCollection = keyof typeof CONVERTERS;

const SOURCE_COLLECTIONS: SourceCollection[] = ['run-steps', 'sessions', 'runs'];

/** Returns undefined if there is no such document. Throws `store-damaged` if it cannot be converted. */
export async function readConversion(
  store: HostStore,
  collection: SourceCollection,
  key: string,
): Promise<(Conversion & { source: StoreCheck }) | undefined> {
  const entry = await store.getEntry(collection, key);
  if (!entry) return undefined;
  const location = store.locate(collection, key);
  try {
    return {
      ...CONVERTERS[collection](entry.value, location, key),
      source: { collection, key, revision: entry.revision },
    };
  } catch (cause) {
    throw createCorruptDocumentError(location, cause);
  }
}

async function listReplacementWrites(store: HostStore, { writes, replacedRange }: Conversion): Promise<StoreWrite[]> {
  if (!replacedRange) return writes;
  const { collection, key: prefix } = replacedRange;
  return [...createDeletions(collection, await store.keys(collection, { prefix })), ...writes];
}

/** Replaces the documents in one commit. Returns false if another process has changed one of them first. */
async function convertBatch(store: HostStore, collection: SourceCollection, keys: string[]): Promise<boolean> {
  const checks: StoreCheck[] = [];
  const writes: StoreWrite[][] = [];
  const convertDocument = async (key: string): Promise<void> => {
    const conversion = await readConversion(store, collection, key);
    if (!conversion) return;
    const { source, session } = conversion;
    const stored = session && (await readSessionSummary(store, session.entry));
    const isContinued = stored !== undefined && stored.document.runId !== session?.runId;
    const convertedWrites = isContinued ? [] : await listReplacementWrites(store, conversion);
    checks.push(source);
    if (session) checks.push({ ...locateSessionPart(session.entry, 'summary'), revision: stored?.revision ?? 0 });
    writes.push([{ collection, key, value: undefined }], convertedWrites);
  };
  // A corrupt document stays where it is, and is reported when it is requested.
  const skipCorrupt = (error: unknown): void => {
    if (!isCorruptionError(error)) throw error;
  };
  await Promise.all(keys.map((key) => convertDocument(key).catch(skipCorrupt)));
  if (checks.length === 0) return true;
  return (await store.commit({ checks, writes: writes.flat(), silent: true }, { isConversion: true })) !== undefined;
}

async function convertCollection(store: HostStore, collection: SourceCollection): Promise<void> {
  let after: string | undefined;
  for (;;) {
    const keys = await store.keys(collection, { after, limit: BATCH_SIZE });
    if (keys.length === 0) return;
    if (await convertBatch(store, collection, keys)) after = keys.at(-1);
  }
}

/** The checkpoint lets each new process skip a scan over the store's records of the deleted source documents. */
async function convertCollections(store: HostStore, revision: string): Promise<void> {
  // Includes the location, because a copy of the checkpoint in another store says nothing about that one.
  const checkpoint = hash('sha256', store.locate(CHECKPOINT.collection, CHECKPOINT.key) + revision);
  if ((await store.get(CHECKPOINT.collection, CHECKPOINT.key)) === checkpoint) return;
  for (const collection of SOURCE_COLLECTIONS) await convertCollection(store, collection);
  const latestRevision = await store.revision(SOURCE_COLLECTIONS);
  if (latestRevision !== revision) return convertCollections(store, latestRevision);
  if (!(await store.collections('runs')).includes('runs')) return;
  // Reading must also work on a store that cannot be written.
  await store
    .commit({ writes: [{ ...CHECKPOINT, value: checkpoint }], silent: true }, { isConversion: true })
    .catch(() => undefined);
}

/** Returns a function to call before each read, because a copy from another store can add such documents at any time. */
export function createConverter(store: HostStore): () => Promise<void> {
  const runExclusive = createQueues();
  let convertedRevision: string | undefined;
  return async () => {
    const revision = await store.revision(SOURCE_COLLECTIONS);
    await runExclusive('conversion', async () => {
      if (revision === convertedRevision) return;
      await convertCollections(store, revision);
      convertedRevision = revision;
    });
  };
}
