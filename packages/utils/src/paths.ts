import fs from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

// Captured at import, because in a plugin's process the file guard replaces these and then calls this module.
const { readlinkSync, realpathSync } = fs;

const MAX_SYMLINK_DEPTH = 40;

const normalizeCase = process.platform === 'win32' ? (path: string) => path.toLowerCase() : (path: string) => path;

/** Whether `path` is `directory` or a descendant of it. Both are absolute and normalised. */
export function containsPath(directory: string, path: string): boolean {
  const outer = normalizeCase(directory);
  const inner = normalizeCase(path);
  return inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

export function pathsOverlap(left: string, right: string): boolean {
  return containsPath(left, right) || containsPath(right, left);
}

/** Removes duplicates, and paths that are descendants of another. */
export function removeNestedPaths(paths: string[]): string[] {
  const distinct = [...new Set(paths)];
  return distinct.filter((path) => !distinct.some((other) => other !== path && containsPath(other, path)));
}

/** Resolves the symlinks in the absolute `path`, even if its last segments do not exist yet. */
export function resolveRealPath(path: string, symlinkDepth = 0): string {
  try {
    return realpathSync(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const parent = resolveRealPath(dirname(path), symlinkDepth);
  const location = join(parent, basename(path));
  try {
    return symlinkDepth < MAX_SYMLINK_DEPTH
      ? resolveRealPath(resolve(parent, readlinkSync(location)), symlinkDepth + 1)
      : location;
  } catch {
    return location;
  }
}
