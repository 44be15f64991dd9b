import { readStoredConfig } from '../registry/stored-config.js';
import { listInstalledVersions, type Install, type InstalledVersion } from '../store/installs.js';
import { createStorageKey, getPluginId, getStorageKey, readOwners, type Owner } from '../store/owners.js';
import type { HostStore } from '../api/store.js';
import type { TransferOptions } from '../api/installer.js';
import { describeOrigin, isSameSource, withoutVersions } from '../store/origins.js';
import { listStorageKeys, type DataLocations } from './stored-data.js';

/** Which stored settings, grants, secrets, state and data a bundle receives. */
export interface StorageChoice {
  storageKey: string;
  /** The key is bound to another source or signer until the install succeeds. */
  isTransfer: boolean;
  /** Whether the plugin starts without stored data that `transferData` would transfer to it. */
  canTransfer: boolean;
  warnings: string[];
}

export interface StorageRequest extends TransferOptions {
  id: string;
  bundle: Owner;
  installed: Install;
  /** For a directory that awaits approval: the key under which the operator has configured it. */
  pendingKey?: string;
}

/** Nothing identifies the publisher of an unsigned local file, except its path or its bytes. */
function isSameOwner(owner: Owner, bundle: Owner): boolean {
  if (!isSameSource(owner.origin, bundle.origin)) return false;
  if (owner.signer !== null) return owner.signer === bundle.signer;
  const { kind, location } = owner.origin;
  const isSamePath = location !== '' && withoutVersions(location) === withoutVersions(bundle.origin.location);
  return kind !== 'local' || isSamePath || owner.sha256 === bundle.sha256;
}

/**
 * Whether `bundle` upgrades `current`, and keeps its data. A change of signer has a consent of its own. Any local file
 * may declare the id, so an unsigned plugin's grants and secrets do not pass to a file at another path.
 */
async function isUpgradeFromVersion(
  store: HostStore,
  id: string,
  current: InstalledVersion,
  bundle: Owner,
): Promise<boolean> {
  if (!isSameSource(current.origin, bundle.origin)) return false;
  const isUpload = bundle.origin.location === '';
  if (current.signer !== null || isUpload || isSameOwner(current, bundle)) return true;
  const { operatorConfig, secrets } = await readStoredConfig(store, getStorageKey(id, current));
  return operatorConfig.grants === undefined && Object.keys(secrets).length === 0;
}

function describeOwner(owner: Owner | undefined): string {
  if (!owner) return 'a plugins directory or an unrecorded source';
  return `${describeOrigin(owner.origin)} (${owner.signer === null ? 'unsigned' : `signed by ${owner.signer}`})`;
}

export async function chooseStorage(
  { store, dataDir }: DataLocations,
  { id, bundle, installed, pendingKey, transferData = false }: StorageRequest,
): Promise<StorageChoice> {
  const owners = new Map(Object.entries(await readOwners(store, id)).reverse());
  const keysWithData = await listStorageKeys({ store, dataDir }, id);
  const installedKeys = listInstalledVersions(installed).map((version) => getStorageKey(id, version));
  // The current version's key comes first, then the others by recency.
  const usedKeys = [...new Set([...owners.keys(), ...keysWithData])].filter(
    (key) => keysWithData.includes(key) || installedKeys.includes(key),
  );
  const ownKeys = usedKeys.filter((key) => {
    const owner = owners.get(key);
    return key === pendingKey || (owner !== undefined && isSameOwner(owner, bundle));
  });
  const isUpgrade =
    installed.current !== undefined && (await isUpgradeFromVersion(store, id, installed.current, bundle));
  const isIdFree = !usedKeys.includes(id) && getPluginId(id) === id;
  const newKey = isIdFree ? id : createStorageKey(id, JSON.stringify([bundle.sha256, usedKeys]));
  const storageKey = ownKeys[0] ?? (isUpgrade ? installedKeys[0] : undefined) ?? newKey;

  const otherKey = usedKeys.find((key) => key !== storageKey && !ownKeys.includes(key) && keysWithData.includes(key));
  if (otherKey === undefined) return { storageKey, isTransfer: false, canTransfer: false, warnings: [] };
  const otherOwner = describeOwner(owners.get(otherKey));
  if (transferData) {
    const warning = `It takes over the settings, grants, secrets, state and data stored for ${id} from ${otherOwner}.`;
    return { storageKey: otherKey, isTransfer: true, canTransfer: false, warnings: [warning] };
  }
  const warning = `It receives none of the settings, grants, secrets, state and data stored for ${id} from ${otherOwner}, which are kept. If it is the same plugin, install it with --transfer-data.`;
  const canTransfer = storageKey !== installedKeys[0];
  return { storageKey, isTransfer: false, canTransfer, warnings: canTransfer ? [warning] : [] };
}
