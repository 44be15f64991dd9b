import type { HostStore } from '@dev3d/host';
import { AgentError } from '../errors.js';
import type { AgentRun } from '../runs/run-types.js';
import { createDeletions, getCollection, getScope, type IndexEntry } from './layout.js';
import { findIndexEntry, isCorruptionError } from './read-index.js';
import { createRunIndexWrites, endIfAbandoned, locateRun } from './run-documents.js';
import { removeSession } from './session-documents.js';

/** Deletes an ended run's own documents last, so that an interrupted removal can be repeated. */
export async function removeRun(store: HostStore, run: AgentRun): Promise<void> {
  const scope = getScope(run.userId);
  const [steps, events] = [getCollection(scope, 'steps'), getCollection(scope, 'events')];
  for (const { value } of await store.list(steps, { prefix: `${run.id}/session/` })) {
    await removeSession(store, value as IndexEntry, ({ runId }) => runId === run.id).catch((error: unknown) => {
      // A corrupt session's latest run is unknown, so the session is kept.
      if (!isCorruptionError(error)) throw error;
    });
  }
  const range = { prefix: `${run.id}/` };
  const writes = [
    ...createDeletions(steps, await store.keys(steps, range)),
    ...createDeletions(events, await store.keys(events, range)),
    ...createRunIndexWrites(run, { isDeleted: true }),
    { ...locateRun(run), value: undefined },
  ];
  await store.commit({ writes, silent: true });
}

/** Deletes nothing if one of the runs is active. Returns the number of runs that existed. */
export async function removeRuns(
  store: HostStore,
  ids: string[],
  { leaseMs, userId }: { leaseMs: number; userId?: string | null },
): Promise<number> {
  const runs: AgentRun[] = [];
  for (const id of new Set(ids)) {
    const entry = await findIndexEntry(store, 'runs', id, userId);
    const run = entry && (await endIfAbandoned(store, entry, leaseMs));
    if (run?.endedAt === null)
      throw new AgentError('run-active', `${id} is still active. Wait for it or cancel it, and then remove it.`);
    if (run) runs.push(run);
  }
  for (const run of runs) await removeRun(store, run);
  return runs.length;
}
