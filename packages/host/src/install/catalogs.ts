import type { CatalogEntry } from '@dev3d/core';
import { HostError } from '../api/errors.js';
import { createOptionError } from '../api/option-problem.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { FetchedCatalog } from './sources/fetchers.js';
import { changeInstallerSettings, readInstallerSettings } from '../store/installer.js';
import type { HostStore } from '../api/store.js';
import type { CatalogSource, FetchOptions, PluginInstaller, SearchResult } from '../api/installer.js';
import { withoutCredentials } from '../store/origins.js';
import { createMissingCatalogError } from './problem-error.js';

const redactCatalog = ({ name, url }: CatalogSource): CatalogSource => ({ name, url: withoutCredentials(url) });

export async function readStoredCatalogs(store: HostStore): Promise<CatalogSource[]> {
  return (await readInstallerSettings(store)).catalogs ?? [];
}

export const listCatalogs = async (store: HostStore): Promise<CatalogSource[]> =>
  (await readStoredCatalogs(store)).map(redactCatalog);

export function findCatalog(catalogs: CatalogSource[], name: string): CatalogSource {
  const found = catalogs.find((catalog) => [catalog.name, catalog.url, redactCatalog(catalog).url].includes(name));
  if (found) return found;
  throw new HostError(
    'not-found',
    `There is no source "${name}". There are: ${catalogs.map((each) => each.name).join(', ') || 'none'}.`,
  );
}

export async function addCatalog(
  store: HostStore,
  catalogUrl: string,
  options: FetchOptions & { name?: string },
): ReturnType<PluginInstaller['addCatalog']> {
  const { fetchCatalog } = await import('./sources/fetchers.js');
  const { url, name: declaredName, plugins, warnings } = await fetchCatalog(catalogUrl.trim(), options);
  const added = { name: options.name ?? declaredName, url };
  const hasSameUrl = (catalog: CatalogSource): boolean => redactCatalog(catalog).url === redactCatalog(added).url;
  await changeInstallerSettings(store, ({ catalogs = [] }) => {
    const conflictingCatalog = catalogs.find((catalog) => catalog.name === added.name && !hasSameUrl(catalog));
    if (conflictingCatalog)
      throw createOptionError(
        'invalid-source',
        `"${added.name}" already names ${redactCatalog(conflictingCatalog).url}. Choose another name.`,
        'name',
      );
    return {
      catalogs: catalogs.some(hasSameUrl)
        ? catalogs.map((each) => (hasSameUrl(each) ? added : each))
        : [...catalogs, added],
    };
  });
  return { ...redactCatalog(added), entries: plugins.length, warnings };
}

export async function removeCatalog(store: HostStore, name: string): Promise<CatalogSource> {
  const removed = findCatalog(await readStoredCatalogs(store), name);
  await changeInstallerSettings(store, ({ catalogs = [] }) => ({
    catalogs: catalogs.filter(({ url }) => url !== removed.url),
  }));
  return redactCatalog(removed);
}

/** Fetches catalogs concurrently, and names each as the operator configured it. A failed fetch becomes a warning. */
export async function fetchCatalogs(
  sources: CatalogSource[],
  options: FetchOptions,
): Promise<{ catalogs: FetchedCatalog[]; warnings: string[] }> {
  if (sources.length === 0) throw createMissingCatalogError('There is no catalog to look in.');
  const { fetchCatalog } = await import('./sources/fetchers.js');
  const results = await Promise.all(
    sources.map(({ name, url }) =>
      fetchCatalog(url, options).then(
        (catalog) => ({ name, catalog: { ...catalog, name }, warnings: catalog.warnings }),
        (error: unknown) => ({ name, catalog: undefined, warnings: [getErrorMessage(error)] }),
      ),
    ),
  );
  options.signal?.throwIfAborted();
  const warnings = results.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`));
  const catalogs = results.flatMap(({ catalog }) => catalog ?? []);
  if (catalogs.length === 0) throw new HostError('source-failed', warnings.join('\n'));
  return { catalogs, warnings };
}

/** Returns 0 if a word matches no field. An exact id scores highest, then a match in id or name, tags, and description. */
function scoreEntry({ manifest: { id, name, description }, tags = [] }: CatalogEntry, words: string[]): number {
  const fields = [description, tags.join(' '), `${id} ${name}`].map((text) => text.toLowerCase());
  const scores = words.map((word) => (word === id ? 9 : fields.findLastIndex((text) => text.includes(word)) + 1));
  return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 1);
}

export async function searchCatalogs(store: HostStore, query: string, options: FetchOptions): Promise<SearchResult> {
  const { chooseEntry } = await import('./sources/fetchers.js');
  const { catalogs, warnings } = await fetchCatalogs(await readStoredCatalogs(store), options);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const hits = catalogs.flatMap(({ name, versions }) =>
    [...versions.values()].flatMap((entries) => {
      const entry = entries.some((each) => scoreEntry(each, words) > 0) ? chooseEntry(entries) : undefined;
      const score = entry ? scoreEntry(entry, words) : 0;
      return entry && score > 0 ? { score, plugin: { ...entry, catalog: name } } : [];
    }),
  );
  return { plugins: hits.sort((left, right) => right.score - left.score).map(({ plugin }) => plugin), warnings };
}
