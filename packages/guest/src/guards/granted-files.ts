// Supports a write grant on one file for code that writes a temporary file beside it, and renames that over it.
import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { callbackify } from 'node:util';
import type { Guards } from '../protocol/messages.js';
import { hasTemporaryName } from '../protocol/path-permissions.js';
import { getScratchDirectories } from '../protocol/scratch-directories.js';
import { patchMethod, type Method } from './patch.js';
import { toPath, type PathAccess } from './path-arguments.js';

// Captured at import, before the file guard replaces them.
const { existsSync, mkdirSync, statSync } = fs;

/** Returns the private path that replaces `path`, if `path` is a temporary file beside a granted file. */
export function redirectTemporaryFile(
  { writableFiles, write: [dataDir = ''] }: Guards,
  path: string,
  access: PathAccess,
): string | undefined {
  const fileIndex = writableFiles.findIndex((file) => dirname(file) === dirname(path));
  if (fileIndex === -1 || access === 'write-directory' || !hasTemporaryName(path)) return undefined;
  const stagedPath = join(getScratchDirectories(dataDir).temporary, `.staged-${fileIndex}`, basename(path));
  if (!access.startsWith('write')) return existsSync(stagedPath) ? stagedPath : undefined;
  mkdirSync(dirname(stagedPath), { recursive: true });
  return stagedPath;
}

/** Whether `path` is a granted file that the host created in order to mount it, and that nothing has written since. */
export function isPlaceholder({ writableFiles }: Guards, path: string): boolean {
  if (!writableFiles.includes(path)) return false;
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.size === 0 && stats.mtimeMs === 0;
}

function moveContents(source: string, destination: string): void {
  if (resolve(source) === resolve(destination)) return;
  fs.writeFileSync(destination, fs.readFileSync(source), { flush: true });
  fs.unlinkSync(source);
}

/** Under bubblewrap a granted file is a mount point, which `rename` cannot replace, so its contents are replaced. */
export function replaceContentsOnRename({ writableFiles }: Guards): void {
  if (writableFiles.length === 0) return;
  const moveContentsAsync = (source: string, destination: string): Promise<void> =>
    Promise.try(moveContents, source, destination);
  const patchRename = (owner: object, name: string, replacement: unknown): void =>
    patchMethod(owner, name, (original) => (source, destination, ...rest) => {
      const destinationPath = resolve(toPath(destination) ?? '');
      if (!writableFiles.includes(destinationPath)) return original(source, destination, ...rest);
      return (replacement as Method)(toPath(source), destinationPath, ...rest);
    });
  patchRename(fs, 'renameSync', moveContents);
  patchRename(fs.promises, 'rename', moveContentsAsync);
  patchRename(fs, 'rename', callbackify(moveContentsAsync));
}
