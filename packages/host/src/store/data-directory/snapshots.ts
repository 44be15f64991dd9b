import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { flushDirectory, flushPath } from '../flush-directory.js';
import type { DataChange } from '../installs.js';
import { copyDataDirectory, deleteDirectory } from './copy-directory.js';
import { getSnapshotPath, getSnapshotsDirectory, listEntryNames, type DataPaths } from './data-paths.js';

/** `destination` never exists with only some of the files. */
async function copyDurably(paths: DataPaths, source: string, destination: string): Promise<void> {
  const staged = getSnapshotPath(paths, 'staged');
  await copyDataDirectory(source, staged);
  await flushDirectory(staged);
  if (existsSync(destination)) {
    const replaced = getSnapshotPath(paths, 'replaced');
    await deleteDirectory(replaced);
    await rename(destination, replaced);
  }
  await rename(staged, destination);
  await flushPath(dirname(destination));
}

/**
 * Takes and restores the snapshots that `change` names, and deletes all others. After a kill at any step it can be
 * repeated. A replica without the snapshot to restore has never run the newer version, so its files stay.
 */
export async function applyDataChange(paths: DataPaths, { snapshotId, restoredSnapshotId }: DataChange): Promise<void> {
  const snapshot = getSnapshotPath(paths, snapshotId);
  if (!existsSync(snapshot)) await copyDurably(paths, paths.live, snapshot);
  const restored = restoredSnapshotId && getSnapshotPath(paths, restoredSnapshotId);
  if (restored && existsSync(restored)) await copyDurably(paths, restored, paths.live);
  for (const name of listEntryNames(getSnapshotsDirectory(paths)))
    if (name !== snapshotId && name !== restoredSnapshotId) await deleteDirectory(getSnapshotPath(paths, name));
  // Deleted last and by a rename, so that a repetition finds it either complete or missing.
  if (!restored || !existsSync(restored)) return;
  await rename(restored, getSnapshotPath(paths, 'replaced'));
  await flushPath(dirname(restored));
  await deleteDirectory(getSnapshotPath(paths, 'replaced'));
}
