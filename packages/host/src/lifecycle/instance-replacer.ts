import { listStdioServers } from '@dev3d/core/internal';
import type { CreateLog } from '../api/log.js';
import type { PluginLocation } from '../discovery/plugin-locations.js';
import type { CreateInstance } from '../registry/create-instance.js';
import { findServerRegression } from '../registry/outages.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { findToolConflict } from '../registry/routing-table.js';
import type { DrainedRunner } from '../runtime/drained-runner.js';
import { hasPluginDataFiles } from '../store/data-directory/user-directories.js';
import { getInstallEpoch } from '../store/installs.js';
import type { ConflictResolver } from './conflict-resolver.js';
import { logPluginProblems } from './problem-log.js';
import type { Transition, Trial } from './transition.js';
import type { VersionDirectories } from './version-directories.js';

const REPLACED_REASON = 'its plugin was replaced';

/** A stdio server runs from its directory, not from a build, so an edit in place leaves no previous version to keep. */
function isEditedInPlace({ manifest, location }: PluginInstance, next: PluginInstance): boolean {
  return (
    listStdioServers(manifest).length > 0 && next.code !== undefined && next.location.directory === location.directory
  );
}

/** Returns the instance that can keep serving if `next` fails. */
function findFallbackInstance(current: PluginInstance | undefined, next: PluginInstance): PluginInstance | undefined {
  return current?.status === 'loaded' && !isEditedInPlace(current, next) ? current : undefined;
}

/** Whether `next` may migrate the data of `current`, which must then not be served again. */
function isVersionSwitch(current: PluginInstance, next: PluginInstance): boolean {
  const currentVersion = current.location.install?.version;
  const nextVersion = next.location.install?.version;
  if (!currentVersion || !nextVersion) return false;
  return getInstallEpoch(currentVersion) !== getInstallEpoch(nextVersion);
}

interface Dependencies {
  dataDir: string;
  plugins: PluginSet;
  versions: VersionDirectories;
  conflictResolver: ConflictResolver;
  createInstance: CreateInstance;
  createLog: CreateLog;
  isClosed: () => boolean;
  /** Whether an instance must start although no call has arrived. */
  startsEagerly: (plugin: PluginInstance) => boolean;
  onInstanceChange: (plugin: PluginInstance) => void;
}

/** Replaces or removes the instance that a slot serves. The caller holds the slot's lock. */
export class InstanceReplacer {
  constructor(private readonly dependencies: Dependencies) {}

  /** Resolves to the new instance, even if it has failed and the current one is kept. */
  async replace(location: PluginLocation, transition: Transition): Promise<PluginInstance> {
    const { plugins, conflictResolver, createInstance, startsEagerly, onInstanceChange } = this.dependencies;
    const { bypassCache = false, abortReason } = transition;
    const current = plugins.get(location.slot);
    // The replacement and the last working version depend on the outcome of this plugin's initial start.
    if (abortReason === undefined) await current?.initialStart;
    const isInPluginsDirectory = location.source === 'bundled';
    const keepsDefinition = !bypassCache && current?.status === 'loaded' && isInPluginsDirectory;
    const definition = keepsDefinition ? current.definition : undefined;
    const next = await createInstance(location, { bypassCache, definition, onChange: onInstanceChange });
    conflictResolver.checkDuplicateId(next);
    if (abortReason !== undefined) await this.abortSlot(location.slot, abortReason, next);
    // Otherwise `next` is served without a process, and its first call starts it.
    const mustStart = bypassCache || current?.code?.isRunning || startsEagerly(next);
    const drainedRunner = mustStart ? await this.#drainIfBuildSucceeds(current, next) : undefined;
    try {
      if (transition.trial) await this.#runTrial(current, next, transition.trial);
      const switchesVersion = current !== undefined && isVersionSwitch(current, next);
      if (switchesVersion) this.#applyStopTimeoutToRetired(current);
      // A drain stops only the shared process, which serves calls without a user.
      const hasUserProcesses = current?.code?.users !== undefined;
      // `mustStart` covers a running process, and one that a call could start while `next` starts.
      const mayHaveSharedProcess = !drainedRunner && (mustStart || current?.code?.isBusy);
      const currentMayHoldDataLock = hasUserProcesses || mayHaveSharedProcess;
      if (switchesVersion && currentMayHoldDataLock) {
        await this.#serveThenStart(current, next, { mustStart, drainedRunner });
      } else {
        if (mustStart) await this.#start(next);
        const keepCurrentOnFailure = transition.keepCurrentOnFailure && !switchesVersion;
        await this.#commitOrRollBack(current, next, { ...transition, keepCurrentOnFailure }, drainedRunner);
      }
    } finally {
      // Does nothing once `next` is served.
      drainedRunner?.restart();
    }
    return next;
  }

  /** Stops every instance of the slot at once, and fails their calls with `reason`. Then serves `next`, or nothing. */
  async abortSlot(slot: string, reason: string, next?: PluginInstance): Promise<void> {
    const { plugins, conflictResolver } = this.dependencies;
    const instances = [plugins.get(slot) ?? [], plugins.listStartingOrStopping(slot)].flat();
    if (next) plugins.set(next);
    else plugins.delete(slot);
    conflictResolver.resolveRoutingConflicts();
    await Promise.all(instances.map((instance) => plugins.retire(instance, 0, reason)));
  }

