import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { readDocument, updateDocument, type Collection } from './collections.js';
import type { HostStore } from '../api/store.js';

/** The operator's settings for all installs. */
export interface InstallerSettings {
  /** Names this store's part of the install directory, which other stores may share. */
  owner?: string;
  trustedKeys?: string[];
  signedOnly?: boolean;
  catalogs?: { name: string; url: string }[];
}

const KEY = 'installer';

const INSTALLER_SETTINGS: Collection<InstallerSettings> = {
  name: 'host',
  empty: {},
  findProblem({ owner = '0', trustedKeys = [], signedOnly = false, catalogs = [] }) {
    if (typeof owner !== 'string' || !/^[\da-f]+$/.test(owner)) return '"owner" must be hexadecimal digits';
    if (!isStringList(trustedKeys)) return '"trustedKeys" must be a list of strings';
    if (typeof signedOnly !== 'boolean') return '"signedOnly" must be true or false';
    const isCatalog = (catalog: unknown): boolean => isRecord(catalog) && isStringList([catalog.name, catalog.url]);
    return Array.isArray(catalogs) && catalogs.every(isCatalog)
      ? undefined
      : '"catalogs" must list a "name" and a "url" each';
  },
};

export const readInstallerSettings = (store: HostStore): Promise<InstallerSettings> =>
  readDocument(store, INSTALLER_SETTINGS, KEY);

/** Replaces the fields that `change` returns, and resolves to the updated settings. */
export async function changeInstallerSettings(
  store: HostStore,
  change: (current: InstallerSettings) => InstallerSettings,
): Promise<InstallerSettings> {
  let changed = INSTALLER_SETTINGS.empty;
  await updateDocument(store, INSTALLER_SETTINGS, KEY, (current) => (changed = { ...current, ...change(current) }));
  return changed;
}
