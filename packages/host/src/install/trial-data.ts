import { existsSync } from 'node:fs';
import type { TrialData } from '../registry/session-data.js';
import { StateRegistry } from '../services/state/state-registry.js';
import { copyDataDirectory, deleteDirectory } from '../store/data-directory/copy-directory.js';
import { getDataPaths, getSnapshotPath } from '../store/data-directory/data-paths.js';
import { createSqliteStore } from '../store/sqlite-store.js';
import { convertSingleDocumentState } from '../store/state/convert.js';
import { getCollectionName } from '../store/state/layout.js';
import type { DataLocations } from './stored-data.js';

/**
 * Copies the plugin's state and data directory, or the snapshot that is about to be restored. The copy that a killed
 * installer leaves is replaced by the next one. No user's state is copied, since only a call can reach it.
 */
export async function copyTrialData(
  { store, dataDir }: DataLocations,
  storageKey: string,
  restoredSnapshotId: string | undefined,
): Promise<TrialData & AsyncDisposable> {
  await using cleanup = new AsyncDisposableStack();
  const stateCopy = cleanup.adopt(createSqliteStore({ path: ':memory:' }), (copy) => copy.close());
  await convertSingleDocumentState(store, storageKey);
  const collection = getCollectionName('state', storageKey);
  const entries = await store.list(restoredSnapshotId ? getCollectionName('state-snapshots', storageKey) : collection);
  await stateCopy.commit({ writes: entries.map(({ key, value }) => ({ collection, key, value })) });

  const paths = getDataPaths(dataDir, storageKey);
  const snapshot = restoredSnapshotId && getSnapshotPath(paths, restoredSnapshotId);
  cleanup.defer(() => deleteDirectory(paths.trial));
  await copyDataDirectory(snapshot && existsSync(snapshot) ? snapshot : paths.live, paths.trial);
  return Object.assign(cleanup.move(), { dataDir: paths.trial, states: new StateRegistry(stateCopy) });
}
