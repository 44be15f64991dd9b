import type { HostStore } from '@dev3d/host';
import { addVersion } from '../store/documents.js';
import { getCollection, type IndexEntry } from '../store/layout.js';
import { endIfAbandoned, getLeaseName, locateCancellation, locateRun, readSavedRun } from '../store/run-documents.js';
import { readRemainingLeaseMs } from '../store/lease-expiry.js';
import { retryWhileUnavailable } from '../store/retry.js';
import { createChangeWaiter } from '../store/watch-collection.js';

/** Stores a request that the process which executes the run cancel it. */
export async function requestCancellation(store: HostStore, entry: IndexEntry): Promise<void> {
  const saved = await readSavedRun(store, entry);
  if (saved?.run.endedAt !== null) return;
  await store.commit({
    checks: [{ ...locateRun(saved.run), revision: saved.revision }],
    writes: [{ ...locateCancellation(saved.run), value: addVersion({}) }],
  });
}

/** Resolves once another process's run has ended or been deleted. If its lease expires, it is ended as interrupted. */
export async function waitForRemoteRun(
  store: HostStore,
  entry: IndexEntry,
  { leaseMs, timeoutMs, signal }: { leaseMs: number; timeoutMs: number; signal: AbortSignal },
): Promise<void> {
  using waiter = createChangeWaiter(store, getCollection(entry.scope, 'runs'));
  /** After an outage, the run's process gets one lease period to renew its lease. */
  let earliestTakeover = 0;

  /** Returns when to check again unless the run changes, or undefined if it has ended. */
  async function readTimeoutMs(): Promise<number | undefined> {
    try {
      const graceMs = earliestTakeover - performance.now();
      const run = graceMs > 0 ? (await readSavedRun(store, entry))?.run : await endIfAbandoned(store, entry, leaseMs);
      if (run?.endedAt !== null) return undefined;
      return Math.max(graceMs, await readRemainingLeaseMs(store, getLeaseName(run.sessionId)));
    } catch (error) {
      earliestTakeover = performance.now() + leaseMs;
      throw error;
    }
  }

  for (;;) {
    const remainingMs = await retryWhileUnavailable(readTimeoutMs, { timeoutMs, signal });
    if (remainingMs === undefined) return;
    signal.throwIfAborted();
    await waiter.waitForChange(remainingMs, signal);
  }
}
