import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { hash } from 'node:crypto';
import { containsPath, resolveRealPath } from '@dev3d/utils/paths';
import { CLAUDE_MANIFEST, MARKETPLACE_FILE } from '@dev3d/validator/internal';
import { HostError } from '../../../api/errors.js';
import type { FetchOptions } from '../../../api/installer.js';
import { toAbsolutePath } from '../../../api/paths.js';
import { withoutCredentials } from '../../../store/origins.js';
import { packSelfContained, readBundleFile, withScratchDirectory } from '../directory.js';
import { parseDownloadUrl } from '../download.js';
import { fetchCommit } from '../git-refs.js';
import { withScratchRepository } from '../git-repository.js';
import { listTreeEntries } from '../git-tree.js';
import { fetchGit, normalizeSubdirectory, type GitSource } from '../git.js';
import type { EditFiles } from '../source-archive.js';
import { downloadCatalogFile } from '../static-catalog.js';

/** The files of one entry's source. */
export interface EntrySource {
  /** Returns a string that changes when the files change. */
  resolveRevision: (editFiles: EditFiles, options: FetchOptions) => Promise<string>;
  fetchBundle: (editFiles: EditFiles, options: FetchOptions) => Promise<{ bytes: Uint8Array; revision: string }>;
}

/** A marketplace's file, and the files beside it. */
export interface MarketplaceLocation {
  /** The normalised location, which is stored. */
  location: string;
  bytes: Uint8Array;
  /** The URL of the marketplace's directory, repository or file. It limits where an entry may point. */
  url: string;
  /** Absent for a marketplace that is only a file. */
  openRelativeSource?: (path: string) => EntrySource;
}

/** For a source without revisions: the checksum of its bundle is used. */
export function createHashedSource(
  fetchBytes: (editFiles: EditFiles, options: FetchOptions) => Promise<Uint8Array>,
): EntrySource {
  const fetchBundle: EntrySource['fetchBundle'] = async (editFiles, options) => {
    const bytes = await fetchBytes(editFiles, options);
    return { bytes, revision: hash('sha256', bytes) };
  };
  return {
    fetchBundle,
    resolveRevision: async (editFiles, options) => (await fetchBundle(editFiles, options)).revision,
  };
}

function createMissingFileError(location: string): HostError {
  return new HostError(
    'source-failed',
    `${withoutCredentials(location)} is not a Claude Code marketplace: it has no ${MARKETPLACE_FILE}. If it is one plugin, install it directly.`,
  );
}

export async function openGitMarketplace(
  location: string,
  { url, ref, path }: GitSource,
  options: FetchOptions,
): Promise<MarketplaceLocation> {
  const root = normalizeSubdirectory(path);
  return withScratchRepository(url, options, async (git) => {
    const commit = await fetchCommit(git, url, ref);
    const entries = await listTreeEntries(git, commit);
    const file = entries.get(posix.join(root, MARKETPLACE_FILE));
    if (!file) throw createMissingFileError(location);
    const openRelativeSource = (relativePath: string): EntrySource => {
      const subdirectory = posix.join(root, relativePath);
      // The id of the plugin's own tree, so that a commit to another plugin is not an update.
      const revision = entries.get(subdirectory)?.objectId ?? commit;
      return {
        resolveRevision: () => Promise.resolve(revision),
        async fetchBundle(editFiles, fetchOptions) {
          const { bytes } = await fetchGit({ url, ref: commit, path: subdirectory }, fetchOptions, editFiles);
          return { bytes, revision };
        },
      };
    };
    return { location, url, bytes: Buffer.from(await git(['cat-file', 'blob', file.objectId])), openRelativeSource };
  });
}

export async function openRemoteMarketplace(location: string, options: FetchOptions): Promise<MarketplaceLocation> {
  const url = parseDownloadUrl(location);
  const response = await downloadCatalogFile(url, options);
  return { location: url.href, url: response.url.href, bytes: response.bytes };
}

/** Packs a copy of the directory, in which each link within the marketplace is replaced with its target. */
function packLocalPlugin(root: string, path: string, editFiles: EditFiles): Promise<Uint8Array> {
  const source = join(root, path);
  if (!existsSync(source)) throw new HostError('not-found', `${root} has no directory "${path}".`);
  const isCopied = (file: string): boolean => {
    if (!existsSync(file) || /[\\/]\.git$/.test(file)) return false;
    if (containsPath(root, resolveRealPath(file))) return true;
    throw new HostError('invalid-bundle', `${file} is a link out of the marketplace. Copy its target in.`);
  };
  return withScratchDirectory((scratchDirectory) => {
    const directory = join(scratchDirectory, 'plugin');
    cpSync(source, directory, { recursive: true, dereference: true, filter: isCopied });
    const manifestPath = join(directory, CLAUDE_MANIFEST);
    const manifests = existsSync(manifestPath) ? [readBundleFile(manifestPath)] : [];
    for (const { data } of editFiles(manifests.map((data) => ({ path: CLAUDE_MANIFEST, data, executable: false })))) {
      mkdirSync(dirname(manifestPath), { recursive: true });
      writeFileSync(manifestPath, data);
    }
    return packSelfContained(directory, source);
  });
}

export function openLocalMarketplace(inputPath: string): MarketplaceLocation {
  const location = toAbsolutePath(inputPath).replace(/[\\/]\.claude-plugin[\\/]marketplace\.json$/, '');
  const file = join(location, MARKETPLACE_FILE);
  if (!existsSync(file)) throw createMissingFileError(location);
  const root = resolveRealPath(location);
  return {
    location,
    url: 'file:',
    bytes: readBundleFile(file),
    openRelativeSource: (path) => createHashedSource((editFiles) => packLocalPlugin(root, path, editFiles)),
  };
}
