import type { TopLevelFiles } from '@dev3d/core';
import { containsPlugin, findUnsupportedLayout, MANIFEST_FILE } from '@dev3d/core/internal';
import type { ArchiveLimits } from './archive/limits.js';
import type { BundleFile } from './archive/listing.js';
import { readArchive } from './archive/read-archive.js';
import { createBundleError } from './bundle-error.js';

export interface Bundle {
  /** Paths are relative to the plugin's directory, without the archive's wrapping directory. */
  files: BundleFile[];
  /** Files outside the wrapping directory. They are not part of the plugin. */
  strays: string[];
}

/**
 * A bundle's files in memory. The whole archive is checked, but the manifest's content is not.
 *
 * @throws BundleError
 */
export async function readBundle(bytes: Uint8Array, limits?: ArchiveLimits): Promise<Bundle> {
  const files = await readArchive(bytes, limits);
  const getFileData = (name: string) => files.find(({ path }) => path === name)?.data;
  const getDirectoryFiles = (directory: string): TopLevelFiles => ({
    has: (name) => getFileData(directory + name) !== undefined,
    text: (name) => new TextDecoder().decode(getFileData(directory + name)),
  });
  const containsManifest = (directory: string) => containsPlugin(getDirectoryFiles(directory));
  if (containsManifest('')) return { files, strays: [] };

  const [wrapper, ...others] = new Set(files.flatMap(({ path }) => /^[^/]+\//.exec(path) ?? []));
  if (wrapper === undefined || others.length > 0 || !containsManifest(wrapper)) {
    const layout =
      findUnsupportedLayout(getDirectoryFiles('')) ??
      (others.length === 0 ? findUnsupportedLayout(getDirectoryFiles(wrapper ?? '')) : undefined);
    if (layout) throw createBundleError('bundle-no-manifest', layout.cause, layout.fix);
    const cause = `the bundle has no ${MANIFEST_FILE} at its root or in a single wrapping directory.`;
    const hint = `Pack the one directory that contains it, or another format's manifest. An Alisio package needs the keyword "alisio-plugin".`;
    throw createBundleError('bundle-no-manifest', cause, hint);
  }
  return {
    files: files
      .filter(({ path }) => path.startsWith(wrapper))
      .map((file) => ({ ...file, path: file.path.slice(wrapper.length) })),
    strays: files.map(({ path }) => path).filter((path) => !path.startsWith(wrapper)),
  };
}
