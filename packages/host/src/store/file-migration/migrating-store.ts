import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorCode } from '@dev3d/utils/errors';
import type { HostStore, KeyRange, StoreTransaction } from '../../api/store.js';
import { compareKeys, selectKeys } from '../key-range.js';
import { withPreparation } from '../prepared-store.js';
import { findCorruptFiles, listCollectionDirectories, readDocumentFile, type DocumentFile } from './document-files.js';
import { createMemoryCopy } from './memory-copy.js';
import { migrateFiles } from './migrate-files.js';

type FileFilter = (file: DocumentFile) => boolean;

function affectsFile({ writes = [], clear = [] }: StoreTransaction): FileFilter {
  return (file) =>
    clear.includes(file.collection) ||
    writes.some(({ collection, key }) => collection === file.collection && key === file.key);
}

const createFileFilter =
  (collection: string, key?: string): FileFilter =>
  (file) =>
    file.collection === collection && (key === undefined || file.key === key);

/** Returns a view of `database` that first migrates the file store in `storeDir` into it. */
export function withFileMigration(database: HostStore, storeDir: string, log?: Log): HostStore {
  /** An in-memory copy while `database` is unwritable, as in a container image. */
  let store = database;
  let writeError: Error | undefined;
  /** Each one stays a document of the store, whose reads and writes reject. */
  let corruptFiles: DocumentFile[] = [];

  async function migrate(): Promise<void> {
    const hasFiles = listCollectionDirectories(storeDir).length > 0;
    try {
      if (hasFiles) await migrateFiles(database, storeDir, log);
      store = database;
      writeError = undefined;
    } catch (error) {
      if (getErrorCode(error) !== 'store-unwritable') throw error;
      if (store === database) store = await createMemoryCopy(database, storeDir);
      writeError = error as Error;
    }
    corruptFiles = hasFiles ? findCorruptFiles(storeDir) : [];
  }

  /** Rejects while a matching file is corrupt. One that has been repaired is migrated first. */
  function runUnlessCorrupt<Result>(filter: FileFilter, operation: () => Promise<Result>): Promise<Result> {
    if (!corruptFiles.some(filter)) return operation();
    return Promise.try(async () => {
      for (const { path } of corruptFiles.filter(filter)) readDocumentFile(path);
      await migrate();
      return operation();
    });
  }

  /** A write to the in-memory copy would be lost, so the migration is retried instead. */
  function runWrite<Result>(operation: () => Promise<Result>): Promise<Result> {
    if (!writeError) return operation();
    return migrate().then(() => (writeError ? Promise.reject(writeError) : operation()));
  }

  async function listKeys(collection: string, range: KeyRange = {}): Promise<string[]> {
    const keys = await store.keys(collection, range);
    const corruptKeys = corruptFiles.filter(createFileFilter(collection)).map(({ key }) => key);
    return corruptKeys.length === 0 ? keys : selectKeys(new Set([...keys, ...corruptKeys]), range);
  }

  const view: HostStore = {
    ...database,
    keys: listKeys,
    revision: (collections) => store.revision(collections),
    get: (collection, key) => runUnlessCorrupt(createFileFilter(collection, key), () => store.get(collection, key)),
    getEntry: (collection, key) =>
      runUnlessCorrupt(createFileFilter(collection, key), () => store.getEntry(collection, key)),
    changes: (collection, since) =>
      runUnlessCorrupt(createFileFilter(collection), () => store.changes(collection, since)),
    list(collection, range = {}) {
      const isInRange: FileFilter = (file) =>
        file.collection === collection && selectKeys([file.key], range).length > 0;
      return runUnlessCorrupt(isInRange, () => store.list(collection, range));
    },
    update: (collection, key, change) =>
      runUnlessCorrupt(createFileFilter(collection, key), () => runWrite(() => store.update(collection, key, change))),
    commit(transaction, { isConversion = false } = {}) {
      const commit = (): ReturnType<HostStore['commit']> => store.commit(transaction);
      return runUnlessCorrupt(affectsFile(transaction), isConversion ? commit : () => runWrite(commit));
    },
    async collections(prefix = '') {
      const corruptNames = corruptFiles.map(({ collection }) => collection).filter((name) => name.startsWith(prefix));
      const names = await store.collections(prefix);
      return corruptNames.length === 0 ? names : [...new Set([...names, ...corruptNames])].sort(compareKeys);
    },
  };
  return withPreparation(view, migrate);
}
