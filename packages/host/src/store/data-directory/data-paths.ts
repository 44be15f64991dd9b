import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { toFileName } from '@dev3d/utils/file-names';
import { getScratchDirectories } from '@dev3d/guest/protocol/scratch-directories';

export interface DataPaths {
  /** The plugin's `api.dataDir`. */
  live: string;
  /** The copy for a trial start. */
  trial: string;
  /** Contains the host's locks and snapshots for `live`. */
  metadata: string;
}

/** No encoded storage key starts with a dot, so the host's directories collide with no plugin's. */
export function getDataPaths(dataDir: string, storageKey: string): DataPaths {
  const name = toFileName(storageKey);
  return {
    live: join(dataDir, name),
    trial: join(dataDir, `.trial-${name}`),
    metadata: join(dataDir, '.versions', name),
  };
}

export const getSnapshotsDirectory = ({ metadata }: DataPaths): string => join(metadata, 'snapshots');

export const getSnapshotPath = (paths: DataPaths, snapshotId: string): string =>
  join(getSnapshotsDirectory(paths), snapshotId);

export const listEntryNames = (directory: string): string[] => (existsSync(directory) ? readdirSync(directory) : []);

/** Whether the plugin has written anything but temporary files. */
export function hasFiles(dataDirectory: string): boolean {
  const { temporary } = getScratchDirectories(dataDirectory);
  return listEntryNames(dataDirectory).some((name) => join(dataDirectory, name) !== temporary);
}
