import { DeletionFence } from '../../store/deleted-users.js';
import type { StateStore } from './timeout-store.js';

/** Returns a view of `store` whose commits throw once the user has been deleted after `startedAt`. */
export function withDeletionFence(store: StateStore, userId: string, startedAt: number): StateStore {
  const fence = new DeletionFence(userId);
  const commit: StateStore['commit'] = async (transaction, options) => {
    if (fence.isDeletedSince(startedAt)) throw new Error('The user was deleted during this call.');
    const { check } = fence;
    const revisions = await store.commit({ ...transaction, checks: [...(transaction.checks ?? []), check] }, options);
    if (revisions) return revisions;
    await fence.refresh(store);
    return fence.check.revision === check.revision ? undefined : commit(transaction, options);
  };
  return { ...store, commit };
}
