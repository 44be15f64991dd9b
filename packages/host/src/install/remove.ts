import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isUnapproved, getSlot, type PluginLocation } from '../discovery/plugin-locations.js';
import { resolveRealPath } from '@dev3d/utils/paths';
import { HostError } from '../api/errors.js';
import { updateDocument } from '../store/collections.js';
import { INSTALLS, isApprovedInPlace, listInstalledVersions, type InstalledVersion } from '../store/installs.js';
import { OWNERS, readOwners } from '../store/owners.js';
import { RECORDED_STARTS } from '../store/recorded-starts.js';
import { acquireInstallLease } from './install-lease.js';
import { rejectBundled } from './review.js';
import { deleteStoredData, listStorageKeys, type DataLocations } from './stored-data.js';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { SlotLock } from '../lifecycle/transition.js';
import type { VersionDirectories } from '../lifecycle/version-directories.js';

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  versions: VersionDirectories;
  store: HostStore;
  paths: HostPaths;
  limits: Limits;
}

/** The longest time before another host detects the removal and starts to deactivate the plugin. */
const CHANGE_DETECTION_MS = 1_000;

/** Deletes the plugin's entry in the install directory. If the entry is a symlink, its target is kept. */
async function deleteUnapproved({ root, directory }: PluginLocation): Promise<void> {
  const entry = readdirSync(root)
    .map((name) => join(root, name))
    .find((path) => resolveRealPath(path) === directory);
  if (entry === undefined) throw new HostError('not-installed', `${directory} was not installed. Delete it yourself.`);
  await rm(entry, { recursive: true, force: true });
}

async function uninstall(
  { store, versions: versionDirectories }: Dependencies,
  lock: SlotLock,
  id: string,
): Promise<InstalledVersion[]> {
  const owners = await readOwners(store, id);
  await updateDocument(store, OWNERS, id, (stored) => ({ ...stored, ...owners }));
  let versions: InstalledVersion[] = [];
  await updateDocument(store, INSTALLS, id, (installed) => {
    versions = listInstalledVersions(installed);
    // Deletes the document.
    return undefined;
  });
  await store.commit({ writes: [{ collection: RECORDED_STARTS, key: id, value: undefined }], silent: true });
  // After an id conflict `id` is a directory's path, and nothing was uninstalled.
  if (lock.slot === getSlot(id)) await lock.remove();
  // A directory that was approved in place would otherwise be rediscovered as an unapproved plugin.
  for (const version of versions.filter(isApprovedInPlace)) await versionDirectories.deleteVersion(version.folder);
  return versions;
}

/** A plugin that is still running elsewhere could write its state and data back after they are deleted. */
async function waitForLeaseRelease(
  { versions: versionDirectories, limits }: Dependencies,
  versions: InstalledVersion[],
): Promise<void> {
  const deadline = performance.now() + CHANGE_DETECTION_MS + Math.min(limits.stopMs * 2, 10_000);
  while (
    performance.now() < deadline &&
    versions.some(({ folder: versionDirectory }) => versionDirectories.isLeased(versionDirectory))
  )
    await sleep(25);
}

async function purgeData(locations: DataLocations, id: string, storageKeys: string[]): Promise<void> {
  const { store } = locations;
  for (const storageKey of storageKeys) await deleteStoredData(locations, storageKey);
  await store.update('guards', id, () => undefined);
  if ((await listStorageKeys(locations, id)).length === 0) await updateDocument(store, OWNERS, id, () => undefined);
}

export async function remove(dependencies: Dependencies, name: string, purge: boolean): Promise<void> {
  const { lifecycle, plugins, store, paths } = dependencies;
  const locations = { store, dataDir: paths.dataDir };
  const isUninstalled = !plugins.all.some(({ id }) => id === name);
  const retainedKeys = purge && isUninstalled ? await listStorageKeys(locations, name, { includeEmpty: true }) : [];
  const hasOnlyData =
    retainedKeys.length > 0 || (purge && isUninstalled && (await store.keys('guards')).includes(name));
  const plugin = hasOnlyData ? undefined : plugins.find(name);
  const id = plugin?.id ?? name;
  rejectBundled(id, plugins, 'Disable it, or remove that directory.');

  const slot = plugin?.location.slot ?? getSlot(id);
  await using lease = await acquireInstallLease(store, id, () => lifecycle.load());
  await lifecycle.runExclusive(slot, async (lock) => {
    lease.signal.throwIfAborted();
    if (plugin && isUnapproved(plugin.location)) {
      await deleteUnapproved(plugin.location);
      await lock.remove();
    } else {
      const versions = await uninstall(dependencies, lock, id);
      if (purge) await waitForLeaseRelease(dependencies, versions);
    }
    if (purge && id !== plugin?.location.directory) {
      // The data of another source with this id stays, until a purge with nothing installed.
      await purgeData(locations, id, plugin ? [plugin.configuration.storageKey] : retainedKeys);
    }
    await dependencies.versions.updateDirectoryLeaseAndPrune({ prune: true });
  });
}
