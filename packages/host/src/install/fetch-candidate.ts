import { existsSync } from 'node:fs';
import { formatSuggestion, HOST_VERSION } from '@dev3d/core/internal';
import { isCompatibleEntry } from '@dev3d/validator/internal';
import { HostError } from '../api/errors.js';
import { createOptionError } from '../api/option-problem.js';
import type { Candidate } from './sources/fetchers.js';
import { readDocument } from '../store/collections.js';
import { INSTALLS } from '../store/installs.js';
import { findCatalog, fetchCatalogs, readStoredCatalogs } from './catalogs.js';
import type { CatalogSource, Installable, InstallSource, PreviewOptions } from '../api/installer.js';
import { isSameSource } from '../store/origins.js';
import type { HostStore } from '../api/store.js';
import type { Log } from '@dev3d/guest/protocol/log';
import { createMissingCatalogError } from './problem-error.js';

interface Dependencies {
  store: HostStore;
  log: Log;
}

/** Returns the catalogs to search: the one in `options.catalog`, else the installed plugin's own, else all of them. */
async function selectCatalogs(store: HostStore, id: string, { catalog }: PreviewOptions): Promise<CatalogSource[]> {
  const storedCatalogs = await readStoredCatalogs(store);
  if (catalog !== undefined) return [findCatalog(storedCatalogs, catalog)];
  const origin = (await readDocument(store, INSTALLS, id)).current?.origin;
  const originCatalogs = storedCatalogs.filter(
    ({ url }) => origin && isSameSource(origin, { kind: 'catalog', location: url }),
  );
  return originCatalogs.length > 0 ? originCatalogs : storedCatalogs;
}

async function fetchFromCatalog(
  { store, log }: Dependencies,
  id: string,
  range: string | undefined,
  options: PreviewOptions,
): Promise<Candidate> {
  const { chooseEntry, fetchNpm } = await import('./sources/fetchers.js');
  const sources = await selectCatalogs(store, id, options);
  const sourceHint = existsSync(id)
    ? `For the directory or file of that name, write ./${id}`
    : `For an npm package, write npm:${id}`;
  if (sources.length === 0) throw createMissingCatalogError(`There is no catalog to look for "${id}" in.`, sourceHint);
  const { catalogs, warnings } = await fetchCatalogs(sources, options);
  const [catalog, ...conflictingCatalogs] = catalogs.filter(({ versions }) => versions.has(id));
  if (!catalog) {
    const ids = catalogs.flatMap(({ versions }) => [...versions.keys()]);
    const qualifiedId = ids.find((each) => each.endsWith(`.${id}`));
    const suggestion =
      qualifiedId === undefined || existsSync(id) ? formatSuggestion(id, ids) : ` Did you mean "${qualifiedId}"?`;
    throw new HostError(
      'not-found',
      [`No catalog lists "${id}".${suggestion || ` ${sourceHint}`}`, ...warnings].join('\n'),
    );
  }
  if (conflictingCatalogs.length > 0) {
    const names = [catalog, ...conflictingCatalogs].map(({ name }) => `"${name}"`).join(' and ');
    throw createOptionError(
      'invalid-source',
      `${id} is listed by ${names}, and may not be the same plugin. Select one catalog.`,
      'catalog',
    );
  }
  const unreachable = sources.filter((source) => !catalogs.some(({ name }) => name === source.name));
  if (unreachable.length > 0) {
    const names = unreachable.map(({ name }) => `"${name}"`).join(' and ');
    const message = `${id} is listed by "${catalog.name}", but ${names} could not be read and may list another plugin with that id. Try again, or select one catalog.`;
    throw createOptionError('source-failed', [message, ...warnings].join('\n'), 'catalog');
  }
  for (const warning of warnings) log('warn', warning);
  const entries = catalog.versions.get(id) ?? [];
  if (entries[0]?.npmPackage !== undefined) return fetchNpm(entries[0].npmPackage, range, options);
  const entry = chooseEntry(entries, range);
  if (entry) return catalog.fetchEntry(entry, options);
  const listedVersions = entries
    .slice(0, 20)
    .map(({ manifest }) => manifest.version + (isCompatibleEntry(manifest) ? '' : ' (for another dev3d)'));
  const missingVersion = range === undefined ? 'no release' : `no version "${range}"`;
  throw new HostError(
    'not-found',
    `${catalog.name} has ${missingVersion} of ${id} for dev3d ${HOST_VERSION}. It lists ${listedVersions.join(', ')}. Name one as ${id}@<version>.`,
  );
}

async function fetchSource(
  dependencies: Dependencies,
  source: Uint8Array | InstallSource,
  options: PreviewOptions,
): Promise<Candidate> {
  if (source instanceof Uint8Array) return { bytes: source, origin: { kind: 'local', location: '' } };
  const sources = await import('./sources/fetchers.js');
  switch (source.kind) {
    case 'path':
      return sources.fetchPath(source.path);
    case 'url':
      return sources.fetchUrl(source.url, options.sha256 ?? source.sha256, options);
    case 'catalog':
      return fetchFromCatalog(dependencies, source.id, source.range, options);
    case 'npm':
      return sources.fetchNpm(source.name, source.range, options);
    case 'git':
      return sources.fetchGit(source, options);
    default:
      throw new HostError(
        'invalid-source',
        "The source must be a bundle's bytes, a string, or an object with a known kind.",
      );
  }
}

/** Records the range that later upgrades stay within. */
export function withRange(candidate: Candidate, range: string | undefined): Candidate {
  return range === undefined || range === 'latest'
    ? candidate
    : { ...candidate, origin: { ...candidate.origin, range } };
}

export async function fetchCandidate(
  dependencies: Dependencies,
  input: Installable,
  options: PreviewOptions,
): Promise<Candidate> {
  const source = typeof input === 'string' ? (await import('./sources/fetchers.js')).parseSource(input) : input;
  // Claude Code addresses a plugin as `<plugin>@<marketplace>`.
  if (!(source instanceof Uint8Array) && source.kind === 'catalog' && /^[a-z]/i.test(source.range ?? '')) {
    const catalog = (await readStoredCatalogs(dependencies.store)).find(({ name }) => name === source.range)?.name;
    if (catalog !== undefined)
      return fetchCandidate(dependencies, { kind: 'catalog', id: source.id }, { ...options, catalog });
  }
  const candidate = await fetchSource(dependencies, source, options);
  const { sha256 = candidate.expected?.sha256 } = options;
  const range = source instanceof Uint8Array || !('range' in source) ? undefined : source.range;
  const { compileOversizedZip } = await import('./sources/fetchers.js');
  return compileOversizedZip({ ...withRange(candidate, range), expected: { ...candidate.expected, sha256 } });
}
