import type { HostStore, StoreCheck, StoreWrite } from '../api/store.js';
import { readEntry, type Collection } from './collections.js';
import { getUserKey } from './user-keys.js';

/** The time of each user's last deletion, by user key. It fences the writes of work that started before it. */
const DELETED_USERS: Collection<{ version: 1; deletedAt: number }> = {
  name: 'deleted-users',
  empty: { version: 1, deletedAt: -Infinity },
  findProblem({ version, deletedAt }) {
    if (version !== 1) return 'its "version" is not 1, so it may be from a newer dev3d';
    return typeof deletedAt === 'number' ? undefined : '"deletedAt" must be a number';
  },
};

export function createDeletionWrite(userId: string): StoreWrite {
  return { collection: DELETED_USERS.name, key: getUserKey(userId), value: { version: 1, deletedAt: Date.now() } };
}

/** What is known of one user's deletion. It assumes that there is none, so a commit needs no read first. */
export class DeletionFence {
  /** Fails if the user has been deleted since the last `refresh`. */
  check: StoreCheck;
  #deletedAt = DELETED_USERS.empty.deletedAt;

  constructor(userId: string) {
    this.check = { collection: DELETED_USERS.name, key: getUserKey(userId), revision: 0 };
  }

  /** `startedAt` is in epoch milliseconds. */
  isDeletedSince(startedAt: number): boolean {
    return this.#deletedAt >= startedAt;
  }

  async refresh(store: Pick<HostStore, 'getEntry' | 'locate'>): Promise<void> {
    const { value, revision } = await readEntry(store, DELETED_USERS, this.check.key);
    this.check = { ...this.check, revision };
    this.#deletedAt = value.deletedAt;
  }
}
