import { isRecord } from '@dev3d/utils/type-guards';
import type { HostStore, StoreWrite } from '../api/store.js';
import { readDocument, SECRETS, updateDocument, type Collection, type StoredSecrets } from './collections.js';
import { createDeletionWrite } from './deleted-users.js';
import { listPendingDeletions } from './oauth/pending-authorizations.js';
import { getUserPrefix, getUserSecretsPrefix } from './user-keys.js';

const DOCUMENT_VERSION = 1;
const SETTINGS_SUFFIX = 'settings';
const SECRETS_SUFFIX = 'values';
const DELETE_BATCH_SIZE = 500;
const PLUGIN_KEYED_COLLECTION = /^(?:secrets\/)?users\/[\da-f]+\/(?:settings|values|listings|directories)$/;

/** What one user has stored for one plugin. */
export interface StoredUserValues {
  settings: Record<string, unknown>;
  secrets: StoredSecrets;
}

interface VersionedValues<Values> {
  version: number;
  values: Values;
}

function defineCollection<Values extends object>(
  name: string,
  findProblem: (values: Record<string, unknown>) => string | undefined,
): Collection<VersionedValues<Values>> {
  return {
    name,
    empty: { version: DOCUMENT_VERSION, values: {} as Values },
    findProblem({ version, values }) {
      if (version !== DOCUMENT_VERSION)
        return `its "version" is not ${DOCUMENT_VERSION}, so it may be from a newer dev3d`;
      return isRecord(values) ? findProblem(values) : '"values" must be an object';
    },
  };
}

const getSettingsCollection = (userId: string) =>
  defineCollection<StoredUserValues['settings']>(getUserPrefix(userId) + SETTINGS_SUFFIX, () => undefined);

const getSecretsCollection = (userId: string) =>
  defineCollection<StoredSecrets>(getUserSecretsPrefix(userId) + SECRETS_SUFFIX, SECRETS.findProblem);

/** Returns the user key of a collection that contains a user's settings or secrets. */
export function parseUserValuesCollection(collection: string): string | undefined {
  return /^(?:secrets\/)?users\/([\da-f]+)\/(?:settings|values)$/.exec(collection)?.[1];
}

export async function readUserSecrets(store: HostStore, userId: string, storageKey: string): Promise<StoredSecrets> {
  return (await readDocument(store, getSecretsCollection(userId), storageKey)).values;
}

export async function readUserValues(store: HostStore, userId: string, storageKey: string): Promise<StoredUserValues> {
  const [settings, secrets] = await Promise.all([
    readDocument(store, getSettingsCollection(userId), storageKey),
    readUserSecrets(store, userId, storageKey),
  ]);
  return { settings: settings.values, secrets };
}

function updateValues<Values extends object>(
  store: HostStore,
  collection: Collection<VersionedValues<Values>>,
  storageKey: string,
  change: (current: Values) => Values,
): Promise<void> {
  return updateDocument(store, collection, storageKey, (current) => {
    const values = change(current.values);
    return Object.keys(values).length > 0 ? { version: DOCUMENT_VERSION, values } : undefined;
  });
}

export function updateUserSettings(
  store: HostStore,
  userId: string,
  storageKey: string,
  change: (current: StoredUserValues['settings']) => StoredUserValues['settings'],
): Promise<void> {
  return updateValues(store, getSettingsCollection(userId), storageKey, change);
}

export function updateUserSecrets(
  store: HostStore,
  userId: string,
  storageKey: string,
  change: (current: StoredSecrets) => StoredSecrets,
): Promise<void> {
  return updateValues(store, getSecretsCollection(userId), storageKey, change);
}

/** Deletes every document in the user's collections, in one commit with `writes`. */
export async function deleteUserDocuments(store: HostStore, userId: string, writes: StoreWrite[]): Promise<void> {
  const deletionWrite = createDeletionWrite(userId);
  const lists = await Promise.all([
    store.collections(getUserPrefix(userId)),
    store.collections(getUserSecretsPrefix(userId)),
  ]);
  const allWrites = [...writes, deletionWrite, ...(await listPendingDeletions(store, userId))];
  // The settings are cleared even if there are none, so that every replica is notified.
  await store.commit({ clear: [...new Set([getSettingsCollection(userId).name, ...lists.flat()])], writes: allWrites });
}

/** Deletes every user's settings, secrets, listings and directory markers for one plugin. */
export async function deletePluginUserValues(store: HostStore, storageKey: string): Promise<void> {
  const names = [...(await store.collections('users/')), ...(await store.collections('secrets/users/'))];
  const collections = names.filter((name) => PLUGIN_KEYED_COLLECTION.test(name));
  for (let offset = 0; offset < collections.length; offset += DELETE_BATCH_SIZE) {
    const batch = collections.slice(offset, offset + DELETE_BATCH_SIZE);
    await store.commit({ writes: batch.map((collection) => ({ collection, key: storageKey, value: undefined })) });
  }
}
