import type { HostStore } from '../../api/store.js';

const SECRETS_PREFIX = 'secrets/';
/** Besides `secrets`, those with the URLs of catalogs and origins, which may contain credentials. */
const ENCRYPTED_COLLECTIONS = new Set(['secrets', 'host', 'installs', 'owners']);

export function isEncryptedCollection(collection: string): boolean {
  return ENCRYPTED_COLLECTIONS.has(collection) || collection.startsWith(SECRETS_PREFIX);
}

export async function listEncryptedCollections(store: HostStore): Promise<string[]> {
  return [...ENCRYPTED_COLLECTIONS, ...(await store.collections(SECRETS_PREFIX))];
}
