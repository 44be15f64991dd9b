import { HostError } from '../../api/errors.js';
import type { HostStore } from '../../api/store.js';
import { isEncryptedView, withEncryption, type EncryptionOptions } from '../encryption/encrypted-store.js';
import { KEY_RECORD } from '../encryption/keyring.js';
import { IMPORT_FENCE, RECEIPTS } from '../file-migration/import-files.js';
import { KEY_PAGE_SIZE, readKeyPages } from '../key-pages.js';
import { LEASE_COLLECTIONS } from '../lease.js';
import { StoreComparison, type DocumentSource } from './differences.js';

/** They describe one database and its running processes, so they are neither copied nor compared. */
const LOCAL_COLLECTIONS = new Set([KEY_RECORD.collection, IMPORT_FENCE.collection, RECEIPTS, ...LEASE_COLLECTIONS]);

/** Those that dev3d wrote to a five-method store, which cannot list its collections. */
const FIVE_METHOD_COLLECTIONS = [
  ...['plugins', 'secrets', 'state', 'guards', 'installs', 'owners', 'host', 'limits'],
  ...['roles', 'runs', 'run-steps', 'sessions'],
];

export interface CopyOptions extends EncryptionOptions {
  /** Replaces and deletes the destination's documents that differ from the source's. Default: rejects if there are any. */
  overwrite?: boolean;
}

export interface CopyResult {
  /** The documents that are verified to be equal in both stores. */
  documentCount: number;
  /** The documents that this call wrote or deleted. */
  changedCount: number;
  /** An error message for each corrupt document of the source, which is not copied. */
  corruptDocuments: string[];
}

async function listCopiedCollections(store: HostStore): Promise<string[]> {
  return (await store.collections()).filter((collection) => !LOCAL_COLLECTIONS.has(collection));
}

async function rejectOtherData(source: DocumentSource, destination: HostStore, collections: string[]): Promise<void> {
  for await (const differences of new StoreComparison(source, destination).findDifferences(collections)) {
    const conflict = differences.find(({ revision }) => revision !== 0);
    if (!conflict) continue;
    throw new HostError(
      'store-conflict',
      `Nothing was copied, because the destination has other data. ${destination.locate(conflict.collection, conflict.key)} does not match the source. Use an empty database or namespace, or replace its contents with the overwrite option (--overwrite).`,
    );
  }
}

function createConcurrentWriteError(collection: string | undefined): HostError {
  return new HostError(
    'store-conflict',
    `The copy is incomplete, because the collection "${collection}" changed during it. Stop the hosts of both stores, and repeat the copy with the overwrite option (--overwrite).`,
  );
}

async function copyDocuments(source: DocumentSource, destination: HostStore, overwrite = false): Promise<CopyResult> {
  const destinationCollections = await listCopiedCollections(destination);
  if (!overwrite) await rejectOtherData(source, destination, destinationCollections);

  const collections = new Set([...source.collections, ...destinationCollections]);
  let changedCount = 0;
  for await (const differences of new StoreComparison(source, destination).findDifferences(collections)) {
    const isPermitted = overwrite || differences.every(({ revision }) => revision === 0);
    if (!isPermitted || !(await destination.commit({ checks: differences, writes: differences })))
      throw createConcurrentWriteError(differences[0]?.collection);
    changedCount += differences.length;
  }

  const verification = new StoreComparison(source, destination);
  for await (const differences of verification.findDifferences(collections))
    throw createConcurrentWriteError(differences[0]?.collection);
  return {
    documentCount: verification.documentCount,
    changedCount,
    corruptDocuments: [...verification.corruptDocuments],
  };
}

/**
 * Copies every document of `source` to `destination`, and reads the copy back to verify it. An interrupted copy is
 * finished by repeating it. Each store is encrypted with its own key from the list in `encryptionKey`.
 *
 * @example
 * await copyStore(host.store, createPostgresStore({ url }), { encryptionKey });
 */
export async function copyStore(
  source: HostStore,
  destination: HostStore,
  options: CopyOptions = {},
): Promise<CopyResult> {
  const encryptedDestination = withEncryption(destination, options);
  // First, so that a key that is wrong for the destination does not encrypt a plaintext source.
  await encryptedDestination.revision([]);
  const store = isEncryptedView(source) ? source : withEncryption(source, options);
  const collections = await listCopiedCollections(store);
  const documents: DocumentSource = {
    collections,
    readKeyPages: (collection) => readKeyPages(store, collection),
    get: (collection, key) => store.get(collection, key),
  };
  const result = await copyDocuments(documents, encryptedDestination, options.overwrite);
  const addedCollection = (await listCopiedCollections(store)).find((name) => !collections.includes(name));
  if (addedCollection !== undefined) throw createConcurrentWriteError(addedCollection);
  return result;
}

/** The part of a store with the methods `keys`, `get`, `update`, `revision` and `locate` that an import reads. */
export interface FiveMethodStore {
  keys(collection: string): Promise<string[]>;
  get(collection: string, key: string): Promise<unknown>;
}

export interface ImportOptions extends CopyOptions {
  /** The application's own collections, which are imported besides dev3d's. */
  collections?: string[];
}

/**
 * Copies the documents of a five-method store to `destination`, as `copyStore` does. Call it before a host loads.
 *
 * @example
 * await importDocuments(oldStore, createSqliteStore({ path: 'store.db' }), { collections: ['invoices'] });
 */
export async function importDocuments(
  source: FiveMethodStore,
  destination: HostStore,
  options: ImportOptions = {},
): Promise<CopyResult> {
  const documents: DocumentSource = {
    collections: [...FIVE_METHOD_COLLECTIONS, ...(options.collections ?? [])],
    async *readKeyPages(collection) {
      const keys = await source.keys(collection);
      for (let index = 0; index < keys.length; index += KEY_PAGE_SIZE) yield keys.slice(index, index + KEY_PAGE_SIZE);
    },
    get: (collection, key) => source.get(collection, key),
  };
  return copyDocuments(documents, withEncryption(destination, options), options.overwrite);
}
