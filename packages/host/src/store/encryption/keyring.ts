import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { HostError } from '../../api/errors.js';
import { createCorruptStoreError, type HostStore, type StoreCheck } from '../../api/store.js';
import { decryptValue, encryptValue, readKeyId, type DocumentName, type EncryptionKey } from './cipher.js';

export const KEY_RECORD = { collection: 'dev3d/encryption', key: 'keys' };

/** Records which keys a store's documents are encrypted with. A store without it is not encrypted. */
export interface KeyRecord {
  version: 1;
  /** The key of every write, by every host. */
  keyId: string;
  /** Keys that documents may have until a rotation finishes. */
  previousKeyIds: string[];
  /** Whether documents from before the first key may remain. */
  hasPlaintext: boolean;
}

function isKeyRecord(value: unknown): value is KeyRecord {
  return isRecord(value) && value.version === 1 && isStringList([value.keyId]) && isStringList(value.previousKeyIds);
}

/** A host's keys, and the store's key record as last read. */
export class Keyring {
  #record: KeyRecord | undefined;
  #revision = 0;

  constructor(
    /** The underlying store, whose values are ciphertext. */
    readonly store: HostStore,
    readonly keys: EncryptionKey[],
  ) {}

  get record(): KeyRecord | undefined {
    return this.#record;
  }

  /** A transaction with this check commits only while the record is unchanged. */
  get fence(): StoreCheck {
    return { ...KEY_RECORD, revision: this.#revision };
  }

  /** Reads the record. Rejects if it names a key that this host does not have. */
  async refresh(): Promise<void> {
    const entry = await this.store.getEntry(KEY_RECORD.collection, KEY_RECORD.key);
    const record = entry?.value;
    if (record !== undefined && !isKeyRecord(record)) {
      const location = this.store.locate(KEY_RECORD.collection, KEY_RECORD.key);
      throw createCorruptStoreError(location, 'it is not a key record of version 1');
    }
    if (record) for (const keyId of [record.keyId, ...record.previousKeyIds]) this.#requireKey(keyId);
    this.#record = record;
    this.#revision = entry?.revision ?? 0;
  }

  /** Writes `record` if `fence` passes, and then reads the current record. */
  async replaceRecord(fence: StoreCheck, record: KeyRecord): Promise<void> {
    await this.store.commit({ checks: [fence], writes: [{ ...KEY_RECORD, value: record }], silent: true });
    await this.refresh();
  }

  /** Returns `value` unchanged if the store is not encrypted. */
  encrypt(name: DocumentName, value: unknown): unknown {
    if (!this.#record || value === undefined) return value;
    return encryptValue(this.#requireKey(this.#record.keyId), name, value);
  }

  /** `acceptsPlaintext` is the value of that property from before `stored` was read. */
  decrypt(name: DocumentName, stored: unknown, acceptsPlaintext: boolean): unknown {
    const keyId = readKeyId(stored);
    if (stored === undefined || (keyId === undefined && acceptsPlaintext)) return stored;
    const value = keyId === undefined ? undefined : decryptValue(this.#requireKey(keyId), name, stored as Uint8Array);
    if (value !== undefined) return value;
    const cause = keyId === undefined ? 'it is plaintext in an encrypted store' : 'its authentication tag is invalid';
    throw createCorruptStoreError(this.store.locate(name.collection, name.key), cause);
  }

  get acceptsPlaintext(): boolean {
    return this.#record?.hasPlaintext ?? true;
  }

  #requireKey(keyId: string): EncryptionKey {
    const key = this.keys.find(({ id }) => id === keyId);
    if (key) return key;
    const receivedIds = this.keys.map(({ id }) => id).join(', ');
    throw new HostError(
      'wrong-encryption-key',
      this.keys.length === 0
        ? `The store is encrypted, and no key is set. Set DEV3D_ENCRYPTION_KEY or encryptionKey to the key with id ${keyId}.`
        : `The store needs the encryption key with id ${keyId}; received the keys with ids ${receivedIds}. Add that key to DEV3D_ENCRYPTION_KEY or encryptionKey, separated by a comma.`,
    );
  }
}
