import { isDeepStrictEqual } from 'node:util';
import type { Log } from '@dev3d/guest/protocol/log';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import { formatFingerprint } from '../discovery/fingerprints.js';
import type { PluginIndex } from '../discovery/plugin-index.js';
import {
  findPluginLocations,
  getSlot,
  isUnapproved,
  listInstalledLocations,
  scanInstallDirectory,
  toInstallLocation,
  type PluginLocation,
} from '../discovery/plugin-locations.js';
import type { LimitSettings } from '../registry/limit-settings.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { isSameConfig, readStoredConfig, type StoredConfig } from '../registry/stored-config.js';
import { rethrowIfUnavailable } from '../store/availability.js';
import { readDocument, withCachedListings } from '../store/collections.js';
import { INSTALLS } from '../store/installs.js';
import { describeRevocation } from './revocation.js';
import type { RunExclusive, SlotLock } from './transition.js';

export interface ReconcilerDependencies {
  plugins: PluginSet;
  store: HostStore;
  index: PluginIndex;
  paths: HostPaths;
  limitSettings: LimitSettings;
  runExclusive: RunExclusive;
  log: Log;
}

interface Callbacks {
  onSlotSynced: () => void;
  onFailure: (error: unknown) => void;
}

/**
 * Starts the transitions that make the served plugins match the store and the directories. Only `reconcileDirectories`
 * waits for them, so that a slow start delays no revocation.
 */
export class PluginReconciler {
  /** The slots of unfinished synchronizations, whose plugins may have read a configuration without being served yet. */
  readonly #pendingSlots = new Map<Promise<void>, string>();

  constructor(
    private readonly dependencies: ReconcilerDependencies,
    private readonly callbacks: Callbacks,
  ) {}

  reconcileConfigurations(storageKeys: string[]): void {
    if (storageKeys.length === 0) return;
    const { plugins } = this.dependencies;
    const changedKeys = new Set(storageKeys);
    const changedPlugins = plugins.all.filter(({ configuration }) => changedKeys.has(configuration.storageKey));
    this.#scheduleConfigSyncs(changedPlugins);
  }

  reconcileInstalls(ids: string[]): void {
    for (const id of ids) void this.#scheduleSync(getSlot(id), (lock) => this.#syncInstall(lock, id));
  }

  /** Reads the install records only if the install directory has entries, which they may account for. */
  async reconcileUnapproved(): Promise<void> {
    const { plugins, paths, store, log } = this.dependencies;
    const hasEntries = scanInstallDirectory(paths, log).length > 0;
    const scanned = hasEntries ? (await listInstalledLocations(paths, store, log)).filter(isUnapproved) : [];
    const served = plugins.all.map(({ location }) => location).filter(isUnapproved);
    const scannedSlots = new Set(scanned.map(({ slot }) => slot));
    for (const location of served)
      if (!scannedSlots.has(location.slot)) void this.#scheduleLocationSync(location, 'absent');
    for (const location of scanned) void this.#scheduleLocationSync(location, 'present');
  }

