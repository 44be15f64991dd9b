import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { toFileName } from '@dev3d/utils/file-names';
import { createCorruptStoreError } from '../../api/store.js';
import { isValidKey } from '../create-store.js';

// The file store has each document in `<collection>/<key>.json`, as `{"version": 1, "value": ...}`.
const FORMAT_VERSION = 1;
const FILE_NAME_PATTERN = /^(.*)\.json(\.\d+-[\da-f-]{36}\.detached)?$/;

export interface DocumentFile {
  collection: string;
  key: string;
  /** The encoded collection and key, which a detached file shares with its successor. */
  id: string;
  path: string;
  /** Whether it has been renamed for removal, so that no writer can replace it. */
  isDetached: boolean;
}

export interface FileContent {
  value: unknown;
  digest: string;
}

/** Returns undefined for a name that the file store cannot have written. */
function decodeFileName(name: string): string | undefined {
  const key = unescape(name);
  return toFileName(key) === name && isValidKey(key) ? key : undefined;
}

export function listDirectory(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(getErrorCode(error) ?? '')) return [];
    throw createCorruptStoreError(directory, getErrorMessage(error));
  }
}

/** Returns the names of the entries that may be collections. It is the only cost of a home that has none. */
export function listCollectionDirectories(storeDir: string): string[] {
  return listDirectory(storeDir)
    .filter((entry) => !entry.isFile() && decodeFileName(entry.name) !== undefined)
    .map(({ name }) => name);
}

/** Returns the oldest file of each document. */
export function listDocumentFiles(storeDir: string): DocumentFile[] {
  const filesById = new Map<string, DocumentFile>();
  for (const directoryName of listCollectionDirectories(storeDir)) {
    const fileNames = listDirectory(join(storeDir, directoryName)).map(({ name }) => name);
    for (const fileName of fileNames.sort()) {
      const [, encodedKey, detachedSuffix] = FILE_NAME_PATTERN.exec(fileName) ?? [];
      const key = encodedKey === undefined ? undefined : decodeFileName(encodedKey);
      const id = `${directoryName}/${encodedKey}`;
      if (key === undefined || filesById.get(id)?.isDetached) continue;
      const path = join(storeDir, directoryName, fileName);
      filesById.set(id, {
        collection: unescape(directoryName),
        key,
        id,
        path,
        isDetached: detachedSuffix !== undefined,
      });
    }
  }
  return [...filesById.values()];
}

/** Returns undefined if the file no longer exists. Throws `store-damaged` if it is corrupt. */
export function readDocumentFile(path: string): FileContent | undefined {
  let bytes: Buffer;
  let document: { version?: unknown; value?: unknown } | null;
  try {
    bytes = readFileSync(path);
    document = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) as typeof document;
  } catch (error) {
    if (getErrorCode(error) === 'ENOENT') return undefined;
    // The parser's own message quotes the file, which may contain secrets.
    throw createCorruptStoreError(path, error instanceof SyntaxError ? 'it is not valid JSON' : getErrorMessage(error));
  }
  if (document?.version !== FORMAT_VERSION || document.value === undefined)
    throw createCorruptStoreError(path, `it needs "version": ${FORMAT_VERSION} and a "value"`);
  return { value: document.value, digest: hash('sha256', bytes) };
}

export function findCorruptFiles(storeDir: string): DocumentFile[] {
  return listDocumentFiles(storeDir).filter(({ path }) => {
    try {
      readDocumentFile(path);
      return false;
    } catch {
      return true;
    }
  });
}

/**
 * Removes the file if its content has this digest. It is renamed before the comparison, because a writer could replace
 * it between the comparison and the removal. With other content it stays detached, and is migrated next.
 */
export function removeDocumentFile({ path, isDetached }: DocumentFile, digest: string): void {
  const detachedPath = isDetached ? path : `${path}.${Date.now()}-${randomUUID()}.detached`;
  if (!isDetached) renameSync(path, detachedPath);
  if (hash('sha256', readFileSync(detachedPath)) === digest) rmSync(detachedPath, { force: true });
}
