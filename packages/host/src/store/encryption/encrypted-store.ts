import { createHmac } from 'node:crypto';
import { readEncryptionKeyVariable } from '@dev3d/utils/encryption-key-variable';
import { getErrorCode } from '@dev3d/utils/errors';
import { HostError } from '../../api/errors.js';
import type { HostStore, StoreEntry, StoreTransaction } from '../../api/store.js';
import { createUpdate } from '../create-store.js';
import { withPreparation } from '../prepared-store.js';
import { parseEncryptionKeys, type EncryptionKey } from './cipher.js';
import { isEncryptedCollection } from './encrypted-collections.js';
import { Keyring } from './keyring.js';
import { enableEncryption, rotateToKey, type KeyRotation } from './reencrypt.js';

/** An enumerable property, so that a view made with `{ ...host.store }` is not encrypted a second time. */
const KEYRING = Symbol.for('dev3d.keyring');

type EncryptedStore = HostStore & { [KEYRING]?: Keyring };

export interface EncryptionOptions {
  /** 32 bytes in hex, or several such keys separated by commas. Default: `DEV3D_ENCRYPTION_KEY`. */
  encryptionKey?: string;
}

/** Whether `store` is a result of `withEncryption`, or a view of one. */
export const isEncryptedView = (store: HostStore): boolean => KEYRING in store;

/** Returns an HMAC of `text`, so that guesses of a secret in it cannot be tested without the store's first key. */
export function computeSecretDigest(store: EncryptedStore, text: string): string {
  const digestKey = store[KEYRING]?.keys[0]?.digestKey ?? '';
  return createHmac('sha256', digestKey).update(text).digest('hex');
}

const formatKeyIds = (keys: EncryptionKey[]): string => keys.map(({ id }) => id).join();

function resolveKeyring(store: EncryptedStore, encryptionKey: string | undefined): Keyring {
  const keys = parseEncryptionKeys(encryptionKey ?? readEncryptionKeyVariable());
  const existing = store[KEYRING];
  if (existing && encryptionKey !== undefined && formatKeyIds(keys) !== formatKeyIds(existing.keys)) {
    const message = "store is another host's store, which has a different encryptionKey. Pass the same key to both.";
    throw new HostError('invalid-option', message);
  }
  if (!existing && store.isShared && keys.length === 0) {
    throw new HostError(
      'wrong-encryption-key',
      'A shared store requires an encryption key. Set DEV3D_ENCRYPTION_KEY or encryptionKey to 32 bytes in hex, the same for every replica. Generate one with: openssl rand -hex 32',
    );
  }
  return existing ?? new Keyring(store, keys);
}

async function prepareKeyring(keyring: Keyring): Promise<void> {
  await keyring.refresh();
  await enableEncryption(keyring).catch((error: unknown) => {
    // A store on a read-only disk stays readable. A write of a secret tries again.
    if (getErrorCode(error) !== 'store-unwritable') throw error;
  });
}

async function commitEncrypted(keyring: Keyring, transaction: StoreTransaction): ReturnType<HostStore['commit']> {
  const { checks = [], writes = [] } = transaction;
  await enableEncryption(keyring);
  for (;;) {
    const { fence } = keyring;
    const revisions = await keyring.store.commit({
      ...transaction,
      checks: [...checks, fence],
      writes: writes.map((write) =>
        isEncryptedCollection(write.collection) ? { ...write, value: keyring.encrypt(write, write.value) } : write,
      ),
    });
    if (revisions) return revisions;
    await keyring.refresh();
    // With an unchanged record, the check that failed is the caller's.
    if (keyring.fence.revision === fence.revision) return undefined;
  }
}

