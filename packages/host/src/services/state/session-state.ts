import { parseUnknown, list, parseString } from '@dev3d/guest/protocol/parsers';
import type { StateCursor, StateTransaction, StateWrite } from '@dev3d/guest/protocol/state';
import type { StateSource } from '@dev3d/guest/state/source';
import type { OutgoingCall } from '../../runtime/outgoing-calls.js';
import type { SessionState } from '../../runtime/session-services.js';
import { getCollectionName } from '../../store/state/layout.js';
import { AdvisoryLock } from './advisory-lock.js';
import { withDeletionFence } from './fenced-store.js';
import { StateCollection } from './state-collection.js';
import type { StateStore } from './timeout-store.js';

interface Dependencies {
  store: StateStore;
  storageKey: string;
  sharedCollection: StateCollection;
  stateBytes: number;
}

function parseWrite(input: unknown): StateWrite {
  const [rawKey, rawJson, fingerprint] = list(parseUnknown)(input, 'a state write');
  const key = parseString(rawKey, 'a state key');
  const json = rawJson === null ? null : parseString(rawJson, 'a state value');
  if (json !== null) JSON.parse(json);
  return fingerprint === undefined ? [key, json] : [key, json, parseString(fingerprint, "a state value's fingerprint")];
}

function parseTransaction(input: unknown): StateTransaction {
  const writes = list(parseWrite)(input, 'a state transaction');
  // The size accounting counts each write against the stored value.
  if (new Set(writes.map(([key]) => key)).size < writes.length)
    throw new Error('A state transaction must not write a key twice.');
  return writes;
}

function parseCursor(input: unknown): StateCursor {
  if (Number.isSafeInteger(input) && Number(input) >= 0) return Number(input);
  throw new Error('A state cursor must be an integer >= 0.');
}

function runOperation(collection: StateCollection, operation: unknown, stateBytes: number): Promise<unknown> {
  const [name, argument] = list(parseUnknown)(operation, 'a state operation');
  switch (name) {
    case 'get':
      return collection.readValue(parseString(argument, 'a state key'));
    case 'size':
      return collection.readUsedBytes();
    case 'changes':
      return collection.readChanges(parseCursor(argument));
    case 'commit':
      return collection.commit(list(parseTransaction)(argument, 'state transactions'), stateBytes);
    default:
      throw new Error('A state operation must be get, size, changes or commit.');
  }
}

function createLocalCopySource(collection: StateCollection, lock: AdvisoryLock, stateBytes: number): StateSource {
  // After a failure the local copy stays as it is, and the next read tries again.
  const startRefresh = (): void => void collection.refresh().catch(() => undefined);
  return {
    get usedBytes() {
      return collection.usedBytes;
    },
    get: (key) => collection.getCachedValue(key),
    listKeys: () => collection.listCachedKeys(),
    readUsedBytes() {
      startRefresh();
      return collection.usedBytes;
    },
    invalidate: startRefresh,
    commit: (transactions) => collection.commit(transactions, stateBytes),
    localCopy: {
      get remoteChangeCount() {
        return collection.remoteChangeCount;
      },
      refresh: () => collection.refresh(),
      acquireLock: () => lock.acquire(),
    },
  };
}

/** Serves one session's state. A user's documents are cached only as long as that user's call is referenced. */
export function createSessionState({ store, storageKey, sharedCollection, stateBytes }: Dependencies): SessionState {
  const userCollections = new WeakMap<object, StateCollection>();
  const sharedLock = new AdvisoryLock(() => sharedCollection.store, getCollectionName('state-locks', storageKey));

  const getCollection = (call: Pick<OutgoingCall, 'caller' | 'startedAt'> | undefined): StateCollection => {
    if (!call) return sharedCollection;
    return userCollections.getOrInsertComputed(call, () => {
      const { caller: { userId } = {}, startedAt = Date.now() } = call;
      const userStore = userId === undefined ? store : withDeletionFence(store, userId, startedAt);
      return new StateCollection(userStore, getCollectionName('state', storageKey, userId));
    });
  };

  return {
    handleRequest: (operation, userCall, maxBytes = stateBytes) =>
      runOperation(getCollection(userCall), operation, Math.min(maxBytes, stateBytes)),
    openLocalCopy(userCall) {
      const lockName = getCollectionName('state-locks', storageKey, userCall?.caller?.userId);
      const lock = userCall ? new AdvisoryLock(() => store, lockName) : sharedLock;
      return createLocalCopySource(getCollection(userCall), lock, stateBytes);
    },
    async waitUntilIdle() {
      await sharedCollection.waitUntilIdle();
      await sharedLock.waitUntilIdle();
    },
  };
}
