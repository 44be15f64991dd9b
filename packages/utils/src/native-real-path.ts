import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statIfPresent } from './file-stats.js';

/**
 * Resolves the symlinks in `path`, whose last segments need not exist. Unlike `resolveRealPath`, it also expands Windows
 * short names such as `GIT~1`, and never follows a dangling symlink: it throws, or keeps the link's name as a segment.
 */
export function resolveNativeRealPath(path: string, options: { danglingSymlink: 'throw' | 'keep' }): string {
  const parent = dirname(path);
  const stats = options.danglingSymlink === 'throw' ? lstatSync(path, { throwIfNoEntry: false }) : statIfPresent(path);
  if (stats || parent === path) return realpathSync.native(path);
  return join(resolveNativeRealPath(parent, options), basename(path));
}
