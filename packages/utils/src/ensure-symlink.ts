import { lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { getErrorCode } from './errors.js';
import { PRIVATE_DIRECTORY } from './atomic-write.js';

/** Makes `link` a symlink to `target`, and replaces anything else at that path. */
export function ensureSymlink(link: string, target: string): void {
  const stats = lstatSync(link, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink() && resolve(readlinkSync(link)) === resolve(target)) return;
  if (stats) rmSync(link, { recursive: true, force: true });
  mkdirSync(dirname(link), PRIVATE_DIRECTORY);
  try {
    symlinkSync(target, link, 'junction');
  } catch (error) {
    // Another host created the same link concurrently.
    if (getErrorCode(error) !== 'EEXIST') throw error;
  }
}