  async reconcileAll(): Promise<void> {
    const { plugins, paths, log } = this.dependencies;
    const store = withCachedListings(this.dependencies.store);
    // Throws if the store cannot be listed, which would otherwise look as if every plugin had been removed.
    await store.keys(INSTALLS.name);
    const installedLocations = await listInstalledLocations(paths, store, log);
    const expected = new Map(installedLocations.map((location) => [location.slot, location]));
    const changedPlugins: PluginInstance[] = [];
    for (const plugin of plugins.all) {
      const { location } = plugin;
      const isBundled = location.source === 'bundled';
      const isSameLocation =
        isBundled || (location.id !== undefined && isDeepStrictEqual(location, expected.get(location.slot)));
      if (!isSameLocation)
        void this.#scheduleLocationSync(location, expected.has(location.slot) ? 'present' : 'absent');
      else if (await this.#readChangedConfig(plugin, store)) changedPlugins.push(plugin);
    }
    this.#scheduleConfigSyncs(changedPlugins);
    for (const location of installedLocations)
      if (!plugins.get(location.slot)) void this.#scheduleLocationSync(location, 'present');
  }

  /** Also scans the plugins directories. Removals come first, so that a renamed directory keeps its plugin's id. */
  async reconcileDirectories(): Promise<void> {
    const { plugins, paths, store, log } = this.dependencies;
    // Throws if the store cannot be listed, as in `reconcileAll`.
    await store.keys(INSTALLS.name);
    const scanned = await findPluginLocations(paths, store, log);
    const scannedSlots = new Set(scanned.map(({ slot }) => slot));
    const removed = plugins.all.map(({ location }) => location).filter(({ slot }) => !scannedSlots.has(slot));
    await Promise.all(removed.map((location) => this.#scheduleLocationSync(location, 'absent')));
    await Promise.all(scanned.map((location) => this.#scheduleLocationSync(location, 'present')));
  }

  #scheduleConfigSyncs(changedPlugins: PluginInstance[]): void {
    const slots = new Set([...this.#pendingSlots.values(), ...changedPlugins.map(({ location }) => location.slot)]);
    for (const slot of slots)
      this.dependencies.runExclusive(slot, (lock) => this.#syncConfig(lock)).catch(this.callbacks.onFailure);
  }

  #scheduleLocationSync(location: PluginLocation, presence: 'present' | 'absent'): Promise<void> {
    const { slot, id } = location;
    return this.#scheduleSync(slot, (lock) => {
      if (id !== undefined) return this.#syncInstall(lock, id);
      return presence === 'present' ? this.#syncDirectory(lock, location) : lock.remove();
    });
  }

  /** A failure is reported whether or not the caller awaits the result. */
  #scheduleSync(slot: string, synchronize: (lock: SlotLock) => Promise<void>): Promise<void> {
    const completion = this.dependencies.runExclusive(slot, synchronize);
    this.#pendingSlots.set(completion, slot);
    void completion
      .then(this.callbacks.onSlotSynced, this.callbacks.onFailure)
      .finally(() => this.#pendingSlots.delete(completion));
    return completion;
  }

  /** Returns the stored configuration if it differs from the instance's. A corrupt document counts as unchanged. */
  async #readChangedConfig(
    { hasOwnId, storedConfig, configuration }: PluginInstance,
    store: HostStore,
  ): Promise<StoredConfig | undefined> {
    if (!hasOwnId) return undefined;
    const latest = await readStoredConfig(store, configuration.storageKey).catch((error: unknown) => {
      rethrowIfUnavailable(error);
      this.callbacks.onFailure(error);
      return undefined;
    });
    if (!latest) return undefined;
    const isChanged = !isSameConfig(latest, storedConfig) || this.dependencies.limitSettings.isOutdated(configuration);
    return isChanged ? latest : undefined;
  }

  async #syncConfig(lock: SlotLock): Promise<void> {
    const { plugins, store } = this.dependencies;
    const current = plugins.get(lock.slot);
    if (!current) return;
    const stored = await this.#readChangedConfig(current, store);
    if (!stored) return;
    // A removal also purges the configuration, which must not restart the plugin.
    const { id } = current.location;
    if (id !== undefined && !(await readDocument(store, INSTALLS, id)).current) await lock.remove();
    else await lock.replace(current.location, { abortReason: describeRevocation(current, stored) });
  }

  async #syncDirectory(lock: SlotLock, location: PluginLocation): Promise<void> {
    const current = this.dependencies.plugins.get(lock.slot);
    if (!current || this.#needsReload(current)) await lock.replace(location, {});
    else await this.#syncConfig(lock);
  }

  /** It reads the store under the lock, because this host's transitions may have run since the notification. */
  async #syncInstall(lock: SlotLock, id: string): Promise<void> {
    const { plugins, store, paths } = this.dependencies;
    const expected = toInstallLocation(id, await readDocument(store, INSTALLS, id), paths.installDir);
    if (!expected) return lock.remove();
    // The configuration is applied to the current version first, so that it takes effect even if a newer one fails.
    await this.#syncConfig(lock);
    const current = plugins.get(lock.slot);
    if (current && isDeepStrictEqual(current.location.install?.version, expected.install?.version))
      current.location = expected;
    else await lock.replace(expected, { keepCurrentOnFailure: true });
  }

  /** Whether the files of an unapproved directory have changed, or the plugin that had the same id is gone. */
  #needsReload({ location, definition: { report } }: PluginInstance): boolean {
    const { index, plugins } = this.dependencies;
    if (isUnapproved(location) && index.get(location).read?.stamp !== formatFingerprint(report.inputs)) return true;
    return report.id !== undefined && !plugins.all.some(({ id }) => id === report.id);
  }
}
