import { join } from 'node:path';
import { BundleError, readArchive, writeArchive, type BundleFile } from '@dev3d/bundle';
import { listGeneratedFiles, writeDirectory } from '@dev3d/bundle/internal';
import { containsPlugin } from '@dev3d/core/internal';
import { readPlugin } from '@dev3d/validator';
import { HostError } from '../../api/errors.js';
import { rethrowAsInvalidBundle, withScratchDirectory } from './directory.js';

/** Returns the plugin's files with additions or replacements. */
export type EditFiles = (files: BundleFile[]) => BundleFile[];

interface ArchiveLayout {
  /** For errors. */
  sourceName: string;
  /** Returns the subdirectory that contains the plugin, or '' for the root. */
  findRoot: (paths: string[]) => string;
  /** The end of the path that the plugin would have on disk, which names a plugin that has no manifest. */
  directoryPath: string;
  editFiles?: EditFiles;
}

/** Returns the manifest that `pack` would add if `files` were a directory at `directoryPath`. */
async function generateManifest(files: BundleFile[], directoryPath: string): Promise<BundleFile[]> {
  const findFile = (name: string) => files.find(({ path }) => path === name);
  // A SKILL.md marks a plugin, but need not name it.
  const isNamed = containsPlugin({
    has: (name) => name !== 'SKILL.md' && findFile(name) !== undefined,
    text: (name) => new TextDecoder().decode(findFile(name)?.data),
  });
  if (isNamed) return [];
  return withScratchDirectory((scratchDirectory) => {
    const segments = directoryPath.split('/').map((name) => name.replace(/^\.+|[^\p{L}\p{N}._-]+/gu, '-').slice(0, 64));
    const directory = join(scratchDirectory, ...segments);
    writeDirectory(files, directory);
    return Promise.resolve(listGeneratedFiles(readPlugin(directory)));
  });
}

/**
 * Converts the archive of a repository or package to the archive of one plugin. An archive that needs no change, or that
 * cannot be read, is returned as it is, to be validated like any bundle.
 */
export async function extractPluginArchive(archive: Uint8Array, layout: ArchiveLayout): Promise<Uint8Array> {
  const { sourceName, findRoot, directoryPath, editFiles } = layout;
  const archiveFiles = await readArchive(archive).catch((error: unknown) => {
    if (!(error instanceof BundleError)) throw error;
  });
  if (!archiveFiles) return archive;
  const root = findRoot(archiveFiles.map(({ path }) => path));
  const prefix = root === '' ? '' : `${root}/`;
  const pluginFiles = archiveFiles
    .filter(({ path }) => path.startsWith(prefix))
    .map((file) => ({ ...file, path: file.path.slice(prefix.length) }));
  if (pluginFiles.length === 0) throw new HostError('not-found', `${sourceName} has no files in "${root}".`);
  const files = editFiles?.(pluginFiles) ?? pluginFiles;
  const generatedFiles = await generateManifest(files, directoryPath);
  // `readBundle` removes one wrapping directory itself.
  if (!editFiles && generatedFiles.length === 0 && !root.includes('/')) return archive;
  return (await writeArchive([...files, ...generatedFiles]).catch(rethrowAsInvalidBundle(sourceName))).bytes;
}

/** Returns the directory that contains all of `paths`, or '' if there is none. */
export function findWrappingDirectory(paths: string[]): string {
  const [wrapper = '', ...otherNames] = new Set(paths.map((path) => /^([^/]+)\//.exec(path)?.[1] ?? ''));
  return otherNames.length === 0 ? wrapper : '';
}
