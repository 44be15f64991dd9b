import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readBundle, type BundleFile } from '@dev3d/bundle';
import { MAX_BUNDLE_LIMITS } from '@dev3d/bundle/internal';

function isIntact(path: string, { data, executable }: BundleFile): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size !== data.length) return false;
  const hasExpectedMode = !executable || process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  return hasExpectedMode && readFileSync(path).equals(data);
}

/** Replaces whatever else is at `path`, so that no file is written through a symlink. */
function ensureDirectory(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return;
  if (stats) rmSync(path, { force: true });
  mkdirSync(path, { recursive: true });
}

function replaceFile(path: string, { data, executable }: BundleFile): void {
  const temporaryFile = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(temporaryFile, data, { mode: executable ? 0o755 : 0o644 });
    if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) rmSync(path, { recursive: true });
    renameSync(temporaryFile, path);
  } finally {
    rmSync(temporaryFile, { force: true });
  }
}

function repairFiles(files: BundleFile[], directory: string): void {
  const checkedDirectories = new Set<string>();
  for (const file of files) {
    let path = directory;
    for (const name of file.path.split('/')) {
      if (!checkedDirectories.has(path)) ensureDirectory(path);
      checkedDirectories.add(path);
      path = join(path, name);
    }
    if (!isIntact(path, file)) replaceFile(path, file);
  }
}

/** Creates `directory` with one rename. If another process has created it meanwhile, that copy is kept. */
function createAtomically(files: BundleFile[], directory: string): void {
  const temporaryDirectory = join(dirname(directory), `.${randomUUID()}.tmp`);
  try {
    repairFiles(files, temporaryDirectory);
    renameSync(temporaryDirectory, directory);
  } catch (error) {
    if (!existsSync(directory)) throw error;
  } finally {
    rmSync(temporaryDirectory, { recursive: true, force: true });
  }
}

/**
 * Writes each file of the bundle `bytes` that is missing from `directory` or differs, and returns the bundle's paths.
 * Several processes can run it at once. With `isAtomic`, a missing directory never exists with only some of its files.
 */
export async function restoreFiles(bytes: Uint8Array, directory: string, isAtomic: boolean): Promise<string[]> {
  // The bundle passed the limits of the process that installed it, which may be higher than this one's.
  const { files } = await readBundle(bytes, MAX_BUNDLE_LIMITS);
  if (isAtomic && !existsSync(directory)) createAtomically(files, directory);
  else repairFiles(files, directory);
  return files.map(({ path }) => path);
}
