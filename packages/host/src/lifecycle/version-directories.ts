import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { evictValidators } from '../schema/validator-cache.js';
import { getBuildsDirectory } from '../discovery/builds.js';
import { ensureInstalledFiles } from '../discovery/installed-files.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import { createQueue } from '@dev3d/utils/queues';
import { deleteUnusedBundles } from '../store/bundles.js';
import { readDocument } from '../store/collections.js';
import { changeInstallerSettings, readInstallerSettings } from '../store/installer.js';
import { INSTALLS, VERSIONS_DIRECTORY, listInstalledVersions } from '../store/installs.js';
import { DirectoryLease, listLeasedDirectories } from './directory-leases.js';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import type { Log } from '@dev3d/guest/protocol/log';
import type { PluginIndex } from '../discovery/plugin-index.js';
import type { PluginLocation } from '../discovery/plugin-locations.js';
import type { PluginSet } from '../registry/plugin-set.js';

const createRandomName = (): string => randomBytes(6).toString('hex');

/** Each store has a subdirectory of its own (`owner`), so that a host prunes no version that another store references. */
async function ensureStoreDirectoryName(store: HostStore): Promise<string | undefined> {
  const { owner } = await readInstallerSettings(store);
  if (owner !== undefined) return owner;
  const settings = await changeInstallerSettings(store, (latest) => ({ owner: latest.owner ?? createRandomName() }));
  return settings.owner;
}

interface Dependencies {
  plugins: PluginSet;
  store: HostStore;
  index: PluginIndex;
  paths: HostPaths;
  readOnly: boolean;
  storeInstalledFiles: () => Promise<{ id: string; error: string }[]>;
  log: Log;
}

/**
 * The directories that installs write, as paths relative to the install directory. One is kept while the store references
 * it or a host has leased it, so the files of a killed installer are pruned as unused.
 */
export class VersionDirectories {
  readonly #leaseDirectory: string;
  readonly #stagedPaths = new Set<string>();
  readonly #runExclusive = createQueue();
  #lease: DirectoryLease | undefined;
  #leasedPaths: string[] = [];
  #isClosed = false;

  constructor(private readonly dependencies: Dependencies) {
    this.#leaseDirectory = join(dependencies.paths.installDir, VERSIONS_DIRECTORY, 'leases');
  }

  /** Passes `work` the path of a new directory, which is deleted afterwards unless the store references it. */
  async stage<Result>(work: (relativePath: string) => Promise<Result>): Promise<Result> {
    const { store, paths } = this.dependencies;
    const relativePath = [VERSIONS_DIRECTORY, await ensureStoreDirectoryName(store), createRandomName()].join('/');
    this.#stagedPaths.add(relativePath);
    try {
      // Created here because the lease would create it as private, and an image may run as another user than its builder.
      mkdirSync(join(paths.installDir, VERSIONS_DIRECTORY), { recursive: true });
      await this.#runExclusive(() => this.#updateLease());
      return await work(relativePath);
    } finally {
      this.#stagedPaths.delete(relativePath);
      await this.updateDirectoryLeaseAndPrune({ prune: true });
    }
  }

  /** Stores the files of versions that are only on disk. Returns false if `locations` has none, and so is still current. */
  async storeMissingBundles(locations: PluginLocation[]): Promise<boolean> {
    const { store, readOnly, storeInstalledFiles, log } = this.dependencies;
    if (readOnly || !locations.some(({ install }) => install && !install.version.archive)) return false;
    // The store of a read-only image cannot take them, and no other disk needs them.
    const level = store.isShared ? 'warn' : 'debug';
    for (const { id, error } of await storeInstalledFiles()) log(level, `the files of ${id} were not stored: ${error}`);
    return true;
  }

  /** A plugin that was loaded from its recorded start has no files on this disk until it starts. */
  async restoreIfAbsent(location: PluginLocation): Promise<void> {
    if (!existsSync(location.directory)) await ensureInstalledFiles(location, this.dependencies);
  }

  /** Updates the lease, and prunes if a directory was released. A read-only host does neither. */
  async updateDirectoryLeaseAndPrune({ prune = false } = {}): Promise<void> {
    if (this.dependencies.readOnly) return;
    await this.#runExclusive(async () => {
      const previouslyLeased = this.#leasedPaths;
      await this.#updateLease().catch((error: unknown) => this.#logError('debug', 'no lease was written', error));
      const leased = new Set(this.#leasedPaths);
      const logFailure = (error: unknown): void => this.#logError('warn', 'old versions were not pruned', error);
      if (prune || previouslyLeased.some((relativePath) => !leased.has(relativePath)))
        await this.#prune().catch(logFailure);
      if (prune) await deleteUnusedBundles(this.dependencies.store, this.#listServedChecksums()).catch(logFailure);
    });
  }

  isLeased(relativePath: string): boolean {
    return listLeasedDirectories(this.#leaseDirectory).has(relativePath);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#runExclusive(() => this.#updateLease()).catch((error: unknown) =>
      this.#logError('debug', 'the lease was not released', error),
    );
  }

  #listServedChecksums(): Set<string> {
    return new Set(
      this.dependencies.plugins.all.flatMap(({ location }) => location.install?.version.archive?.sha256 ?? []),
    );
  }

  #logError(level: 'debug' | 'warn', summary: string, error: unknown): void {
    this.dependencies.log(level, `${summary}: ${getErrorMessage(error)}`);
  }

  async #updateLease(): Promise<void> {
    const { plugins } = this.dependencies;
    const served = [...plugins.all, ...plugins.listStartingOrStopping()].flatMap(
      ({ location }) => location.install?.version.folder ?? [],
    );
    const relativePaths = this.#isClosed ? [] : [...new Set([...served, ...this.#stagedPaths])].sort();
    if (relativePaths.join() === this.#leasedPaths.join()) return;
    await (this.#lease ??= new DirectoryLease(this.#leaseDirectory)).update(relativePaths);
    this.#leasedPaths = relativePaths;
  }

  /** An installer leases, writes, stores and releases. Reading directories, leases, then the store never finds its directory unused. */
  async #prune(): Promise<void> {
    const { store, paths } = this.dependencies;
    const { owner } = await readInstallerSettings(store);
    const parent = `${VERSIONS_DIRECTORY}/${owner ?? ''}`;
    if (owner === undefined || !existsSync(join(paths.installDir, parent))) return;
    const relativePaths = readdirSync(join(paths.installDir, parent)).map((name) => `${parent}/${name}`);
    const used = listLeasedDirectories(this.#leaseDirectory);
    if (relativePaths.every((relativePath) => used.has(relativePath))) return;
    for (const id of await store.keys(INSTALLS.name))
      for (const { folder: relativePath } of listInstalledVersions(await readDocument(store, INSTALLS, id)))
        used.add(relativePath);
    for (const relativePath of relativePaths) if (!used.has(relativePath)) await this.deleteVersion(relativePath);
  }

  /** Deletes the directory at `relativePath` in the install directory, and its cached builds and validators. */
  async deleteVersion(relativePath: string): Promise<void> {
    const { paths, index } = this.dependencies;
    const directory = join(paths.installDir, relativePath);
    evictValidators(index.evict(directory), index.registrations, paths.cacheDir);
    for (const path of [getBuildsDirectory(paths.cacheDir, directory), directory])
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
  }
}
