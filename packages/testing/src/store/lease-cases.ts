import assert from 'node:assert/strict';
import { readLeaseExpiry, tryAcquireLease, type HostStore, type StoreLease } from '@dev3d/host/store';
import { createWrite, waitUntil, type ContractCases } from './contract-case.js';

const LONG_TTL_MS = 60_000;
const SHORT_TTL_MS = 60;

export const LEASE_CASES: ContractCases = {
  async 'grants a lease to one holder until it is released'({ store, openStore }) {
    const results = await Promise.all(
      Array.from({ length: 8 }, () => tryAcquireLease(openStore(), 'run', LONG_TTL_MS)),
    );
    const leases = results.filter((lease) => lease !== undefined);
    assert.equal(leases.length, 1);
    await leases[0]?.release();
    assert.equal(await readLeaseExpiry(store, 'run'), undefined);
    await using nextLease = await tryAcquireLease(store, 'run', LONG_TTL_MS);
    assert.notDeepEqual(nextLease?.fence, leases[0]?.fence);
    assert.ok(nextLease);
  },

  async 'renews a lease without changing its fence'({ store }) {
    await using lease = await tryAcquireLease(store, 'run', SHORT_TTL_MS);
    assert.ok(lease);
    const firstExpiry = await readLeaseExpiry(store, 'run');
    await waitUntil('a renewal', async () => (await readLeaseExpiry(store, 'run')) !== firstExpiry);
    assert.ok(await store.commit({ checks: [lease.fence], writes: [createWrite('runs', 'run', 1)] }));
  },

  async 'fences off a holder whose lease was taken over'({ store, openStore }) {
    let isConnected = true;
    const partitionedStore: HostStore = {
      ...store,
      commit: (transaction) => (isConnected ? store.commit(transaction) : Promise.reject(new Error('Disconnected.'))),
    };
    await using staleLease = await tryAcquireLease(partitionedStore, 'run', SHORT_TTL_MS);
    assert.ok(staleLease);
    isConnected = false;
    const otherStore = openStore();
    let takenLease: StoreLease | undefined;
    await waitUntil('the lease to expire', async () =>
      Boolean((takenLease = await tryAcquireLease(otherStore, 'run', LONG_TTL_MS))),
    );
    await using lease = takenLease;
    assert.ok(lease);

    isConnected = true;
    await waitUntil('the stale lease to abort', () => staleLease.signal.aborted);
    const writes = [createWrite('runs', 'run', 1)];
    assert.equal(await store.commit({ checks: [staleLease.fence], writes }), undefined);
    await staleLease.release();
    assert.ok(await otherStore.commit({ checks: [lease.fence], writes }));
  },
};
