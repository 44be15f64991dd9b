import type { HostStore } from '@dev3d/host';
import { readLeaseExpiry } from '@dev3d/host/store';

/** Returns the milliseconds until the lease expires unless it is renewed, or 0 if nobody holds it. */
export async function readRemainingLeaseMs(store: HostStore, name: string): Promise<number> {
  return Math.max(0, ((await readLeaseExpiry(store, name)) ?? 0) - Date.now());
}
