import { hash } from 'node:crypto';
import { isLoopbackHostname } from '@dev3d/utils/loopback';
import type { MarketplaceEntry, MarketplaceSource } from '@dev3d/validator/internal';
import { HostError } from '../../../api/errors.js';
import { withoutCredentials } from '../../../store/origins.js';
import { getMaxBundleBytes } from '../candidate.js';
import { withDependencies } from '../dependencies.js';
import { download, parseDownloadUrl } from '../download.js';
import { resolveGitRevision } from '../git-refs.js';
import { fetchGit } from '../git.js';
import { fetchNpm, resolveNpmRelease } from '../npm.js';
import { normalizeGitUrl } from '../parse-git-source.js';
import { extractPluginArchive, findWrappingDirectory } from '../source-archive.js';
import { createHashedSource, type EntrySource, type MarketplaceLocation } from './location.js';

type SourceOfKind<Kind> = Extract<MarketplaceSource, { kind: Kind }>;

/** An archive with only one of these at its top level has no wrapping directory. */
const COMPONENT_DIRECTORIES = ['.claude-plugin', 'skills', 'commands', 'agents', 'hooks'];

/** Returns 2 for a `file:` URL, 1 for a loopback host, and 0 for a remote one. `url` may be `user@host:path`. */
function getLocalityLevel(url: string): number {
  if (/^file:/i.test(url)) return 2;
  const hostname = URL.parse(
    url.replace(/^ssh:\/\/|^(?=[\w.-]+@)/, 'https://').replace(/(@[\w.-]+):/, '$1/'),
  )?.hostname;
  return hostname !== undefined && isLoopbackHostname(hostname) ? 1 : 0;
}

/** A remote marketplace must not make the host read its own disk or call its own services. */
function checkEntryUrl(url: string, marketplace: MarketplaceLocation): string {
  if (getLocalityLevel(url) <= getLocalityLevel(marketplace.url)) return url;
  throw new HostError(
    'invalid-source',
    `${withoutCredentials(url)} is on this machine, where the marketplace ${withoutCredentials(marketplace.location)} may not point.`,
  );
}

function openGitSource(
  { url: inputUrl, ref, path }: SourceOfKind<'git'>,
  marketplace: MarketplaceLocation,
): EntrySource {
  const url = checkEntryUrl(normalizeGitUrl(inputUrl), marketplace);
  return {
    resolveRevision: async (_editFiles, options) => (await resolveGitRevision(url, ref, options)) ?? ref ?? '',
    async fetchBundle(editFiles, options) {
      const { bytes, origin } = await fetchGit({ url, ref, path }, options, editFiles);
      return { bytes, revision: origin.revision ?? '' };
    },
  };
}

function openNpmSource(source: SourceOfKind<'npm'>, marketplace: MarketplaceLocation): EntrySource {
  const { name, range } = source;
  const registry = source.registry && checkEntryUrl(parseDownloadUrl(source.registry).href, marketplace);
  return {
    resolveRevision: async (_editFiles, options) =>
      (await resolveNpmRelease(name, range, { ...options, registry })).version,
    async fetchBundle(editFiles, options) {
      const { bytes, origin } = await fetchNpm(name, range, { ...options, registry }, editFiles);
      return { bytes, revision: origin.revision ?? '' };
    },
  };
}

function findPluginRoot(paths: string[]): string {
  const wrapper = findWrappingDirectory(paths);
  return COMPONENT_DIRECTORIES.includes(wrapper) ? '' : wrapper;
}

function openArchiveSource({ url, sha256 }: SourceOfKind<'archive'>, marketplace: MarketplaceLocation): EntrySource {
  const archiveUrl = parseDownloadUrl(url);
  const sourceName = withoutCredentials(checkEntryUrl(archiveUrl.href, marketplace));
  return createHashedSource(async (editFiles, options) => {
    const { bytes } = await download(archiveUrl, { ...options, maxBytes: getMaxBundleBytes() });
    const actualSha256 = hash('sha256', bytes);
    if (sha256 !== undefined && sha256.toLowerCase() !== actualSha256)
      throw new HostError(
        'invalid-bundle',
        `${sourceName} was rejected: its sha256 is ${actualSha256}, but the marketplace lists ${sha256}.`,
      );
    const layout = { sourceName, findRoot: findPluginRoot, directoryPath: 'plugin', editFiles };
    return withDependencies(await extractPluginArchive(bytes, layout), sourceName, options);
  });
}

export function openEntrySource({ name, source }: MarketplaceEntry, marketplace: MarketplaceLocation): EntrySource {
  if (source.kind === 'git') return openGitSource(source, marketplace);
  if (source.kind === 'npm') return openNpmSource(source, marketplace);
  if (source.kind === 'archive') return openArchiveSource(source, marketplace);
  if (marketplace.openRelativeSource) return marketplace.openRelativeSource(source.path);
  throw new HostError(
    'invalid-source',
    `${name} is a directory of its marketplace, which was added as a single file. Add the marketplace's git repository instead.`,
  );
}
