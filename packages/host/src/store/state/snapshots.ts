// Each function returns changes for the caller's own commit, and covers the shared state and every user's.
import type { HostStore, StoreWrite } from '../../api/store.js';
import { convertSingleDocumentState, SINGLE_DOCUMENT_STATE } from './convert.js';
import { getCollectionName, type StateCollectionKind } from './layout.js';

export interface StateChangeSet {
  clear: string[];
  writes: StoreWrite[];
}

const STATE_COLLECTION_PATTERN = /^(?:users\/[^/]+\/(?:process\/)?)?state\/(?<storageKey>.+)$/;

/** Returns the empty prefix, and that of each user who has a collection of `kinds` for `storageKey`. */
async function listOwnerPrefixes(
  store: HostStore,
  storageKey: string,
  kinds: StateCollectionKind[],
): Promise<string[]> {
  const suffixes = kinds.map((kind) => getCollectionName(kind, storageKey));
  const prefixes = new Set(['']);
  for (const name of await store.collections('users/')) {
    const prefix = /^users\/[^/]+\/(?:process\/)?/.exec(name)?.[0] ?? '';
    if (suffixes.includes(name.slice(prefix.length))) prefixes.add(prefix);
  }
  return [...prefixes];
}

async function prepareCopy(
  store: HostStore,
  storageKey: string,
  sourceKind: StateCollectionKind,
  targetKind: StateCollectionKind,
): Promise<StateChangeSet> {
  await convertSingleDocumentState(store, storageKey);
  const changes: StateChangeSet = { clear: [], writes: [] };
  for (const prefix of await listOwnerPrefixes(store, storageKey, [sourceKind, targetKind])) {
    const collection = prefix + getCollectionName(targetKind, storageKey);
    changes.clear.push(collection);
    for (const { key, value } of await store.list(prefix + getCollectionName(sourceKind, storageKey)))
      changes.writes.push({ collection, key, value });
  }
  return changes;
}

/** Replaces the snapshot with the live state. A user's part stays among that user's collections. */
export function prepareStateSnapshot(store: HostStore, storageKey: string): Promise<StateChangeSet> {
  return prepareCopy(store, storageKey, 'state', 'state-snapshots');
}

/** Replaces the live state with the snapshot. */
export function prepareStateRestore(store: HostStore, storageKey: string): Promise<StateChangeSet> {
  return prepareCopy(store, storageKey, 'state-snapshots', 'state');
}

/** Deletes the live state and the snapshot. */
export async function prepareStateDeletion(store: HostStore, storageKey: string): Promise<StateChangeSet> {
  const kinds: StateCollectionKind[] = ['state', 'state-snapshots', 'state-locks'];
  const prefixes = await listOwnerPrefixes(store, storageKey, kinds);
  return {
    clear: prefixes.flatMap((prefix) => kinds.map((kind) => prefix + getCollectionName(kind, storageKey))),
    writes: [{ collection: SINGLE_DOCUMENT_STATE, key: storageKey, value: undefined }],
  };
}

/** Returns the storage keys that satisfy `isSelected` and have state. */
export async function listStateStorageKeys(
  store: HostStore,
  isSelected: (storageKey: string) => boolean = () => true,
): Promise<string[]> {
  const storageKeys = new Set((await store.keys(SINGLE_DOCUMENT_STATE)).filter(isSelected));
  for (const name of [...(await store.collections('state/')), ...(await store.collections('users/'))]) {
    const storageKey = STATE_COLLECTION_PATTERN.exec(name)?.groups?.storageKey;
    if (storageKey === undefined || storageKeys.has(storageKey) || !isSelected(storageKey)) continue;
    // A cleared collection is still listed.
    if ((await store.keys(name, { limit: 1 })).length > 0) storageKeys.add(storageKey);
  }
  return [...storageKeys];
}