function createEncryptedStore(keyring: Keyring): EncryptedStore {
  const { store } = keyring;

  /** Call it before the read, because the first encryption may finish while the read is in flight. */
  function createDecryptor(collection: string): (entry: StoreEntry) => StoreEntry {
    const { acceptsPlaintext } = keyring;
    return (entry) => ({
      ...entry,
      value: keyring.decrypt({ collection, key: entry.key }, entry.value, acceptsPlaintext),
    });
  }

  function getEntry(collection: string, key: string): Promise<StoreEntry | undefined> {
    if (!isEncryptedCollection(collection)) return store.getEntry(collection, key);
    const decryptEntry = createDecryptor(collection);
    return store.getEntry(collection, key).then((entry) => entry && decryptEntry(entry));
  }

  function commit(transaction: StoreTransaction): ReturnType<HostStore['commit']> {
    const isEncrypted =
      transaction.writes?.some(({ collection }) => isEncryptedCollection(collection)) === true ||
      transaction.clear?.some(isEncryptedCollection) === true;
    return isEncrypted ? commitEncrypted(keyring, transaction) : store.commit(transaction);
  }

  const updateEncrypted = createUpdate({ getEntry, commit });
  return {
    ...store,
    [KEYRING]: keyring,
    isShared: store.isShared,
    getEntry,
    commit,
    get: (collection, key) =>
      isEncryptedCollection(collection)
        ? getEntry(collection, key).then((entry) => entry?.value)
        : store.get(collection, key),
    update: (collection, key, change) =>
      isEncryptedCollection(collection)
        ? updateEncrypted(collection, key, change)
        : store.update(collection, key, change),
    list(collection, range) {
      if (!isEncryptedCollection(collection)) return store.list(collection, range);
      const decryptEntry = createDecryptor(collection);
      return store.list(collection, range).then((entries) => entries.map(decryptEntry));
    },
    changes(collection, since) {
      if (!isEncryptedCollection(collection)) return store.changes(collection, since);
      const decryptEntry = createDecryptor(collection);
      return store
        .changes(collection, since)
        .then((changes) => ({ ...changes, entries: changes.entries.map(decryptEntry) }));
    },
    keys: (collection, range) => store.keys(collection, range),
    collections: (prefix) => store.collections(prefix),
    revision: (collections) => store.revision(collections),
    subscribe: (listener) => store.subscribe(listener),
    locate: (collection, key) => store.locate(collection, key),
    close: () => store.close(),
  };
}

/**
 * Returns a view of `store` that encrypts secrets, as `host.store` does. With a wrong or missing key, its operations
 * reject with `wrong-encryption-key`. With no key at all, it guards against writing plaintext into an encrypted store.
 */
export function withEncryption(store: HostStore, { encryptionKey }: EncryptionOptions = {}): HostStore {
  const keyring = resolveKeyring(store, encryptionKey);
  if (isEncryptedView(store)) return store;
  return withPreparation(createEncryptedStore(keyring), () => prepareKeyring(keyring));
}

/** Rejects only for a wrong or missing key. Other failures are reported by the operations that need the store. */
export async function verifyEncryptionKey(store: HostStore): Promise<void> {
  await store.revision([]).catch((error: unknown) => {
    if (getErrorCode(error) === 'wrong-encryption-key') throw error;
  });
}

/**
 * Encrypts the store with the first key of `encryptionKey`, after which the others are not needed. Hosts that have both
 * keys keep running. If it is interrupted, the store needs both keys until a later call finishes.
 *
 * @example
 * await rotateEncryptionKey(store, { encryptionKey: `${newKey},${oldKey}` });
 */
export async function rotateEncryptionKey(
  store: HostStore,
  { encryptionKey }: EncryptionOptions = {},
): Promise<KeyRotation> {
  const keyring = resolveKeyring(store, encryptionKey);
  const [firstKey] = keyring.keys;
  if (!firstKey) {
    throw new HostError(
      'wrong-encryption-key',
      'No encryption key is set. Set DEV3D_ENCRYPTION_KEY or encryptionKey to the new key, a comma and the current key.',
    );
  }
  // A home's store migrates its files at its first operation.
  await store.revision([]);
  return rotateToKey(keyring, firstKey.id);
}
