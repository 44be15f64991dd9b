import type { StepStatus } from '@dev3d/core';
import type { HostStore } from '@dev3d/host';
import { tryAcquireLease, type StoreLease, type StoreWrite } from '@dev3d/host/store';
import type { AgentRun } from '../runs/run-types.js';
import { addVersion, readDocument } from './documents.js';
import { createIndexWrites, getCollection, getScope, getWorkspacePartition, type IndexEntry } from './layout.js';
import { readRemainingLeaseMs } from './lease-expiry.js';

type RunIdentity = Pick<AgentRun, 'id' | 'userId'>;
type DocumentLocation = { collection: string; key: string };

/** A run holds its session's lease, so one fence protects both, and a session has one run at a time. */
export const getLeaseName = (sessionId: string): string => `agent-session/${sessionId}`;

/** Written only when the run starts and when it ends. */
export const locateRun = ({ id, userId }: RunIdentity): DocumentLocation => ({
  collection: getCollection(getScope(userId), 'runs'),
  key: id,
});

/** The current state of an active run, without its brief. */
export const locateProgress = ({ id, userId }: RunIdentity): DocumentLocation => ({
  collection: getCollection(getScope(userId), 'steps'),
  key: `${id}/progress`,
});

/** Exists while another process requests that the run be cancelled. */
export const locateCancellation = ({ id, userId }: RunIdentity): DocumentLocation => ({
  collection: getCollection(getScope(userId), 'cancellations'),
  key: id,
});

export const createRunWrite = (run: AgentRun): StoreWrite => ({ ...locateRun(run), value: addVersion({ run }) });

export function createRunIndexWrites(run: AgentRun, options?: { isDeleted: boolean }): StoreWrite[] {
  const entry = { scope: getScope(run.userId), key: run.id };
  return [
    ...createIndexWrites('runs', run.id, entry, options),
    ...createIndexWrites(getWorkspacePartition(run.workspacePath), run.id, entry, options),
  ];
}

export function createRunEndWrites(run: AgentRun): StoreWrite[] {
  return [
    createRunWrite(run),
    { ...locateProgress(run), value: undefined },
    { ...locateCancellation(run), value: undefined },
  ];
}

export function markInterrupted<Step extends { status: StepStatus }>(step: Step): Step {
  if (step.status === 'running') return { ...step, status: 'failed' };
  return step.status === 'pending' ? { ...step, status: 'skipped' } : step;
}

function toInterruptedRun(run: AgentRun): AgentRun {
  const error = `The run was interrupted: its process ended or stopped responding. To go on, continue session ${run.sessionId}.`;
  return { ...run, status: 'failed', endedAt: run.updatedAt, error, stages: run.stages.map(markInterrupted) };
}

/** Returns the run as it was last saved, whether or not its process is alive. */
export async function readSavedRun(
  store: HostStore,
  { scope, key }: IndexEntry,
): Promise<{ run: AgentRun; revision: number } | undefined> {
  const stored = await readDocument<{ run: AgentRun }>(store, { collection: getCollection(scope, 'runs'), key }, [
    'run',
  ]);
  if (!stored) return undefined;
  const { document, revision } = stored;
  if (document.run.endedAt !== null) return { run: document.run, revision };
  const location = locateProgress(document.run);
  const progress = (await store.get(location.collection, location.key)) as Partial<AgentRun> | undefined;
  return { run: { ...document.run, ...progress }, revision };
}

/** An expired lease shows the run as interrupted without storing that, so a suspended process can still resume it. */
export async function readRun(store: HostStore, entry: IndexEntry): Promise<AgentRun | undefined> {
  const saved = await readSavedRun(store, entry);
  if (saved?.run.endedAt !== null) return saved?.run;
  if ((await readRemainingLeaseMs(store, getLeaseName(saved.run.sessionId))) > 0) return saved.run;
  // The run may have ended, and released its lease, between the two reads.
  const latest = (await readSavedRun(store, entry))?.run;
  return latest?.endedAt === null ? toInterruptedRun(latest) : latest;
}

/** Stores a run that has not ended as interrupted. The caller holds its session's `lease`. */
export async function storeInterruption(store: HostStore, entry: IndexEntry, lease: StoreLease): Promise<void> {
  const saved = await readSavedRun(store, entry);
  if (saved?.run.endedAt !== null) return;
  await store.commit({
    checks: [lease.fence, { ...locateRun(saved.run), revision: saved.revision }],
    writes: createRunEndWrites(toInterruptedRun(saved.run)),
  });
}

/** Takes over an expired lease and ends its run, so that a suspended process cannot resume it. Returns the stored run. */
export async function endIfAbandoned(
  store: HostStore,
  entry: IndexEntry,
  leaseMs: number,
): Promise<AgentRun | undefined> {
  const run = (await readSavedRun(store, entry))?.run;
  if (run?.endedAt !== null) return run;
  await using lease = await tryAcquireLease(store, getLeaseName(run.sessionId), leaseMs);
  if (!lease) return run;
  await storeInterruption(store, entry, lease);
  return (await readSavedRun(store, entry))?.run;
}
