import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import type { BundleFile } from './archive/listing.js';
import { createBundleError } from './bundle-error.js';
import { readBundle } from './read-bundle.js';

/**
 * Writes a bundle's plugin into `destination`, which must be empty or absent, with its manifest at the top.
 * A rejected bundle writes nothing, and a failed write is rolled back.
 *
 * @throws BundleError
 */
export async function unpack(bytes: Uint8Array, destination: string): Promise<{ files: string[] }> {
  const { files } = await readBundle(bytes);
  writeDirectory(files, destination);
  return { files: files.map(({ path }) => path) };
}

export function writeDirectory(files: BundleFile[], destination: string): void {
  const root = resolve(destination);
  const created = mkdirSync(root, { recursive: true });
  // In an empty directory there is nothing to overwrite, and no link to write through.
  if (created === undefined && readdirSync(root).length > 0) {
    throw createBundleError(
      'bundle-destination',
      `the directory ${root} is not empty.`,
      'Unpack into a new or empty directory.',
    );
  }
  const directories = new Set(['.']);
  const written: string[] = [];
  try {
    for (const { path, data, executable } of files) {
      written.push(path);
      const directory = posix.dirname(path);
      if (!directories.has(directory)) mkdirSync(root + sep + directory, { recursive: true });
      directories.add(directory);
      writeFileSync(root + sep + path, data, { flag: 'wx', mode: executable ? 0o755 : 0o644 });
    }
  } catch (error) {
    const topLevelPaths = new Set(written.map((path) => resolve(root, path.split('/')[0] ?? path)));
    for (const createdPath of created === undefined ? topLevelPaths : [root])
      rmSync(createdPath, { recursive: true, force: true });
    throw error;
  }
}
