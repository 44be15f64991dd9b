import { join } from 'node:path';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { HostStore } from '../api/store.js';
import { withStoredBundle } from '../store/bundles.js';
import { readDocument, updateDocument } from '../store/collections.js';
import { INSTALLS, listInstalledVersions, type InstalledVersion } from '../store/installs.js';
import { createArchive } from './sources/fetchers.js';

export interface ArchiveFailure {
  id: string;
  /** Undefined if the install record is unreadable. */
  version?: string;
  error: string;
}

async function storeVersion(store: HostStore, installDir: string, id: string, relativePath: string): Promise<void> {
  await withStoredBundle(store, await createArchive(join(installDir, relativePath)), (archive) => {
    const addArchive = (version: InstalledVersion | undefined): InstalledVersion | undefined =>
      version?.folder === relativePath ? { archive, ...version } : version;
    return updateDocument(store, INSTALLS, id, (install) => {
      const { current, previous } = install;
      return current && { ...install, current: addArchive(current), previous: addArchive(previous) };
    });
  });
}

/** Stores the files of each installed version that is only in `installDir`. It is idempotent, and returns its failures. */
export async function storeInstalledFiles(store: HostStore, installDir: string): Promise<ArchiveFailure[]> {
  const failures: ArchiveFailure[] = [];
  for (const id of await store.keys(INSTALLS.name)) {
    const recordFailure = (error: unknown, version?: string): undefined => {
      failures.push({ id, version, error: getErrorMessage(error) });
    };
    const install = await readDocument(store, INSTALLS, id).catch(recordFailure);
    for (const { archive, folder: relativePath, version } of listInstalledVersions(install ?? {})) {
      if (archive) continue;
      await storeVersion(store, installDir, id, relativePath).catch((error: unknown) => recordFailure(error, version));
    }
  }
  return failures;
}
