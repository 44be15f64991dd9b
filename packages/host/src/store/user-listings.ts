import { parseExactJson } from '@dev3d/core';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { isRecord } from '@dev3d/utils/type-guards';
import type { HostStore } from '../api/store.js';
import { getUserSecretsPrefix } from './user-keys.js';

const DOCUMENT_VERSION = 2;
const LISTINGS_SUFFIX = 'listings';

/** What one user's MCP servers of one plugin have listed. */
export interface UserListing {
  /** A digest of the plugin's files and of the values that the servers received. */
  key: string;
  registrations: Registration[];
  /** Present if a server was unavailable: the time from which a listing starts it again. */
  retryAt?: number;
}

/** Among the secrets, because a listing may be private and its key is derived from credentials. */
const getCollectionName = (userId: string): string => getUserSecretsPrefix(userId) + LISTINGS_SUFFIX;

/** A document of another version is a cache miss. */
export async function readUserListing(
  store: HostStore,
  userId: string,
  storageKey: string,
): Promise<UserListing | undefined> {
  const document = await store.get(getCollectionName(userId), storageKey);
  if (!isRecord(document) || document.version !== DOCUMENT_VERSION) return undefined;
  return parseExactJson(document.json as string) as UserListing;
}

export async function writeUserListing(
  store: HostStore,
  userId: string,
  storageKey: string,
  listing: UserListing,
): Promise<void> {
  const write = {
    collection: getCollectionName(userId),
    key: storageKey,
    // Stored as text, because the store's parser would round a long number in a schema.
    value: { version: DOCUMENT_VERSION, json: JSON.stringify(listing) },
  };
  await store.commit({ writes: [write], silent: true });
}
