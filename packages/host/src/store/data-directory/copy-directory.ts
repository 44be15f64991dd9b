import { constants, createWriteStream, existsSync } from 'node:fs';
import { lstat, mkdir, open, readdir, readlink, realpath, rm, symlink, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';
import { getErrorCode } from '@dev3d/utils/errors';
import { mapInBatches } from '@dev3d/utils/queues';
import { getScratchDirectories } from '@dev3d/guest/protocol/scratch-directories';
import { statIfPresent } from '@dev3d/utils/file-stats';

const CONCURRENT_COPIES = 16;
const MAX_ATTEMPTS = 5;

/** Returns whether a file that was copied is still unchanged. */
type ChangeCheck = () => boolean;

export const deleteDirectory = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });

/** A running plugin could replace a path with a symlink to a file that it may not read, so the open file is checked. */
async function copyFile(source: string, destination: string): Promise<ChangeCheck> {
  await using handle = await open(source, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const stats = await handle.stat();
  const isSameFile = stats.isFile() && (await realpath(source)) === source && (await lstat(source)).ino === stats.ino;
  if (!isSameFile) return () => false;
  await pipeline(handle.createReadStream(), createWriteStream(destination, { mode: stats.mode & 0o777 }));
  await utimes(destination, stats.atime, stats.mtime);
  return () => {
    const latest = statIfPresent(source);
    return latest?.mtimeMs === stats.mtimeMs && latest.size === stats.size;
  };
}

/** Returns whether no file changed meanwhile. Sockets and FIFOs are skipped. */
async function copyOnce(root: string, destinationRoot: string): Promise<boolean> {
  const { temporary } = getScratchDirectories(root);
  const checks: ChangeCheck[] = [];
  const directoryQueue = [''];
  for (const parent of directoryQueue) {
    await mkdir(join(destinationRoot, parent), PRIVATE_DIRECTORY);
    const entries = await readdir(join(root, parent), { withFileTypes: true });
    await mapInBatches(entries, CONCURRENT_COPIES, async (entry) => {
      const source = join(root, parent, entry.name);
      const destination = join(destinationRoot, parent, entry.name);
      try {
        if (entry.isDirectory() && source !== temporary) directoryQueue.push(join(parent, entry.name));
        else if (entry.isSymbolicLink()) await symlink(await readlink(source), destination);
        else if (entry.isFile()) checks.push(await copyFile(source, destination));
      } catch (error) {
        if (getErrorCode(error) !== 'ENOENT') throw error;
        checks.push(() => false);
      }
    });
  }
  return checks.every((isUnchanged) => isUnchanged());
}

/**
 * Replaces `destination` with a copy of a data directory, without its temporary files. If a running plugin changes a
 * file meanwhile, the copy is repeated, so that a database matches its log. The last attempt is kept in any case.
 */
export async function copyDataDirectory(source: string, destination: string): Promise<void> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    await deleteDirectory(destination);
    await mkdir(destination, PRIVATE_DIRECTORY);
    if (!existsSync(source) || (await copyOnce(await realpath(source), destination))) return;
  }
}
