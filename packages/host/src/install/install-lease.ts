import { setTimeout as sleep } from 'node:timers/promises';
import { computeDigest } from '@dev3d/utils/file-names';
import { HostError } from '../api/errors.js';
import type { HostStore } from '../api/store.js';
import { tryAcquireLease, type StoreLease } from '../store/lease.js';

/** How long a killed installer delays the next one. */
const LEASE_TTL_MS = 5_000;
const RETRY_INTERVAL_MS = 50;
const WAIT_TIMEOUT_MS = 5 * 60_000;

export function createConflictError(id: string): HostError {
  return new HostError(
    'install-conflict',
    `Another installer has just changed ${id}, and its version stays. Try again.`,
  );
}

/**
 * Serializes the switches and removals of `id` among all hosts of the store. Acquire it before the slot's lock: the
 * holder may be waiting for this host to stop the old version. `throwIfClosed` ends the wait.
 */
export async function acquireInstallLease(
  store: HostStore,
  id: string,
  throwIfClosed: () => Promise<void>,
): Promise<StoreLease> {
  const deadline = performance.now() + WAIT_TIMEOUT_MS;
  while (performance.now() < deadline) {
    await throwIfClosed();
    const lease = await tryAcquireLease(store, `install/${computeDigest(id)}`, LEASE_TTL_MS);
    if (lease) return lease;
    await sleep(RETRY_INTERVAL_MS);
  }
  throw new HostError('install-conflict', `Another installer is still changing ${id}. Try again later.`);
}
