import type { HostStore } from '../api/store.js';

/** Returns a store that awaits `prepare` before its first operation. If `prepare` rejects, the next operation retries it. */
export function withPreparation(store: HostStore, prepare: () => Promise<void>): HostStore {
  let isPrepared = false;
  let preparation: Promise<void> | undefined;

  async function runPreparation(): Promise<void> {
    await prepare();
    isPrepared = true;
  }

  function deferOperation<Args extends unknown[], Result>(operation: (...args: Args) => Promise<Result>) {
    return (...args: Args): Promise<Result> => {
      if (isPrepared) return operation(...args);
      preparation ??= runPreparation().finally(() => (preparation = undefined));
      return preparation.then(() => operation(...args));
    };
  }

  return {
    ...store,
    keys: deferOperation(store.keys.bind(store)),
    list: deferOperation(store.list.bind(store)),
    get: deferOperation(store.get.bind(store)),
    getEntry: deferOperation(store.getEntry.bind(store)),
    update: deferOperation(store.update.bind(store)),
    commit: deferOperation(store.commit.bind(store)),
    changes: deferOperation(store.changes.bind(store)),
    collections: deferOperation(store.collections.bind(store)),
    revision: deferOperation(store.revision.bind(store)),
    async close() {
      // A preparation that outlived the close would open the connection again.
      await Promise.allSettled([preparation]);
      await store.close();
    },
  };
}
