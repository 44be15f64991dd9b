import { getErrorMessage } from '@dev3d/utils/errors';
import { createQueue } from '@dev3d/utils/queues';
import { isStoreUnavailable, rethrowIfUnavailable } from '../store/availability.js';
import { isUnapproved } from '../discovery/plugin-locations.js';
import { GUARDS, type StoredGuardCache } from '../store/tool-guards.js';
import { ChangeTracker } from '../store/change-tracker.js';
import { OPERATOR_CONFIG, HOST_LIMITS, SECRETS } from '../store/collections.js';
import { DISABLED_TOOLS } from '../store/disabled-tools.js';
import { INSTALLS } from '../store/installs.js';
import { PathWatcher } from '../store/path-watcher.js';
import { PluginReconciler, type ReconcilerDependencies } from './plugin-reconciler.js';
import { RetryTimer } from './retry-timer.js';

const WATCHED_COLLECTIONS = [
  OPERATOR_CONFIG.name,
  SECRETS.name,
  INSTALLS.name,
  HOST_LIMITS.name,
  DISABLED_TOOLS,
  GUARDS.name,
];
/** Copying a directory causes a burst of events. */
const FILE_DEBOUNCE_MS = 50;

interface Dependencies extends ReconcilerDependencies {
  guardCache: StoredGuardCache;
  refreshToolSwitches: () => Promise<void>;
}

/** Applies other processes' changes to the store and to the install directory to a running host. */
export class StoreWatcher {
  readonly #changeTracker: ChangeTracker;
  readonly #reconciler: PluginReconciler;
  readonly #pathWatcher: PathWatcher;
  readonly #retryTimer = new RetryTimer(() => void this.#scheduleCheck());
  readonly #enqueue = createQueue();
  #unsubscribe: (() => void) | undefined;
  #debounceTimer: NodeJS.Timeout | undefined;
  #queuedCheck: Promise<void> | undefined;
  #hasFileChanges = false;
  #isInOutage = false;
  #isStopped = false;

  constructor(private readonly dependencies: Dependencies) {
    this.#changeTracker = new ChangeTracker(dependencies.store, WATCHED_COLLECTIONS);
    this.#reconciler = new PluginReconciler(dependencies, {
      onSlotSynced: () => this.#updateWatchedPaths(),
      onFailure: (error) => this.#handleFailure(error),
    });
    this.#pathWatcher = new PathWatcher(
      () => this.#handleFileChange(),
      (error) => dependencies.log('warn', `the install directory is not watched: ${getErrorMessage(error)}`),
    );
  }

  /** Records the revisions before the plugins are first read, so that no later change is missed. */
  async recordBaseline(): Promise<void> {
    this.#changeTracker.invalidate();
    await this.#changeTracker.readChangedKeys().catch(rethrowIfUnavailable);
    await this.#refreshLimits();
    await this.dependencies.refreshToolSwitches().catch(rethrowIfUnavailable);
    await this.dependencies.guardCache.refresh().catch(rethrowIfUnavailable);
  }

  start(): void {
    this.#unsubscribe = this.dependencies.store.subscribe((collection) => {
      if (collection === undefined || WATCHED_COLLECTIONS.includes(collection)) void this.#scheduleCheck();
    });
    // The first watch schedules a check, which also finds the commits since the baseline.
    this.#updateWatchedPaths();
  }

  /** Resolves when it no longer reads the store. */
  stop(): Promise<void> {
    this.#isStopped = true;
    this.#unsubscribe?.();
    this.#pathWatcher.close();
    this.#retryTimer.reset();
    clearTimeout(this.#debounceTimer);
    return this.#enqueue(() => Promise.resolve());
  }

  /** Compares every plugin with the directories and the store, and waits for the resulting transitions. */
  async refresh(): Promise<void> {
    await this.#refreshLimits();
    await this.#reconciler.reconcileDirectories();
  }

  /** Starts the transitions for all commits so far, without waiting for their notifications. Skipped in an outage. */
  async checkForChanges(): Promise<void> {
    if (!this.#isInOutage) await this.#scheduleCheck();
  }

  /** A corrupt document leaves the current limits unchanged. */
  async #refreshLimits(): Promise<void> {
    const { limitSettings, store } = this.dependencies;
    await limitSettings.refresh(store).catch((error: unknown) => {
      rethrowIfUnavailable(error);
      this.#handleFailure(error);
    });
  }

  /** The files of an unapproved directory are watched too, because it may be partially copied when it is first read. */
  #updateWatchedPaths(): void {
    if (this.#isStopped) return;
    const { plugins, paths } = this.dependencies;
    const unapprovedPaths = plugins.all
      .filter(({ location }) => isUnapproved(location))
      .flatMap(({ location, definition }) => [location.directory, ...definition.report.inputs]);
    if (this.#pathWatcher.setPaths([paths.installDir, ...unapprovedPaths])) this.#handleFileChange();
  }

  #handleFileChange(): void {
    this.#debounceTimer ??= setTimeout(() => {
      this.#debounceTimer = undefined;
      this.#hasFileChanges = true;
      void this.#scheduleCheck();
    }, FILE_DEBOUNCE_MS).unref();
  }

  /** Checks run one at a time, and all notifications that arrive during one share the next. */
  #scheduleCheck(): Promise<void> {
    return (this.#queuedCheck ??= this.#enqueue(async () => {
      this.#queuedCheck = undefined;
      if (!this.#isStopped) await this.#applyChanges().catch((error: unknown) => this.#handleFailure(error));
    }));
  }

  async #applyChanges(): Promise<void> {
    const hasFileChanges = this.#hasFileChanges;
    this.#hasFileChanges = false;
    const changedKeys = await this.#changeTracker.readChangedKeys();
    if (!changedKeys || changedKeys.has(DISABLED_TOOLS)) await this.dependencies.refreshToolSwitches();
    if (!changedKeys || changedKeys.has(GUARDS.name))
      await this.dependencies.guardCache.refresh().catch(rethrowIfUnavailable);
    if (!changedKeys || changedKeys.has(HOST_LIMITS.name)) {
      await this.#refreshLimits();
      await this.#reconciler.reconcileAll();
    } else {
      const getKeys = ({ name }: { name: string }): string[] => changedKeys.get(name) ?? [];
      this.#reconciler.reconcileConfigurations([...getKeys(OPERATOR_CONFIG), ...getKeys(SECRETS)]);
      this.#reconciler.reconcileInstalls(getKeys(INSTALLS));
      if (hasFileChanges || changedKeys.has(INSTALLS.name)) await this.#reconciler.reconcileUnapproved();
    }
    if (this.#isInOutage) this.dependencies.log('info', 'the store is available again.');
    this.#isInOutage = false;
  }

  #handleFailure(error: unknown): void {
    if (this.#isStopped) return;
    // An outage is logged once, although it is retried many times.
    if (!this.#isInOutage) this.dependencies.log('warn', `a change was not picked up: ${getErrorMessage(error)}`);
    if (!isStoreUnavailable(error)) return;
    this.#isInOutage = true;
    this.#changeTracker.invalidate();
    this.#retryTimer.schedule();
  }
}
