import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { computeDigest } from '@dev3d/utils/file-names';
import { createQueues } from '@dev3d/utils/queues';
import type { HostStore } from '../api/store.js';
import { CHUNK_BYTES, readStoredBundle } from '../store/bundles.js';
import { isApprovedInPlace } from '../store/installs.js';
import { formatFingerprint } from './fingerprints.js';
import type { PluginIndex } from './plugin-index.js';
import type { PluginLocation } from './plugin-locations.js';

const runExclusive = createQueues();

const computeStamp = (directory: string, files: string[]): string =>
  computeDigest(formatFingerprint(files.map((file) => directory + sep + file)));

/**
 * Verifies an installed plugin's files against its stored bundle, and restores those that are missing or differ. Files
 * whose metadata is unchanged since the last verification are not read.
 */
export async function ensureInstalledFiles(
  location: PluginLocation,
  { store, index }: { store: HostStore; index: PluginIndex },
): Promise<void> {
  const { directory, install } = location;
  const archive = install?.version.archive;
  if (!archive) return;
  const { sha256, size } = archive;
  const { verified } = index.get(location);
  const isInPlace = isApprovedInPlace(install.version);
  // The operator may edit a directory that was approved in place. Only an outdated copy from the store is overwritten.
  if (isInPlace && existsSync(directory) && (!verified || verified.sha256 === sha256)) return;
  if (verified?.sha256 === sha256 && verified.stamp === computeStamp(directory, verified.files)) return;
  // A bundle is unpacked in memory, so those of several chunks are restored one at a time.
  await runExclusive(size > CHUNK_BYTES ? '' : directory, async () => {
    const [bytes, { restoreFiles }] = await Promise.all([
      readStoredBundle(store, archive),
      import('./restore-files.js'),
    ]);
    const files = await restoreFiles(bytes, directory, isInPlace);
    index.set(location, { verified: { sha256, files, stamp: computeStamp(directory, files) } });
  });
}
