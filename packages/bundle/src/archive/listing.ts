import { quoteName } from '../bundle-error.js';
import { createEntryError } from './entry-names.js';
import { getBundleLimits, createTooLargeError, createTooManyEntriesError } from './limits.js';

export interface BundleFile {
  /** Relative, with forward slashes. */
  path: string;
  data: Uint8Array;
  executable: boolean;
}

/** Removes differences of case and Unicode form. An ASCII path has only one form. */
function foldPath(path: string): string {
  if (/^[ -~]*$/.test(path)) return path.toUpperCase();
  return path.normalize('NFD').toLowerCase().toUpperCase().normalize('NFD');
}

/** Enforces the limits and path uniqueness of a bundle. Reader and writer share it, so every packed bundle unpacks. */
export class BundleListing {
  /** Keyed by `foldPath(path)`, which is how a case-insensitive file system compares names. */
  readonly #entries = new Map<string, { path: string; isDirectory: boolean }>();
  #fileCount = 0;
  #totalBytes = 0;

  constructor(private readonly limits = getBundleLimits()) {}

  /** The number of bytes left under `limits.bytes`. */
  get remainingBytes(): number {
    return this.limits.bytes - this.#totalBytes;
  }

  add(path: string, size: number): void {
    if (++this.#fileCount > this.limits.files) throw createTooManyEntriesError('files', this.limits);
    if (size > this.remainingBytes) throw createTooLargeError(this.limits);
    this.#totalBytes += size;
    this.#registerPath(path, false);
    if (this.#entries.size - this.#fileCount > this.limits.directories)
      throw createTooManyEntriesError('directories', this.limits);
  }

  #registerPath(path: string, isDirectory: boolean): void {
    const key = foldPath(path);
    const existing = this.#entries.get(key);
    if (existing?.path === path && existing.isDirectory && isDirectory) return;
    if (existing) {
      const duplicateReason = existing.isDirectory === isDirectory ? 'appears twice' : 'is both a file and a directory';
      const reason =
        existing.path === path
          ? duplicateReason
          : `differs from ${quoteName(existing.path)} only in case or Unicode form`;
      throw createEntryError('bundle-name-clash', path, reason, 'Rename or remove one of the two.');
    }
    this.#entries.set(key, { path, isDirectory });
    if (path.includes('/')) this.#registerPath(path.slice(0, path.lastIndexOf('/')), true);
  }
}
