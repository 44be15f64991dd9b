import { statSync, type Stats } from 'node:fs';

/** Returns undefined on any failure, such as a file used as a directory, a symlink loop or an invalid name. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isDirectory(path: string): boolean {
  return statIfPresent(path)?.isDirectory() ?? false;
}
