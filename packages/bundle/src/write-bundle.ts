import { createHash } from 'node:crypto';
import { gzipInChunks } from './archive/deflate.js';
import { validateEntryPath } from './archive/entry-names.js';
import { BundleListing, type BundleFile } from './archive/listing.js';
import { writeTar } from './archive/tar-writer.js';

export interface WrittenBundle {
  /** The `.tar.gz`. */
  bytes: Buffer;
  /** Of `bytes`, in hexadecimal. */
  sha256: string;
  /** The paths in the bundle, in its order. */
  files: string[];
}

export const computeSha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** By UTF-16 code units, which unlike a locale's order is the same on every machine. */
export const compareByPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);

/** Archives `files` as they are produced, and rejects whatever `readArchive` would reject. */
export async function writeBundle(files: Iterable<BundleFile>): Promise<WrittenBundle> {
  const paths: string[] = [];
  function* validateFiles() {
    const listing = new BundleListing();
    for (const file of files) {
      listing.add(validateEntryPath(file.path), file.data.length);
      paths.push(file.path);
      yield file;
    }
  }
  const bytes = await gzipInChunks(writeTar(validateFiles()));
  return { bytes, sha256: computeSha256(bytes), files: paths };
}
