import type { PluginStatus } from '@dev3d/core';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { createQueues, mapInBatches } from '@dev3d/utils/queues';
import { HostError } from '../api/errors.js';
import type { CreateLog } from '../api/log.js';
import type { WaitFor } from '../api/options.js';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import type { PluginIndex } from '../discovery/plugin-index.js';
import { findPluginLocations, getSlot, type PluginLocation } from '../discovery/plugin-locations.js';
import type { CreateInstance } from '../registry/create-instance.js';
import { startsOnDemand } from '../registry/eviction-policy.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { isStoreUnavailable } from '../store/availability.js';
import { withCachedListings } from '../store/collections.js';
import { ConflictResolver, markDuplicateIds } from './conflict-resolver.js';
import { IndexSaver } from './index-saver.js';
import { InitialStarts } from './initial-starts.js';
import { InstanceReplacer } from './instance-replacer.js';
import { OutageRecovery } from './outage-recovery.js';
import { logPluginProblems } from './problem-log.js';
import { RetryTimer } from './retry-timer.js';
import type { StoreWatcher } from './store-watcher.js';
import type { SlotLock, Transition } from './transition.js';
import type { VersionDirectories } from './version-directories.js';

const READ_BATCH_SIZE = 32;

interface Dependencies {
  plugins: PluginSet;
  versions: VersionDirectories;
  storeWatcher: StoreWatcher;
  store: HostStore;
  index: PluginIndex;
  paths: HostPaths;
  limits: Limits;
  /** Whether `load` leaves each plugin's code stopped until its first use. */
  startsLazily: boolean;
  createInstance: CreateInstance;
  createLog: CreateLog;
  /** Called after every transition. A removed plugin has no status. */
  onTransition: (id: string, status: PluginStatus | undefined) => void;
}

/**
 * Loads and closes a host's plugins, and serializes each plugin's transitions. The lock is per slot: a key for where a
 * plugin was found, which stays the same across versions and exists even if the plugin's id is unreadable.
 */
export class Lifecycle {
  readonly #conflictResolver: ConflictResolver;
  readonly #indexSaver: IndexSaver;
  readonly #initialStarts: InitialStarts;
  readonly #outageRecovery: OutageRecovery;
  readonly #replacer: InstanceReplacer;
  readonly #enqueueForSlot = createQueues();
  readonly #slotByTransition = new Map<Promise<unknown>, string>();
  readonly #loadRetryTimer = new RetryTimer(() => void this.load().catch(() => undefined));
  #isLoaded = false;
  #loadPromise: Promise<void> | undefined;
  #initialStartsPromise: Promise<void> | undefined;
  #closePromise: Promise<void> | undefined;
  /** Whether a caller may have read the plugins before all had started, and so needs an event for each start. */
  #emitsInitialStarts = false;

