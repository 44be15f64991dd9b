import { open, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { mapInBatches } from '@dev3d/utils/queues';
import { statIfPresent } from '@dev3d/utils/file-stats';

const CONCURRENT_FLUSHES = 32;

/** Fsyncs a file, or the entries of a directory. */
export async function flushPath(path: string): Promise<void> {
  // Windows flushes only a handle that is open for writing, which a directory's cannot be.
  const isWindows = process.platform === 'win32';
  if (isWindows && statIfPresent(path)?.isDirectory()) return;
  await using handle = await open(path, isWindows ? 'r+' : 'r');
  await handle.sync();
}

/** Fsyncs `directory`, its contents and its parent, so that they survive a power failure. */
export async function flushDirectory(directory: string): Promise<void> {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => !entry.isSymbolicLink()).map((entry) => join(entry.parentPath, entry.name));
  await mapInBatches([...paths, directory, dirname(directory)], CONCURRENT_FLUSHES, flushPath);
}
