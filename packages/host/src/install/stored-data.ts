import { randomUUID } from 'node:crypto';
import { unescape } from 'node:querystring';
import { OPERATOR_CONFIG, SECRETS } from '../store/collections.js';
import { deleteDirectory } from '../store/data-directory/copy-directory.js';
import { PURGES } from '../store/data-directory/data-lock.js';
import { getDataPaths, hasFiles, listEntryNames } from '../store/data-directory/data-paths.js';
import { deletePluginUserValues } from '../store/user-values.js';
import { OAUTH_CLIENTS } from '../store/oauth/clients.js';
import { DISABLED_TOOLS } from '../store/disabled-tools.js';
import { SCHEDULES } from '../store/schedules.js';
import { getPluginId } from '../store/owners.js';
import { listStateStorageKeys, prepareStateDeletion } from '../store/state/snapshots.js';
import type { HostStore } from '../api/store.js';
import { deleteUnmarkedDirectories, listLocalUserKeys } from '../store/data-directory/user-directories.js';

export interface DataLocations {
  store: HostStore;
  dataDir: string;
}

/** The collections whose keys are storage keys. */
const DATA_COLLECTIONS = [OPERATOR_CONFIG.name, SECRETS.name, OAUTH_CLIENTS.name];
/** The collections whose keys are a storage key, a newline and a name. */
const NAMED_DATA_COLLECTIONS = [DISABLED_TOOLS, SCHEDULES.name];

/** Lists the configuration documents of all plugins. */
async function listDataDocuments(store: HostStore): Promise<{ collection: string; key: string; storageKey: string }[]> {
  const lists = [...DATA_COLLECTIONS, ...NAMED_DATA_COLLECTIONS].map(async (collection) =>
    (await store.keys(collection)).map((key) => ({ collection, key, storageKey: key.split('\n', 1)[0] ?? key })),
  );
  return (await Promise.all(lists)).flat();
}

/** Returns the storage keys of `id` that have a document or a file. `includeEmpty` counts empty data directories too. */
export async function listStorageKeys(
  { store, dataDir }: DataLocations,
  id: string,
  { includeEmpty = false } = {},
): Promise<string[]> {
  const belongsToId = (key: string): boolean => getPluginId(key) === id;
  const documentKeys = (await listDataDocuments(store)).map(({ storageKey }) => storageKey);
  const stateKeys = await listStateStorageKeys(store, belongsToId);
  const directoryKeys = listEntryNames(dataDir)
    .map((name) => unescape(name))
    .filter((key) => belongsToId(key) && (includeEmpty || hasFiles(getDataPaths(dataDir, key).live)));
  return [...new Set([...documentKeys.filter(belongsToId), ...stateKeys, ...directoryKeys])];
}

/** Whether the plugin has written state or files under `storageKey`. */
export async function hasPluginData({ store, dataDir }: DataLocations, storageKey: string): Promise<boolean> {
  if (hasFiles(getDataPaths(dataDir, storageKey).live)) return true;
  return (await listStateStorageKeys(store, (key) => key === storageKey)).length > 0;
}

export async function deleteStoredData({ store, dataDir }: DataLocations, storageKey: string): Promise<void> {
  for (const document of await listDataDocuments(store))
    if (document.storageKey === storageKey) await store.update(document.collection, document.key, () => undefined);
  await store.commit(await prepareStateDeletion(store, storageKey));
  await deletePluginUserValues(store, storageKey);
  if (store.isShared) await store.update(PURGES, storageKey, () => ({ version: 1, purgeId: randomUUID() }));
  const { live, trial, metadata } = getDataPaths(dataDir, storageKey);
  for (const directory of [live, trial, metadata]) await deleteDirectory(directory);
  for (const userKey of listLocalUserKeys(dataDir)) await deleteUnmarkedDirectories(store, dataDir, userKey);
}
