import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { readKeyPages } from '../key-pages.js';
import { readKeyId, type DocumentName } from './cipher.js';
import { listEncryptedCollections } from './encrypted-collections.js';
import type { Keyring } from './keyring.js';

export interface KeyRotation {
  /** The id of the key that the store is now encrypted with. */
  keyId: string;
  rewrittenCount: number;
  /** An error message for each corrupt document, which is left unchanged. */
  corruptDocuments: string[];
}

/** Resolves to whether the document was rewritten. */
async function reencryptDocument(keyring: Keyring, name: DocumentName): Promise<boolean> {
  const { store } = keyring;
  for (;;) {
    const { acceptsPlaintext } = keyring;
    const entry = await store.getEntry(name.collection, name.key);
    if (!entry || readKeyId(entry.value) === keyring.record?.keyId) return false;
    const value = keyring.encrypt(name, keyring.decrypt(name, entry.value, acceptsPlaintext));
    const checks = [keyring.fence, { ...name, revision: entry.revision }];
    // Silent, because the decrypted value is the same.
    if (await store.commit({ checks, writes: [{ ...name, value }], silent: true })) return true;
    await keyring.refresh();
  }
}

async function reencryptCollection(keyring: Keyring, collection: string, result: KeyRotation): Promise<void> {
  for await (const keys of readKeyPages(keyring.store, collection)) {
    for (const key of keys) {
      try {
        if (await reencryptDocument(keyring, { collection, key })) result.rewrittenCount++;
      } catch (error) {
        if (getErrorCode(error) !== 'store-damaged') throw error;
        result.corruptDocuments.push(getErrorMessage(error));
      }
    }
  }
}

/**
 * Rewrites each document that does not have the record's key, and then marks the record as finished. Every other write
 * is fenced by the record, so no document that was already visited can get an earlier key.
 */
async function reencryptDocuments(keyring: Keyring): Promise<KeyRotation> {
  const result: KeyRotation = { keyId: '', rewrittenCount: 0, corruptDocuments: [] };
  for (;;) {
    const { record, fence, store } = keyring;
    result.keyId = record?.keyId ?? '';
    if (!record || (!record.hasPlaintext && record.previousKeyIds.length === 0)) return result;
    result.corruptDocuments = [];
    for (const collection of await listEncryptedCollections(store))
      await reencryptCollection(keyring, collection, result);
    await store.compact?.();
    await keyring.replaceRecord(fence, { ...record, previousKeyIds: [], hasPlaintext: false });
  }
}

/** Encrypts the store with the first key, unless it is already encrypted. It resumes an interrupted attempt. */
export async function enableEncryption(keyring: Keyring): Promise<void> {
  const [firstKey] = keyring.keys;
  if (firstKey && !keyring.record)
    await keyring.replaceRecord(keyring.fence, {
      version: 1,
      keyId: firstKey.id,
      previousKeyIds: [],
      hasPlaintext: true,
    });
  if (keyring.record?.hasPlaintext) await reencryptDocuments(keyring);
}

/** Makes `keyId` the key of all writes, and rewrites the documents that have another. */
export async function rotateToKey(keyring: Keyring, keyId: string): Promise<KeyRotation> {
  await keyring.refresh();
  await enableEncryption(keyring);
  while (keyring.record && keyring.record.keyId !== keyId) {
    const { record, fence } = keyring;
    const previousKeyIds = [record.keyId, ...record.previousKeyIds].filter((id) => id !== keyId);
    await keyring.replaceRecord(fence, { ...record, keyId, previousKeyIds });
  }
  return reencryptDocuments(keyring);
}
