import type { PluginRecord, Problem, ProblemCode } from '@dev3d/core';
import { toInstallLocation, getSlot, type PluginLocation } from '../discovery/plugin-locations.js';
import { HostError } from '../api/errors.js';
import { createOptionProblem } from '../api/option-problem.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import { readDocument, readEntry, updateDocument } from '../store/collections.js';
import { INSTALLS, type DataChange, type Install, type InstalledVersion } from '../store/installs.js';
import { formatCommand } from '@dev3d/core/internal';
import { lockDataDirectory } from '../store/data-directory/data-lock.js';
import { getStorageKey } from '../store/owners.js';
import { prepareStateRestore, prepareStateSnapshot } from '../store/state/snapshots.js';
import { acquireInstallLease, createConflictError } from './install-lease.js';
import { hasPluginData } from './stored-data.js';
import { copyTrialData } from './trial-data.js';
import type { HostPaths } from '../api/paths.js';
import type { SlotLock } from '../lifecycle/transition.js';
import type { HostStore, StoreCheck } from '../api/store.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { ToPluginRecord } from '../registry/records.js';

/** Computes the next install record from the stored one. Throws if another installer has made a conflicting change. */
export type InstallPlan = (installed: Install) => Install & { current: InstalledVersion };

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
  paths: HostPaths;
  redactor: Redactor;
  toPluginRecord: ToPluginRecord;
}

interface SwitchRequest {
  id: string;
  plan: InstallPlan;
  lock: SlotLock;
  /** Fails a commit once another installer has taken the lease over. */
  fence: StoreCheck;
}

/** A reinstall or a plain rollback only carries the last change over, for the replicas that have not applied it. */
function findNewDataChange(installed: Install, { current }: Install): DataChange | undefined {
  return current?.dataChange?.snapshotId === installed.current?.dataChange?.snapshotId
    ? undefined
    : current?.dataChange;
}

const OPERATOR_INPUT_CODES = new Set<ProblemCode>(['access-denied', 'secret-missing', 'setting-missing']);

function needsOperatorInput({ problems }: PluginInstance): boolean {
  return problems.some(({ code }) => OPERATOR_INPUT_CODES.has(code));
}

function listStartFailureHints({ current, previous }: Install, version: InstalledVersion | undefined): Problem[] {
  if (!current)
    return [createOptionProblem('If it must be configured before it can start, install it as disabled.', 'disabled')];
  if (version?.snapshotId === undefined || version.snapshotId !== previous?.snapshotId) return [];
  return [createOptionProblem('If it cannot read the newer data, restore its data in the rollback.', 'restoreData')];
}

/**
 * Throws if `nextInstance` failed to start.
 * A missing secret is tolerated, unless `nextInstance` would replace a working version.
 */
async function assertStarted(
  { lifecycle, plugins, store, redactor }: Dependencies,
  nextInstance: PluginInstance,
  installed: Install,
): Promise<void> {
  const { manifest, configuration, error, location } = nextInstance;
  // Throws if the host is closed, since closing aborts a start without setting `error`.
  await lifecycle.load();
  if (error === undefined) return;
  // A foreign plugin cannot declare its access, and the commands that grant it work only once it is installed.
  if (manifest.foreign?.operatorGrantsAccess && !installed.current && needsOperatorInput(nextInstance)) return;
  const problems = redactor.redactValue(nextInstance.problems);
  const name = `${location.id ?? ''} ${location.install?.version.version ?? ''}`;
  const outcome = installed.current ? `${installed.current.version} stays` : 'nothing was installed';
  if (!nextInstance.needsRequiredConfiguration) {
    const hints = listStartFailureHints(installed, location.install?.version);
    const hint = hints.map(({ message }) => `\n${message}`).join('');
    throw new HostError('plugin-failed', `${name} did not start, so ${outcome}: ${redactor.redact(error)}${hint}`, {
      problems: [...problems, ...hints],
    });
  }
  const servingInstance = plugins.get(location.slot);
  // A different `storageKey` means a different publisher, whose secrets can be set only after the install.
  if (servingInstance?.status !== 'loaded' || servingInstance.configuration.storageKey !== configuration.storageKey)
    return;
  // Lets `setSecret` accept keys that only the rejected version declares, so that a retry can succeed.
  const awaitedSecrets = manifest.secrets?.map(({ key }) => key);
  await updateDocument(store, INSTALLS, nextInstance.id, (stored) => stored.current && { ...stored, awaitedSecrets });
  throw new HostError('secret-needed', `${name} cannot start yet, so ${outcome}: ${error}\nThen try again.`, {
    problems,
  });
}

