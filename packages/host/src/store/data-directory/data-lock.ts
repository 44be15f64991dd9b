import { accessSync, constants, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';
import { getErrorCode } from '@dev3d/utils/errors';
import { readJsonCache, writeJsonCache } from '@dev3d/utils/json-cache';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { HostStore } from '../../api/store.js';
import { flushPath } from '../flush-directory.js';
import { checkVersionIsCurrent } from '../version-fence.js';
import { getInstallEpoch, type InstalledVersion } from '../installs.js';
import { getStorageKey } from '../owners.js';
import { deleteDirectory } from './copy-directory.js';
import { getDataPaths, getSnapshotsDirectory, hasFiles, listEntryNames, type DataPaths } from './data-paths.js';
import { lockFile } from './file-lock.js';
import { applyDataChange } from './snapshots.js';
import { hasPluginDataFiles } from './user-directories.js';

/** By storage key: the last purge, which other replicas apply to their own disks before the key is used again. */
export const PURGES = 'purges';
const LOCK_SUFFIX = '.lock';
const MARKER_VERSION = 1;
/** Allows for another process that is copying a large directory. */
const MUTEX_TIMEOUT_MS = 5 * 60_000;

/** Which install a data directory is prepared for. */
interface DirectoryMarker {
  version: number;
  epoch: string;
  purgeId?: string;
  /** Whether that install is in a shared store. */
  isShared?: boolean;
}

interface Dependencies {
  store: HostStore;
  dataDir: string;
  limits: Limits;
}

function createLockError({ live }: DataPaths): Error {
  return new Error(`another process is still using ${live} with another version. End it, and reload the plugin.`);
}

/** A directory without files has no schema, so calls in flight on an earlier version may finish meanwhile. */
async function waitForOtherVersions(
  paths: DataPaths,
  storageKey: string,
  { dataDir, limits }: Dependencies,
): Promise<void> {
  const { activationMs, stopMs } = limits;
  const mustWait = hasPluginDataFiles(dataDir, storageKey);
  for (const name of listEntryNames(paths.metadata).filter((entryName) => entryName.endsWith(LOCK_SUFFIX))) {
    const file = join(paths.metadata, name);
    const lock = await lockFile(file, 'exclusive', mustWait ? activationMs + 2 * stopMs : 0);
    if (!lock && mustWait) throw createLockError(paths);
    lock?.[Symbol.dispose]();
    if (lock) rmSync(file);
  }
}

async function prepareDirectory(
  id: string,
  version: InstalledVersion,
  paths: DataPaths,
  dependencies: Dependencies,
): Promise<void> {
  const { store } = dependencies;
  const storageKey = getStorageKey(id, version);
  const markerFile = join(paths.metadata, 'marker.json');
  const marker = readJsonCache(markerFile) as DirectoryMarker | undefined;
  const epoch = getInstallEpoch(version);
  if (marker?.epoch === epoch) return;
  // After `store copy`, the home's own store still has the versions from before the copy.
  if (marker?.isShared && !store.isShared && hasFiles(paths.live))
    throw new Error(
      `${paths.live} belongs to another version, in a shared store. Set DEV3D_STORE, or delete ${markerFile} to use the files with this version.`,
    );
  await checkVersionIsCurrent(store, id, version);
  await waitForOtherVersions(paths, storageKey, dependencies);
  const purge = (await store.get(PURGES, storageKey)) as Pick<DirectoryMarker, 'purgeId'> | undefined;
  if (marker && purge && marker.purgeId !== purge.purgeId)
    for (const path of [paths.live, getSnapshotsDirectory(paths)]) await deleteDirectory(path);
  if (version.dataChange) await applyDataChange(paths, version.dataChange);
  const nextMarker: DirectoryMarker = {
    version: MARKER_VERSION,
    epoch,
    purgeId: purge?.purgeId,
    isShared: store.isShared,
  };
  await writeJsonCache(markerFile, nextMarker);
  // An outdated marker would repeat the purge after a power failure.
  if (purge) for (const path of [markerFile, paths.metadata]) await flushPath(path);
}

/** Creates `directory`. Returns false in a read-only image, where no version can migrate anything. */
function ensureWritable(directory: string): boolean {
  try {
    mkdirSync(directory, PRIVATE_DIRECTORY);
    accessSync(directory, constants.W_OK);
    return true;
  } catch (error) {
    if (getErrorCode(error) === 'EROFS' || getErrorCode(error) === 'EACCES') return false;
    throw error;
  }
}

/**
 * Lets one session of `version` use the plugin's data directory, until the result is disposed. The first session after
 * a switch waits until other versions have stopped in every process, and then takes or restores the snapshot.
 */
export async function lockDataDirectory(
  id: string,
  version: InstalledVersion,
  dependencies: Dependencies,
): Promise<Disposable | undefined> {
  const paths = getDataPaths(dependencies.dataDir, getStorageKey(id, version));
  if (!ensureWritable(paths.metadata)) return undefined;
  using mutex = await lockFile(join(paths.metadata, 'mutex'), 'exclusive', MUTEX_TIMEOUT_MS);
  if (!mutex) throw createLockError(paths);
  await prepareDirectory(id, version, paths, dependencies);
  // An exclusive lock on this file is held only together with the mutex, so this succeeds at once.
  return await lockFile(join(paths.metadata, getInstallEpoch(version) + LOCK_SUFFIX), 'shared', 0);
}
