import { formatCommand } from '@dev3d/core/internal';
import { compareVersions } from '@dev3d/validator/internal';
import { HostError } from '../api/errors.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import { runWithConcurrency } from '@dev3d/utils/queues';
import type { Candidate, FetchedCatalog } from './sources/fetchers.js';
import { readDocument, updateDocument } from '../store/collections.js';
import { INSTALLS, type InstalledVersion } from '../store/installs.js';
import { readStoredCatalogs } from './catalogs.js';
import type { FetchOptions, UpdateCheck, UpgradeOptions } from '../api/installer.js';
import { withRange } from './fetch-candidate.js';
import { describeOrigin, isSameSource, redactOrigin } from '../store/origins.js';
import { rejectBundled } from './review.js';
import type { HostStore } from '../api/store.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
  readOnly: boolean;
}

interface Update {
  available: string;
  fetch: () => Promise<Candidate>;
}

const CHECK_CONCURRENCY = { maxConcurrency: 4, slowTaskMs: 5_000 };

const hasVersionedOrigin = ({ origin }: InstalledVersion): boolean => origin.kind !== 'local' && origin.kind !== 'url';

/** Returns a function that queries a plugin's origin for a newer version within `range`. Each catalog is fetched once. */
async function createUpdateFinder(store: HostStore, options: FetchOptions) {
  const sources = await import('./sources/fetchers.js');
  const storedCatalogs = await readStoredCatalogs(store);
  const catalogsByUrl = new Map<string, Promise<FetchedCatalog>>();

  return async (id: string, installed: InstalledVersion, range: string | undefined): Promise<Update | undefined> => {
    const { version, origin } = installed;
    const { kind, location, ref, revision = '' } = origin;
    if (kind === 'git') {
      const commit = (await sources.resolveGitRevision(location, ref, options)) ?? revision;
      if (commit === revision) return undefined;
      return {
        available: commit.slice(0, 12),
        fetch: () => sources.fetchGit({ url: location, ref, path: origin.path }, options),
      };
    }
    if (kind === 'npm') {
      const { version: available } = await sources.resolveNpmRelease(location, range, options);
      if (compareVersions(available, revision) <= 0) return undefined;
      return { available, fetch: () => sources.fetchNpm(location, available, options) };
    }
    const url = storedCatalogs.find((each) => isSameSource(origin, { kind, location: each.url }))?.url;
    if (url === undefined)
      throw new HostError(
        'not-found',
        `${id} came from ${describeOrigin(origin)}, which is no longer a source. Add it again.`,
      );
    const catalog = await catalogsByUrl.getOrInsertComputed(url, () => sources.fetchCatalog(url, options));
    const entries = catalog.versions.get(id);
    if (!entries) throw new HostError('not-found', `${describeOrigin(origin)} no longer lists ${id}.`);
    const [firstEntry] = entries;
    if (catalog.findUpdate && firstEntry) {
      const available = await catalog.findUpdate(firstEntry, installed, options);
      return available === undefined ? undefined : { available, fetch: () => catalog.fetchEntry(firstEntry, options) };
    }
    const newer = entries.filter(({ manifest }) => compareVersions(manifest.version, version) > 0);
    // A range from a pre-release also allows the later pre-releases of that version.
    const entry = sources.chooseEntry(newer, range) ?? sources.chooseEntry(newer, range ?? `>${version}`);
    return entry && { available: entry.manifest.version, fetch: () => catalog.fetchEntry(entry, options) };
  };
}

export async function fetchUpgrade(
  { plugins, store }: Dependencies,
  name: string,
  options: UpgradeOptions,
): Promise<Candidate | undefined> {
  const { id, definition } = plugins.find(name);
  rejectBundled(id, plugins, 'Replace that directory to upgrade it.');
  const { current } = await readDocument(store, INSTALLS, id);
  if (!current || !hasVersionedOrigin(current)) {
    const cause = current
      ? `came from ${describeOrigin(current.origin)}, which lists no versions`
      : 'was not installed';
    throw new HostError('not-installed', `${id} ${cause}. Pass the newer bundle to: ${formatCommand('install')}`);
  }
  const findUpdate = await createUpdateFinder(store, options);
  const range = options.latest ? undefined : current.origin.range;
  const update = await findUpdate(id, current, range);
  if (!update) return undefined;
  const { fetchServerUpgrade } = await import('./sources/fetchers.js');
  const { format, directory } = definition.report;
  // The package of an added server is not a plugin, so it is bundled with the installed definition.
  const isNpmServer = format === 'mcp-server' && current.origin.kind === 'npm';
  const candidate = await (isNpmServer ? fetchServerUpgrade(directory, update.available, options) : update.fetch());
  return { ...withRange(candidate, range), expected: { ...candidate.expected, id } };
}

/** Sets `update` on the plugin's record: directly in this host, and through the store for other hosts. */
async function saveAvailableUpdate(
  { lifecycle, plugins, store, readOnly }: Dependencies,
  id: string,
  { folder: versionDirectory }: InstalledVersion,
  update?: string,
): Promise<void> {
  const slot = plugins.all.find((plugin) => plugin.id === id)?.location.slot;
  if (slot === undefined) return;
  // Under the slot's lock, or the store watcher could restore the value that it read earlier.
  await lifecycle.runExclusive(slot, async () => {
    const install = plugins.get(slot)?.location.install;
    if (install?.version.folder !== versionDirectory || install.update === update) return;
    install.update = update;
    if (readOnly) return;
    await updateDocument(
      store,
      INSTALLS,
      id,
      (stored) => stored.current && (stored.current.folder === versionDirectory ? { ...stored, update } : stored),
    );
  });
}

export async function checkForUpdates(dependencies: Dependencies, options: FetchOptions): Promise<UpdateCheck> {
  const { plugins, store } = dependencies;
  const findUpdate = await createUpdateFinder(store, options);
  const check: UpdateCheck = { updates: [], outOfRange: [], failures: [] };
  await runWithConcurrency(plugins.all, CHECK_CONCURRENCY, async ({ id, location }) => {
    const installed = location.install?.version;
    if (!installed || !hasVersionedOrigin(installed)) return;
    try {
      const { version, origin } = installed;
      const { range } = origin;
      const available = (await findUpdate(id, installed, range))?.available;
      if (available !== undefined) check.updates.push({ id, version, available, origin: redactOrigin(origin) });
      await saveAvailableUpdate(dependencies, id, installed, available);
      if (range === undefined) return;
      const latest = (await findUpdate(id, installed, undefined))?.available;
      if (latest !== undefined && (available === undefined || compareVersions(latest, available) > 0))
        check.outOfRange.push({ id, version, range, latest });
    } catch (error) {
      check.failures.push({ id, error: getErrorMessage(error) });
    }
  });
  options.signal?.throwIfAborted();
  for (const list of [check.updates, check.outOfRange, check.failures])
    list.sort((left, right) => (left.id < right.id ? -1 : 1));
  return check;
}