/**
 * Tries the planned version on a copy of its data, stores its install record, and starts it on the live data. The store
 * write is the commit point: a failure before it leaves the version and its data unchanged.
 */
export type SwitchVersion = (id: string, plan: InstallPlan) => Promise<PluginRecord>;

export function createVersionSwitcher(dependencies: Dependencies): SwitchVersion {
  const { lifecycle, store, toPluginRecord } = dependencies;
  return async (id, plan) => {
    await using lease = await acquireInstallLease(store, id, () => lifecycle.load());
    const switchLocked = (lock: SlotLock) => switchVersion(dependencies, { id, plan, lock, fence: lease.fence });
    const instance = await lifecycle.runExclusive(getSlot(id), switchLocked);
    // A first install starts the plugin before the commit, when its start cannot be recorded yet.
    await instance.code?.registrationCache.record();
    return toPluginRecord(instance);
  };
}

/** Writes the planned record, and takes or restores the snapshot of the state, in one commit. */
async function commitPlan(store: HostStore, { id, plan, fence }: SwitchRequest): Promise<Install> {
  for (let lastRevision: number | undefined; ;) {
    const { value: installed, revision } = await readEntry(store, INSTALLS, id);
    // If the record is unchanged, the last commit failed because the lease was lost.
    if (revision === lastRevision) throw createConflictError(id);
    lastRevision = revision;
    const planned = plan(installed);
    const dataChange = findNewDataChange(installed, planned);
    const storageKey = getStorageKey(id, planned.current);
    const stateChanges = [
      ...(dataChange ? [await prepareStateSnapshot(store, storageKey)] : []),
      ...(dataChange?.restoredSnapshotId ? [await prepareStateRestore(store, storageKey)] : []),
    ];
    const record = { collection: INSTALLS.name, key: id };
    const revisions = await store.commit({
      checks: [fence, { ...record, revision }],
      clear: stateChanges.flatMap(({ clear }) => clear),
      writes: [...stateChanges.flatMap(({ writes }) => writes), { ...record, value: planned }],
    });
    if (revisions) return planned;
  }
}

async function switchVersion(dependencies: Dependencies, request: SwitchRequest): Promise<PluginInstance> {
  const { store, paths, redactor } = dependencies;
  const { id, plan, lock } = request;
  const toLocation = (install: Install) => toInstallLocation(id, install, paths.installDir) as PluginLocation;
  const installed = await readDocument(store, INSTALLS, id);
  const planned = plan(installed);
  const storageKey = getStorageKey(id, planned.current);
  const dataLocations = { store, dataDir: paths.dataDir };
  let toleratedStartError: string | undefined;
  const commit = async (instance: PluginInstance): Promise<PluginLocation> => {
    await assertStarted(dependencies, instance, installed);
    toleratedStartError = instance.error;
    return toLocation(await commitPlan(store, request));
  };

  // This host may still serve a version that another host has removed.
  if (!installed.current) await lock.remove();
  // Without stored data, no trial start is needed.
  if (!installed.current && !(await hasPluginData(dataLocations, storageKey))) {
    const beforeServing = async (instance: PluginInstance): Promise<void> => {
      instance.location = await commit(instance);
    };
    return lock.replace(toLocation(planned), { bypassCache: true, beforeServing });
  }

  const { restoredSnapshotId } = findNewDataChange(installed, planned) ?? {};
  const copyData = () => copyTrialData(dataLocations, storageKey, restoredSnapshotId);
  const next = await lock.replace(toLocation(planned), { bypassCache: true, trial: { copyData, commit } });
  if (!next.code) {
    // No session will take or restore the snapshot, and a later switch would replace the record's request for it.
    const { limits } = next.configuration;
    (await lockDataDirectory(id, planned.current, { ...dataLocations, limits }))?.[Symbol.dispose]();
  }
  if (next.error === undefined || toleratedStartError !== undefined) return next;
  const hint = planned.previous?.snapshotId
    ? `\nTo return, run: ${formatCommand('rollback', id, '--restore-data')}`
    : '';
  throw new HostError(
    'plugin-failed',
    `${id} ${planned.current.version} passed its trial start and is installed, but then did not start: ${redactor.redact(next.error)}${hint}`,
    { problems: redactor.redactValue(next.problems) },
  );
}
