import type { HostStore } from '../../api/store.js';
import { createSqliteStore } from '../sqlite-store.js';
import { listDocumentFiles } from './document-files.js';
import { importFiles } from './import-files.js';

/** Returns an in-memory store with the documents that `store` would have after migrating `storeDir`. It writes to neither. */
export async function createMemoryCopy(store: HostStore, storeDir: string): Promise<HostStore> {
  const copy = createSqliteStore({ path: ':memory:' });
  for (const collection of await store.collections()) {
    const entries = await store.list(collection);
    await copy.commit({ writes: entries.map(({ key, value }) => ({ collection, key, value })) });
  }
  await importFiles(copy, listDocumentFiles(storeDir));
  return copy;
}