  async #start(plugin: PluginInstance): Promise<void> {
    if (this.dependencies.isClosed() || plugin.status !== 'loaded') return;
    this.dependencies.plugins.trackStarting(plugin);
    await plugin.code?.start();
    if (plugin.code?.isStopped) plugin.recordError(`${plugin.manifest.id} was stopped while it started.`);
  }

  /** Starts and stops a second instance of `next`'s definition, on a copy of the data, and then commits. */
  async #runTrial(current: PluginInstance | undefined, next: PluginInstance, trial: Trial): Promise<void> {
    const { plugins, createInstance, createLog } = this.dependencies;
    let instance = next;
    if (next.status === 'loaded' && next.code) {
      await using trialData = await trial.copyData();
      const options = { bypassCache: true, definition: next.definition, trialData, onChange: () => undefined };
      instance = await createInstance(next.location, options);
      try {
        await this.#start(instance);
        await this.#recordValidationErrors(instance, findFallbackInstance(current, instance));
      } finally {
        await plugins.retire(instance, 0, 'its trial start has ended');
      }
      // Its tools stay listed while it starts again.
      next.code.registrations = instance.code?.registrations;
    }
    next.location = await trial.commit(instance).catch((error: unknown) => {
      logPluginProblems(instance, createLog);
      throw error;
    });
  }

  #hasDataFiles({ configuration }: PluginInstance): boolean {
    return hasPluginDataFiles(this.dependencies.dataDir, configuration.storageKey);
  }

  /** An instance that an earlier transition replaced may still have calls, and with them a lock on the data directory. */
  #applyStopTimeoutToRetired(current: PluginInstance): void {
    const { plugins } = this.dependencies;
    for (const retiredInstance of plugins.listStartingOrStopping(current.location.slot))
      if (this.#hasDataFiles(retiredInstance))
        void plugins.retire(retiredInstance, retiredInstance.configuration.limits.stopMs, REPLACED_REASON);
  }

  /**
   * For a version switch whose `current` may still have a process. New calls queue for `next`, whose start waits until
   * `current` has released the data directory.
   */
  async #serveThenStart(
    current: PluginInstance,
    next: PluginInstance,
    { mustStart, drainedRunner }: { mustStart: boolean; drainedRunner: DrainedRunner | undefined },
  ): Promise<void> {
    const { plugins, createLog } = this.dependencies;
    const hadDataFiles = this.#hasDataFiles(current);
    plugins.set(next);
    if (next.code) drainedRunner?.forwardQueuesTo(next.code);
    await this.#retireReplaced(current, next, hadDataFiles ? current.configuration.limits.stopMs : Infinity);
    if (mustStart) await this.#start(next);
    // The new version has created the first files, which a call in flight on the old one must not open.
    if (mustStart && !hadDataFiles && this.#hasDataFiles(current)) await plugins.retire(current, 0, REPLACED_REASON);
    plugins.set(next);
    logPluginProblems(next, createLog);
  }

  /** Records an error if `next` conflicts with another plugin, or has lost an MCP server that `baseline` has. */
  async #recordValidationErrors(next: PluginInstance, baseline: PluginInstance | undefined): Promise<void> {
    const { plugins, conflictResolver } = this.dependencies;
    conflictResolver.checkDuplicateId(next);
    next.recordError(findToolConflict(next, plugins.routes.tools));
    if (baseline && next.error === undefined) next.recordError(await findServerRegression(baseline, next));
  }

  /** Drains the current process, but only if the next version builds. */
  async #drainIfBuildSucceeds(
    current: PluginInstance | undefined,
    next: PluginInstance,
  ): Promise<DrainedRunner | undefined> {
    if (!current?.code?.isRunning || next.status !== 'loaded' || !next.code) return undefined;
    const isBuilt = await next.definition.ensureBuilt().then(
      () => true,
      () => false,
    );
    return isBuilt ? current.code.runner.drainForReplacement() : undefined;
  }

  /** Serves `next`, unless it has failed and the transition keeps the last working version. */
  async #commitOrRollBack(
    current: PluginInstance | undefined,
    next: PluginInstance,
    { keepCurrentOnFailure, beforeServing }: Transition,
    drainedRunner: DrainedRunner | undefined,
  ): Promise<void> {
    const { plugins, createLog } = this.dependencies;
    const fallback = findFallbackInstance(current, next);
    await this.#recordValidationErrors(next, keepCurrentOnFailure ? fallback : undefined);
    logPluginProblems(next, createLog);

    const retireNext = (): Promise<void> => plugins.retire(next, 0, 'its plugin was rejected');
    await beforeServing?.(next).catch(async (error: unknown) => {
      await retireNext();
      throw error;
    });
    const hasFailed = next.status === 'error';
    if (hasFailed) await retireNext();
    if (hasFailed && keepCurrentOnFailure && fallback?.status === 'loaded') fallback.reloadError = next.error;
    else {
      plugins.set(next);
      if (next.code && !hasFailed) drainedRunner?.forwardQueuesTo(next.code);
      else drainedRunner?.restartOnDemand();
      await this.#retireReplaced(current, next);
    }
  }

  async #retireReplaced(current: PluginInstance | undefined, next: PluginInstance, waitMs = Infinity): Promise<void> {
    const { plugins, versions, conflictResolver } = this.dependencies;
    for (const other of plugins.all) if (other !== next && other.id === next.id) other.markDuplicateId(next);
    conflictResolver.resolveRoutingConflicts();
    const isIdle = !current?.code?.isBusy;
    const retirement = current && plugins.retire(current, waitMs, REPLACED_REASON);
    if (isIdle) await retirement;
    else void retirement?.then(() => versions.updateDirectoryLeaseAndPrune());
    await versions.updateDirectoryLeaseAndPrune();
  }
}