  constructor(private readonly dependencies: Dependencies) {
    const { plugins, versions, index, createInstance, createLog, onTransition } = dependencies;
    const isClosed = (): boolean => this.closed;
    this.#conflictResolver = new ConflictResolver({ plugins, createLog });
    this.#indexSaver = new IndexSaver({ index, log: createLog('host') });
    this.#initialStarts = new InitialStarts({
      plugins,
      createLog,
      isClosed,
      onStartSettled: ({ id, status }) => {
        if (this.#emitsInitialStarts) onTransition(id, status);
      },
    });
    this.#outageRecovery = new OutageRecovery({
      plugins,
      store: dependencies.store,
      runExclusive: (slot, work) => this.runExclusive(slot, work),
    });
    this.#replacer = new InstanceReplacer({
      dataDir: dependencies.paths.dataDir,
      plugins,
      versions,
      conflictResolver: this.#conflictResolver,
      createInstance,
      createLog,
      isClosed,
      startsEagerly: (plugin) => this.#startsEagerly(plugin),
      onInstanceChange: this.#handleInstanceChange,
    });
  }

  get closed(): boolean {
    return this.#closePromise !== undefined;
  }

  get isLoaded(): boolean {
    return this.#isLoaded;
  }

  /** Reads the plugin directories once, and starts the plugins in the background. Later calls share the result. */
  load(): Promise<void> {
    if (!this.#emitsInitialStarts) this.#conflictResolver.resolveRoutingConflicts();
    this.#emitsInitialStarts = true;
    return this.#loadOnce();
  }

  /** As `load`, and waits for the initial starts that `waitFor` selects. */
  async loadAndWait(waitFor: WaitFor): Promise<void> {
    if (waitFor === 'all') return this.#loadOnce().then(() => this.#initialStartsPromise);
    await this.load();
    if (waitFor === 'fast') await this.#initialStarts.waitForAllFastStarts();
  }

  /** As `load`, and waits for the plugin `id` if another host has just installed it. Do not hold its slot's lock. */
  async loadPlugin(id: string): Promise<void> {
    await this.load();
    if (!this.dependencies.plugins.all.some((plugin) => plugin.id === id)) await this.waitForNewInstalls(id);
  }

  /**
   * Waits for the installs that are committed but not yet served: all, or that of `id`. A client can reach this host
   * before the notification of an install that it has completed on another.
   */
  async waitForNewInstalls(id?: string): Promise<void> {
    const { plugins, storeWatcher } = this.dependencies;
    await storeWatcher.checkForChanges();
    const isAwaited = (slot: string): boolean => !plugins.get(slot) && (id === undefined || slot === getSlot(id));
    await Promise.allSettled(
      [...this.#slotByTransition].flatMap(([transition, slot]) => (isAwaited(slot) ? [transition] : [])),
    );
  }

  /** Finds added and removed plugin directories, and waits for their transitions. */
  async refresh(): Promise<void> {
    await this.load();
    await this.dependencies.storeWatcher.refresh();
  }

  /** Waits until one of the starts has finished, or until all of them count as slow. */
  waitForFastStart(starts: Map<PluginInstance, Promise<void>>): Promise<void> {
    return this.#initialStarts.waitForFastStart(starts);
  }

  /** Recreates a plugin from its directory and the store. One plugin's transitions run in request order. */
  async change(id: string, transition: Transition): Promise<PluginInstance> {
    const { plugins } = this.dependencies;
    await this.loadPlugin(id);
    const { slot } = plugins.find(id).location;
    // A revocation does not wait for an instance whose activation may hang.
    if (transition.abortReason !== undefined) {
      for (const { code } of plugins.listStartingOrStopping(slot))
        if (code && !code.isRunning && !code.isBusy) void code.stop(0, transition.abortReason);
    }
    return this.runExclusive(slot, async (lock) => {
      const current = plugins.get(slot) ?? plugins.find(id);
      await transition.updateStore?.(current);
      return lock.replace(current.location, transition);
    });
  }

  /** Runs `work` while holding the lock of `slot`, after the earlier requests for it. `close` waits for it. */
  runExclusive<Result>(slot: string, work: (lock: SlotLock) => Promise<Result>): Promise<Result> {
    const lock: SlotLock = {
      slot,
      replace: (location, transition) => this.#replace(location, transition),
      remove: () => this.#removeSlot(slot),
    };
    const completion = this.#enqueueForSlot(slot, () => this.load().then(() => work(lock)));
    this.#slotByTransition.set(completion, slot);
    return completion.finally(() => this.#slotByTransition.delete(completion));
  }

  close(): Promise<void> {
    return (this.#closePromise ??= this.#closeAll());
  }

  #loadOnce(): Promise<void> {
    if (this.closed) return Promise.reject(new HostError('closed', 'The host is closed. Create a new one.'));
    return (this.#loadPromise ??= this.#loadAll().catch((error: unknown) => {
      if (isStoreUnavailable(error)) {
        this.#loadPromise = undefined;
        this.#loadRetryTimer.schedule();
      }
      throw error;
    }));
  }

  readonly #handleInstanceChange = (plugin: PluginInstance): void => {
    const { plugins, createLog, onTransition } = this.dependencies;
    if (!plugins.isServed(plugin)) return;
    if (plugin.error !== undefined) createLog(`plugin:${plugin.manifest.id}`)('error', plugin.error);
    this.#outageRecovery.scheduleIfNeeded(plugin);
    plugins.notifyChange();
    if (plugin.initialStart && !this.#emitsInitialStarts) return;
    this.#conflictResolver.resolveRoutingConflicts();
    onTransition(plugin.id, plugin.status);
  };

  async #loadAll(): Promise<void> {
    const { plugins, versions, storeWatcher, store, index, paths, createInstance, createLog } = this.dependencies;
    await storeWatcher.recordBaseline();
    const findLocations = (): Promise<PluginLocation[]> => findPluginLocations(paths, store, createLog('host'));
    let locations = await findLocations();
    if (await versions.storeMissingBundles(locations)) locations = await findLocations();
    const options = { configurationStore: withCachedListings(store), onChange: this.#handleInstanceChange };
    const instances = await mapInBatches(locations, READ_BATCH_SIZE, (location) => createInstance(location, options));
    markDuplicateIds(instances);

    for (const plugin of instances) logPluginProblems(plugin, createLog);
    plugins.reset(instances);
    index.retainOnly(locations);
    await versions.updateDirectoryLeaseAndPrune();
    // Nothing is awaited after this, so that a call that waits for the load starts its plugin before the others.
    this.#initialStartsPromise = this.#startAll(instances.filter((plugin) => this.#startsEagerly(plugin)));
    if (this.#emitsInitialStarts) this.#conflictResolver.resolveRoutingConflicts();
    // Only `loadAndWait` reports a failure, and it may never be called.
    this.#initialStartsPromise.catch(() => undefined);
    this.#isLoaded = true;
    if (!this.closed) storeWatcher.start();
  }

  async #startAll(instances: PluginInstance[]): Promise<void> {
    const { plugins, createLog } = this.dependencies;
    await this.#initialStarts.startAll(instances);
    this.#conflictResolver.resolveRoutingConflicts();
    createLog('host')('debug', `${plugins.all.length} plugins offer ${plugins.routes.tools.size} tools.`);
    await this.#indexSaver.save();
  }

  #startsEagerly({ status, code, manifest }: PluginInstance): boolean {
    if (status !== 'loaded' || !code || this.dependencies.startsLazily) return false;
    return !startsOnDemand(manifest) || !code.registrations;
  }

  async #replace(location: PluginLocation, transition: Transition): Promise<PluginInstance> {
    const { plugins, onTransition } = this.dependencies;
    const next = await this.#replacer.replace(location, transition);
    this.#outageRecovery.scheduleIfNeeded(next);
    this.#indexSaver.scheduleSave();
    onTransition(next.id, plugins.get(location.slot)?.status);
    return next;
  }

  async #removeSlot(slot: string): Promise<void> {
    const { plugins, versions, onTransition } = this.dependencies;
    const plugin = plugins.get(slot);
    if (!plugin) return;
    await this.#replacer.abortSlot(slot, 'its plugin was removed');
    await versions.updateDirectoryLeaseAndPrune();
    onTransition(plugin.id, undefined);
  }

  async #closeAll(): Promise<void> {
    const { plugins, versions, storeWatcher, limits } = this.dependencies;
    // A start is awaited only so that `deactivate` can follow it, which an MCP server does not need.
    const getWaitMs = ({ code, manifest, isSlow }: PluginInstance): number =>
      code?.isBusy || (manifest.entry !== undefined && !isSlow) ? limits.stopMs : 0;
    this.#loadRetryTimer.reset();
    this.#outageRecovery.stop();
    const watcherStopped = storeWatcher.stop();
    const instances = [...plugins.all, ...plugins.listStartingOrStopping()].filter(({ code }) => code).reverse();
    await Promise.all(instances.map((plugin) => plugins.retire(plugin, getWaitMs(plugin), 'the host closed')));
    await Promise.allSettled([
      watcherStopped,
      this.#loadPromise?.then(() => this.#initialStartsPromise),
      ...this.#slotByTransition.keys(),
    ]);
    await versions.close();
    await this.#indexSaver.save();
  }
}
