import { relative, resolve, sep } from 'node:path';
import { containsPath } from '@dev3d/utils/paths';

/** Like `containsPath`, for paths that may contain `..` segments. Symlinks are not resolved. */
export function isInside(directory: string, path: string): boolean {
  return containsPath(resolve(directory), resolve(path));
}

/** Returns `path` relative to `directory`, with forward slashes on every platform. */
export function toPortablePath(directory: string, path: string): string {
  return relative(directory, path).split(sep).join('/');
}
