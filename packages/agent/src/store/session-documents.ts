import type { ChatMessage } from '@dev3d/core';
import type { HostStore } from '@dev3d/host';
import type { StoreCheck, StoreWrite } from '@dev3d/host/store';
import type { SessionSummary } from '../runs/run-types.js';
import { addVersion, parseDocument, readDocument } from './documents.js';
import { createDeletions, createIndexWrites, formatIndex, getCollection, GLOBAL_INDEX } from './layout.js';
import type { IndexEntry, IndexPartition } from './layout.js';

/** A session as it was read, with a check that it has not changed since. */
export interface SessionSnapshot {
  summary: SessionSummary;
  messages: ChatMessage[];
  unchangedCheck: StoreCheck;
}

const REQUIRED_FIELDS: (keyof SessionSummary)[] = ['info', 'approvedTools'];

/** The prefix of the `runId` of a session that a plugin started outside any run. */
export const STANDALONE_RUN_PREFIX = 'plugin:';

export const locateSessionPart = ({ scope, key }: IndexEntry, part: string): { collection: string; key: string } => ({
  collection: getCollection(scope, 'sessions'),
  key: `${key}/${part}`,
});

const getSessionPartition = ({ info }: SessionSummary): IndexPartition =>
  info.parentId === null ? 'sessions' : 'child-sessions';

export function createSummaryWrite(entry: IndexEntry, summary: SessionSummary): StoreWrite {
  return { ...locateSessionPart(entry, 'summary'), value: addVersion(summary) };
}

export function createMessageWrite(entry: IndexEntry, index: number, message: ChatMessage | undefined): StoreWrite {
  return { ...locateSessionPart(entry, `message/${formatIndex(index)}`), value: message };
}

/** Indexes a session by its id, and under the run or the standalone partition through which it is removed. */
export function createSessionIndexWrites(entry: IndexEntry, summary: SessionSummary): StoreWrite[] {
  const { runId, info } = summary;
  const ownerWrites = runId.startsWith(STANDALONE_RUN_PREFIX)
    ? createIndexWrites('standalone-sessions', getStandaloneId(entry, summary), entry)
    : [{ collection: getCollection(entry.scope, 'steps'), key: `${runId}/session/${entry.key}`, value: entry }];
  return [...createIndexWrites(getSessionPartition(summary), info.id, entry), ...ownerWrites];
}

/** Sorts by creation time. */
export const getStandaloneId = ({ key }: IndexEntry, { info }: SessionSummary): string =>
  `${new Date(info.createdAt).toISOString()}${key}`;

export async function readSessionSummary(
  store: HostStore,
  entry: IndexEntry,
): Promise<{ document: SessionSummary; revision: number } | undefined> {
  return readDocument<SessionSummary>(store, locateSessionPart(entry, 'summary'), REQUIRED_FIELDS);
}

/** Reads with one query, so that the summary and the messages are consistent. */
export async function readSession(store: HostStore, entry: IndexEntry): Promise<SessionSnapshot | undefined> {
  const { collection, key } = locateSessionPart(entry, 'summary');
  const documents = await store.list(collection, { prefix: `${entry.key}/` });
  const stored = documents.find((document) => document.key === key);
  if (!stored) return undefined;
  return {
    summary: parseDocument<SessionSummary>(stored.value, store.locate(collection, key), REQUIRED_FIELDS),
    messages: documents
      .filter((document) => document.key.startsWith(`${entry.key}/message/`))
      .map(({ value }) => value as ChatMessage),
    unchangedCheck: { collection, key, revision: stored.revision },
  };
}

/** Deletes the session if `isRemovable` accepts it and it does not change meanwhile. */
export async function removeSession(
  store: HostStore,
  entry: IndexEntry,
  isRemovable: (summary: SessionSummary) => boolean,
): Promise<void> {
  const stored = await readSessionSummary(store, entry);
  if (!stored || !isRemovable(stored.document)) return;
  const { document: summary, revision } = stored;
  const { collection, key } = locateSessionPart(entry, 'summary');
  const writes = createDeletions(collection, await store.keys(collection, { prefix: `${entry.key}/` }));
  const partition = getSessionPartition(summary);
  // A plugin may have reused the id for a later session.
  const indexed = (await store.get(GLOBAL_INDEX, `${partition}/${summary.info.id}`)) as IndexEntry | undefined;
  if (indexed?.key === entry.key)
    writes.push(...createIndexWrites(partition, summary.info.id, entry, { isDeleted: true }));
  if (summary.runId.startsWith(STANDALONE_RUN_PREFIX))
    writes.push(
      ...createIndexWrites('standalone-sessions', getStandaloneId(entry, summary), entry, { isDeleted: true }),
    );
  await store.commit({ checks: [{ collection, key, revision }], writes, silent: true });
}
