import { closeSync, fsyncSync, openSync, rmdirSync, rmSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorCode } from '@dev3d/utils/errors';
import type { HostStore } from '../../api/store.js';
import { KEY_PAGE_SIZE, readKeyPages } from '../key-pages.js';
import {
  listCollectionDirectories,
  listDirectory,
  listDocumentFiles,
  removeDocumentFile,
  type DocumentFile,
} from './document-files.js';
import { importFiles, RECEIPTS, type VerifiedFile } from './import-files.js';

const INSTALLS_DIRECTORY = 'installs';
const MAX_BATCH_BYTES = 8 * 2 ** 20;
/** Bounds the migration while another process keeps writing files. */
const MAX_ROUNDS = 10;
/** The file store treats an older lock as abandoned. */
const STALE_AFTER_MS = 5_000;

/** Fewer files take about a second, and are migrated without a log line. */
const FILES_PER_PROGRESS_LINE = 5_000;

const getStats = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

/** Returns whether `operation` succeeded. After a failure, as on a read-only disk, the next start repeats it. */
function tryFileOperation(operation: () => void): boolean {
  try {
    operation();
    return true;
  } catch (error) {
    if (getErrorCode(error) === undefined) throw error;
    return false;
  }
}

function* splitIntoBatches(files: DocumentFile[]): Generator<DocumentFile[]> {
  let batch: DocumentFile[] = [];
  let batchBytes = 0;
  for (const file of files) {
    batch.push(file);
    batchBytes += getStats(file.path)?.size ?? 0;
    if (batch.length < KEY_PAGE_SIZE && batchBytes < MAX_BATCH_BYTES) continue;
    yield batch;
    batch = [];
    batchBytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Removes the locks and temporary files of killed writers. The latter may contain secrets. */
function removeAbandonedFiles(directory: string): void {
  for (const { name } of listDirectory(directory)) {
    const path = join(directory, name);
    if (/\.json\.(lock|[\da-f-]{36}\.tmp)$/.test(name) && Date.now() - (getStats(path)?.mtimeMs ?? 0) > STALE_AFTER_MS)
      tryFileOperation(() => rmSync(path, { recursive: true }));
  }
}

/**
 * A running host with the file store would take missing files as uninstalled plugins and lifted revocations, and delete
 * installed versions. It changes nothing while it cannot list `installs`, so a file replaces that directory.
 */
function blockInstallsDirectory(storeDir: string): void {
  const path = join(storeDir, INSTALLS_DIRECTORY);
  removeAbandonedFiles(path);
  tryFileOperation(() => rmdirSync(path));
  const text = 'The documents of this home are in store.db, which needs a newer dev3d.\n';
  tryFileOperation(() => writeFileSync(path, text, { flag: 'wx', mode: 0o600 }));
}

/** Returns how many files were removed or detached. */
function removeFiles(files: VerifiedFile[]): number {
  return files.filter(({ file, digest }) => tryFileOperation(() => removeDocumentFile(file, digest))).length;
}

function flushDirectoryEntriesSync(directory: string): void {
  const descriptor = openSync(directory, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

async function deleteObsoleteReceipts(store: HostStore, storeDir: string): Promise<void> {
  const remainingIds = new Set(listDocumentFiles(storeDir).map(({ id }) => id));
  // A file that reappeared after a power failure would be imported again without its receipt.
  for (const name of listCollectionDirectories(storeDir))
    tryFileOperation(() => flushDirectoryEntriesSync(join(storeDir, name)));
  for await (const ids of readKeyPages(store, RECEIPTS)) {
    const writes = ids
      .filter((id) => !remainingIds.has(id))
      .map((key) => ({ collection: RECEIPTS, key, value: undefined }));
    if (writes.length > 0) await store.commit({ writes, silent: true });
  }
}

async function importAllFiles(store: HostStore, storeDir: string, log: Log | undefined): Promise<VerifiedFile[]> {
  const files = listDocumentFiles(storeDir);
  const verifiedFiles: VerifiedFile[] = [];
  let nextProgressCount = files.length < FILES_PER_PROGRESS_LINE ? Infinity : 0;
  for (const batch of splitIntoBatches(files)) {
    if (verifiedFiles.length >= nextProgressCount) {
      log?.(
        'info',
        `moving the JSON files of ${storeDir} into its database: ${verifiedFiles.length} of ${files.length}.`,
      );
      nextProgressCount += FILES_PER_PROGRESS_LINE;
    }
    verifiedFiles.push(...(await importFiles(store, batch)));
  }
  return verifiedFiles;
}

/** Resolves to the number of files that were removed. None is removed until all have been imported. */
async function runMigrationRound(store: HostStore, storeDir: string, log: Log | undefined): Promise<number> {
  const verifiedFiles = await importAllFiles(store, storeDir, log);
  const { installs = [], others = [] } = Object.groupBy(verifiedFiles, ({ file }) =>
    file.collection === INSTALLS_DIRECTORY ? 'installs' : 'others',
  );
  let removedCount = removeFiles(installs);
  if (verifiedFiles.length > 0 || getStats(join(storeDir, INSTALLS_DIRECTORY))) blockInstallsDirectory(storeDir);
  removedCount += removeFiles(others);
  await deleteObsoleteReceipts(store, storeDir);
  return removedCount;
}

/** Moves the documents of the file store in `storeDir` into `store`. Corrupt files stay. */
export async function migrateFiles(store: HostStore, storeDir: string, log?: Log): Promise<void> {
  for (let round = 0; round < MAX_ROUNDS; round++) if ((await runMigrationRound(store, storeDir, log)) === 0) break;
  for (const name of listCollectionDirectories(storeDir)) {
    removeAbandonedFiles(join(storeDir, name));
    tryFileOperation(() => rmdirSync(join(storeDir, name)));
  }
}
