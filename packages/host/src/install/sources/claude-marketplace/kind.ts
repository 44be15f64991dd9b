import { existsSync } from 'node:fs';
import { API_VERSION, type CatalogEntry } from '@dev3d/core';
import { createEmptyContributions } from '@dev3d/core/internal';
import { computeDigest } from '@dev3d/utils/file-names';
import { isRecord } from '@dev3d/utils/type-guards';
import { formatDiagnostic, readJson } from '@dev3d/validator';
import {
  CLAUDE_MANIFEST,
  mergeMarketplaceEntry,
  readMarketplace,
  type MarketplaceEntry,
} from '@dev3d/validator/internal';
import { HostError } from '../../../api/errors.js';
import type { FetchOptions } from '../../../api/installer.js';
import { withoutCredentials } from '../../../store/origins.js';
import type { CatalogKind, CatalogListing } from '../catalog-kind.js';
import { SIGNATURE_FILE } from '../directory.js';
import { parseGitSource } from '../parse-git-source.js';
import type { EditFiles } from '../source-archive.js';
import { openEntrySource } from './entry-source.js';
import {
  openGitMarketplace,
  openLocalMarketplace,
  openRemoteMarketplace,
  type MarketplaceLocation,
} from './location.js';

const MARKETPLACE_FILE_URL = /^https?:\/\/[^?#]*\/marketplace\.json(?:[?#]|$)/;

const isLocalPath = (location: string): boolean => /^(?:[.~/]|[A-Za-z]:[\\/])/.test(location) || existsSync(location);

/** A marketplace lists one release of each plugin, whose version and permissions are unknown until it is fetched. */
function toCatalogEntry({ name, description, tags, source }: MarketplaceEntry): CatalogEntry {
  const identity = { id: name, name, version: 'latest', description, apiVersion: API_VERSION };
  const sourceLocation = source.kind === 'npm' ? `npm:${source.name}` : 'url' in source ? source.url : source.path;
  return {
    manifest: { ...identity, permissions: [], settings: [], contributes: createEmptyContributions() },
    downloadUrl: withoutCredentials(sourceLocation),
    sha256: '',
    tags,
  };
}

/** Returns a function that merges the fields of `entry` into the plugin's manifest, which need not exist. */
function createManifestEditor({ name, fields }: MarketplaceEntry): EditFiles {
  const createRejection = (cause: string) => new HostError('invalid-bundle', `${name} was rejected: ${cause}`);
  return (files) => {
    const manifestFile = files.find(({ path }) => path === CLAUDE_MANIFEST);
    const { value, diagnostics } = readJson(manifestFile?.data ?? Buffer.from('{}'), CLAUDE_MANIFEST);
    if (diagnostics[0]) throw createRejection(formatDiagnostic(diagnostics[0]));
    if (!isRecord(value)) throw createRejection(`its ${CLAUDE_MANIFEST} is not an object.`);
    const result = mergeMarketplaceEntry(value, fields);
    if ('conflictingField' in result)
      throw createRejection(
        `its marketplace entry has "strict": false, so its ${CLAUDE_MANIFEST} must not declare "${result.conflictingField}".`,
      );
    // A signed bundle stays unmodified, so that its signature remains valid.
    if (files.some(({ path }) => path === SIGNATURE_FILE)) return files;
    const data = Buffer.from(JSON.stringify(result.merged, null, 2));
    return [...files.filter((file) => file !== manifestFile), { path: CLAUDE_MANIFEST, data, executable: false }];
  };
}

async function openMarketplace(location: string, options: FetchOptions): Promise<MarketplaceLocation> {
  const gitSource = parseGitSource(location);
  if (gitSource) return openGitMarketplace(location, gitSource, options);
  return MARKETPLACE_FILE_URL.test(location)
    ? openRemoteMarketplace(location, options)
    : openLocalMarketplace(location);
}

async function fetchListing(location: string, options: FetchOptions): Promise<CatalogListing> {
  const marketplace = await openMarketplace(location, options);
  const result = readMarketplace(marketplace.bytes, withoutCredentials(marketplace.location));
  if ('problem' in result) throw new HostError('source-failed', result.problem);
  const entriesById = new Map(result.entries.map((entry) => [entry.name, entry]));
  const openEntry = ({ manifest: { id } }: CatalogEntry) => {
    const entry = entriesById.get(id);
    if (!entry) throw new HostError('not-found', `${result.name} does not list ${id}.`);
    // The entry is part of the plugin's manifest, so a change to it is an update too.
    const toRevision = (sourceRevision: string): string =>
      computeDigest(JSON.stringify([sourceRevision, entry.fields])).slice(0, 12);
    return { source: openEntrySource(entry, marketplace), editFiles: createManifestEditor(entry), toRevision };
  };
  return {
    version: 1,
    name: result.name,
    url: marketplace.location,
    plugins: result.entries.map(toCatalogEntry),
    warnings: result.warnings,
    async fetchEntry(catalogEntry, fetchOptions) {
      const { source, editFiles, toRevision } = openEntry(catalogEntry);
      const { bytes, revision } = await source.fetchBundle(editFiles, fetchOptions);
      const origin = { kind: 'catalog', location: marketplace.location, revision: toRevision(revision) } as const;
      return { bytes, origin, expected: { id: catalogEntry.manifest.id } };
    },
    async findUpdate(catalogEntry, installed, fetchOptions) {
      const { source, editFiles, toRevision } = openEntry(catalogEntry);
      const revision = toRevision(await source.resolveRevision(editFiles, fetchOptions));
      return revision === installed.origin.revision ? undefined : revision;
    },
  };
}

/** A Claude Code marketplace: a git repository, a directory, or the URL of its `marketplace.json`. */
export const claudeMarketplaceKind: CatalogKind = {
  matches: (location) =>
    parseGitSource(location) !== undefined || MARKETPLACE_FILE_URL.test(location) || isLocalPath(location),
  fetchListing,
};
