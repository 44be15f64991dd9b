import type { HostStore } from '@dev3d/host';
import { settlesWithin } from '@dev3d/utils/timers';
import { retryWhileUnavailable } from './retry.js';

/** Calls `listener` when `collection` has changed or may have, until the returned function is called. */
function subscribeToCollection(store: HostStore, collection: string, listener: () => void): () => void {
  return store.subscribe((changed) => {
    if (changed === undefined || changed === collection) listener();
  });
}

/** Calls `read` now and after each change of `collection`, never concurrently, until the returned function is called. */
export function watchCollection(
  store: HostStore,
  collection: string,
  read: () => Promise<void>,
  onError: (error: unknown) => void,
): () => void {
  const stopController = new AbortController();
  const { signal } = stopController;
  let isReading = false;
  let isStale = false;
  const requestRead = async (): Promise<void> => {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale && !signal.aborted) {
      isStale = false;
      await retryWhileUnavailable(async () => (signal.aborted ? undefined : read()), { signal }).catch(
        (error: unknown) => (signal.aborted ? undefined : onError(error)),
      );
    }
    isReading = false;
  };
  const unsubscribe = subscribeToCollection(store, collection, () => void requestRead());
  void requestRead();
  return () => {
    unsubscribe();
    stopController.abort();
  };
}

export interface ChangeWaiter extends Disposable {
  /** Resolves once the collection has changed since the previous call, `timeoutMs` has elapsed or `signal` has aborted. */
  waitForChange: (timeoutMs: number, signal: AbortSignal) => Promise<void>;
}

/** Create it before the first read, so that no change between a read and the wait is missed. */
export function createChangeWaiter(store: HostStore, collection: string): ChangeWaiter {
  let change = Promise.withResolvers<undefined>();
  return {
    async waitForChange(timeoutMs, signal) {
      await settlesWithin(timeoutMs, change.promise, signal);
      change = Promise.withResolvers();
    },
    [Symbol.dispose]: subscribeToCollection(store, collection, () => change.resolve(undefined)),
  };
}
