import { settlesWithin } from '@dev3d/utils/timers';
import { HostError } from '../../api/errors.js';
import type { HostStore } from '../../api/store.js';

export type StateStore = Pick<HostStore, 'getEntry' | 'list' | 'changes' | 'commit' | 'subscribe' | 'locate'>;

const STORE_TIMEOUT_MS = 10_000;

/**
 * A plugin's process blocks on its state, so a store that does not respond would delay its other calls too. After one
 * timeout, operations fail immediately until the overdue one ends, for at most another `STORE_TIMEOUT_MS`.
 */
export function withTimeouts(store: HostStore): StateStore {
  let overdueCount = 0;

  async function runWithTimeout<Result>(operation: () => Promise<Result>): Promise<Result> {
    if (overdueCount === 0) {
      const result = operation();
      const settlement = Promise.allSettled([result]);
      if (await settlesWithin(STORE_TIMEOUT_MS, settlement)) return result;
      overdueCount++;
      const { promise: cooldown, resolve } = Promise.withResolvers();
      setTimeout(resolve, STORE_TIMEOUT_MS).unref();
      void Promise.race([settlement, cooldown]).then(() => overdueCount--);
    }
    throw new HostError(
      'store-unavailable',
      `The store did not respond within ${STORE_TIMEOUT_MS} ms. Check its database.`,
    );
  }

  return {
    getEntry: (collection, key) => runWithTimeout(() => store.getEntry(collection, key)),
    list: (collection, range) => runWithTimeout(() => store.list(collection, range)),
    changes: (collection, since) => runWithTimeout(() => store.changes(collection, since)),
    commit: (transaction, options) => runWithTimeout(() => store.commit(transaction, options)),
    subscribe: (listener) => store.subscribe(listener),
    locate: (collection, key) => store.locate(collection, key),
  };
}
