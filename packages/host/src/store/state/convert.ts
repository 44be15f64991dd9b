import { getEntrySize } from '@dev3d/guest/protocol/state';
import { isRecord } from '@dev3d/utils/type-guards';
import { createCorruptStoreError, type HostStore, type StoreCheck, type StoreWrite } from '../../api/store.js';
import { createDocument, createSizeWrite, getCollectionName, parseDocument, toDocumentKey } from './layout.js';

/** The collection of the earlier format: one document for each storage key, with JSON text by state key. */
export const SINGLE_DOCUMENT_STATE = 'state';

/**
 * Converts a document of the earlier format, if there is one. A host with that format may write it again after a
 * conversion, so it replaces the keys that only a conversion has written. Any other key keeps its value.
 */
export async function convertSingleDocumentState(store: HostStore, storageKey: string): Promise<void> {
  const collection = getCollectionName('state', storageKey);
  const source = { collection: SINGLE_DOCUMENT_STATE, key: storageKey };
  const createCorruptError = (cause: string): Error =>
    createCorruptStoreError(store.locate(SINGLE_DOCUMENT_STATE, storageKey), cause);
  for (;;) {
    const entry = await store.getEntry(SINGLE_DOCUMENT_STATE, storageKey);
    if (!entry) return;
    if (!isRecord(entry.value)) throw createCorruptError('its value must be an object');
    const existingEntries = new Map((await store.list(collection)).map((existing) => [existing.key, existing]));
    const checks: StoreCheck[] = [{ ...source, revision: entry.revision }];
    const writes: StoreWrite[] = [{ ...source, value: undefined }];
    let addedBytes = 0;
    for (const [order, [key, json]] of Object.entries(entry.value).entries()) {
      if (typeof json !== 'string') throw createCorruptError(`"${key}" must be JSON in a string`);
      const documentKey = toDocumentKey(key);
      const existingEntry = existingEntries.get(documentKey);
      const existing = existingEntry && parseDocument(store, collection, existingEntry);
      if (existing && !existing.isConverted) continue;
      checks.push({ collection, key: documentKey, revision: existingEntry?.revision ?? 0 });
      writes.push({ collection, key: documentKey, value: { ...createDocument(key, json, order), isConverted: true } });
      addedBytes += getEntrySize(key, json) - (existing ? getEntrySize(key, existing.json) : 0);
    }
    writes.push(createSizeWrite(collection, addedBytes));
    if (await store.commit({ checks, writes, silent: true }, { isConversion: true })) return;
  }
}
