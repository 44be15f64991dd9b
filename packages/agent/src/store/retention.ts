import type { HostStore } from '@dev3d/host';
import type { Config } from '../config/config.js';
import { getIdPrefix } from '../create-id.js';
import { removeOldEvents } from './event-feed.js';
import type { IndexEntry, IndexPartition } from './layout.js';
import { readIndexPage } from './read-index.js';
import { removeRun } from './remove-runs.js';
import { endIfAbandoned, readRun } from './run-documents.js';
import { getStandaloneId, readSessionSummary, removeSession } from './session-documents.js';
import { StoredInbox } from './stored-inbox.js';

const DAY_MS = 86_400_000;
const BATCH_SIZE = 100;

/** Calls `visit` for the documents before `before`, in batches, until `signal` aborts. `visit` returns an entry's id. */
async function visitPartition(
  store: HostStore,
  partition: IndexPartition,
  { before, signal }: { before: string; signal: AbortSignal },
  visit: (entry: IndexEntry) => Promise<string | undefined>,
): Promise<void> {
  let upperBound: string | undefined = before;
  do {
    const ids: string[] = await readIndexPage(store, partition, { before: upperBound, limit: BATCH_SIZE }, visit);
    upperBound = ids.at(-1);
  } while (upperBound !== undefined && !signal.aborted);
}

/** Deletes what has outlived its retention. After `signal` aborts it finishes one batch, so a short process progresses. */
export async function removeExpiredDocuments(store: HostStore, config: Config, signal: AbortSignal): Promise<void> {
  const { retentionDays, limits } = config;
  await removeOldEvents(store);
  for (const partition of ['approvals', 'questions'] as const)
    await new StoredInbox(store, partition).removeAbandonedItems(limits.leaseMs);
  if (retentionDays === undefined) return;

  const cutoff = Math.max(0, Math.floor(Date.now() - retentionDays * DAY_MS));
  await visitPartition(store, 'runs', { before: getIdPrefix('run', cutoff), signal }, async (entry) => {
    const current = await readRun(store, entry);
    if (!current || (current.endedAt ?? Infinity) >= cutoff) return current?.id;
    const run = await endIfAbandoned(store, entry, limits.leaseMs);
    if (run && run.endedAt !== null) await removeRun(store, run);
    return current.id;
  });
  await visitPartition(
    store,
    'standalone-sessions',
    { before: new Date(cutoff).toISOString(), signal },
    async (entry) => {
      const summary = (await readSessionSummary(store, entry))?.document;
      await removeSession(store, entry, ({ info }) => info.updatedAt < cutoff);
      return summary && getStandaloneId(entry, summary);
    },
  );
}

export interface CleanupScheduler {
  /** Starts a cleanup in the background, unless one is running or has started within the last minute. */
  requestCleanup: (onError: (error: unknown) => void) => void;
  waitForCleanup: () => Promise<void>;
}

const MIN_CLEANUP_INTERVAL_MS = 60_000;

/** Cleanups follow new writes instead of a timer, so that an idle agent makes no queries. */
export function createCleanupScheduler(
  store: HostStore,
  getConfig: () => Config,
  signal: AbortSignal,
): CleanupScheduler {
  let cleanup: Promise<void> | undefined;
  let lastStartTime = -Infinity;
  return {
    requestCleanup(onError) {
      if (cleanup || Date.now() - lastStartTime < MIN_CLEANUP_INTERVAL_MS) return;
      lastStartTime = Date.now();
      cleanup = removeExpiredDocuments(store, getConfig(), signal)
        .catch(onError)
        .finally(() => (cleanup = undefined));
    },
    waitForCleanup: async () => cleanup,
  };
}
