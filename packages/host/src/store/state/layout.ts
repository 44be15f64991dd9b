// The documents of a state collection. The digit that starts each document key is the version of this format.
import { hash, randomUUID } from 'node:crypto';
import { isRecord } from '@dev3d/utils/type-guards';
import { createCorruptStoreError, type HostStore, type StoreEntry, type StoreWrite } from '../../api/store.js';
import { isValidKey } from '../create-store.js';
import { getUserPrefix } from '../user-keys.js';

export type StateCollectionKind = 'state' | 'state-snapshots' | 'state-locks';

const PLAIN_KEY_PREFIX = '1k:';
const HASHED_KEY_PREFIX = '1h:';
/** These documents are numbers, whose sum is the size of the state. There are several so that hosts do not conflict. */
export const SIZE_KEY_PREFIX = '1s:';

export interface StateDocument {
  /** JSON text, so that the host never traverses a deeply nested value. */
  json: string;
  /** Sorts the keys by the time of their creation. */
  order: number;
  /** Present where the document key is a hash. */
  key?: string;
  /** Present until a plugin writes a key that was converted from the earlier format. */
  isConverted?: true;
}

export function getCollectionName(kind: StateCollectionKind, storageKey: string, userId?: string): string {
  return `${userId === undefined ? '' : getUserPrefix(userId)}${kind}/${storageKey}`;
}

/** A state key is any string, so one that a database cannot store is hashed. */
export function toDocumentKey(key: string): string {
  const plainKey = PLAIN_KEY_PREFIX + key;
  return isValidKey(plainKey) ? plainKey : HASHED_KEY_PREFIX + hash('sha256', JSON.stringify(key));
}

export const isSizeKey = (documentKey: string): boolean => documentKey.startsWith(SIZE_KEY_PREFIX);

/** Undefined for a hashed key whose document was deleted. */
export function toStateKey(documentKey: string, document: StateDocument | undefined): string | undefined {
  return documentKey.startsWith(PLAIN_KEY_PREFIX) ? documentKey.slice(PLAIN_KEY_PREFIX.length) : document?.key;
}

export function createDocument(key: string, json: string, order: number): StateDocument {
  return isValidKey(PLAIN_KEY_PREFIX + key) ? { json, order } : { json, order, key };
}

/** Adds `bytes` to a collection's size, in a new document that conflicts with no other commit. */
export function createSizeWrite(collection: string, bytes: number): StoreWrite {
  return { collection, key: SIZE_KEY_PREFIX + randomUUID(), value: bytes };
}

export function parseDocument(
  store: Pick<HostStore, 'locate'>,
  collection: string,
  { key, value }: StoreEntry,
): StateDocument | undefined {
  if (value === undefined) return undefined;
  if (isRecord(value) && typeof value.json === 'string' && typeof value.order === 'number')
    return value as unknown as StateDocument;
  throw createCorruptStoreError(store.locate(collection, key), 'it must have a string "json" and a number "order"');
}
