import type { PluginRecord } from '@dev3d/core';
import type { FetchOptions } from '../../api/installer.js';
import type { HostStore } from '../../api/store.js';
import { readStoredConfig } from '../../registry/stored-config.js';
import { combineGrants, subtractGrants } from '../../sandbox/grants.js';
import { OPERATOR_CONFIG, SECRETS, updateDocument, type StoredSecrets } from '../../store/collections.js';
import { install } from '../install.js';
import type { Candidate } from '../sources/candidate.js';
import type { PreparedServer } from './plan-server.js';

export type InstallDependencies = Parameters<typeof install>[0];

/** Stores a server's secrets and hosts, and returns a function that restores the earlier ones. */
async function storeServerConfig(
  store: HostStore,
  storageKey: string,
  { secrets, previousHosts, plan }: PreparedServer,
): Promise<() => Promise<void>> {
  const earlier = await readStoredConfig(store, storageKey);
  const newSecrets = [...secrets].flatMap(([key, value]) => (value === undefined ? [] : [[key, { value }] as const]));
  if (newSecrets.length > 0)
    await updateDocument(store, SECRETS, storageKey, (stored) => ({ ...stored, ...Object.fromEntries(newSecrets) }));
  const changesHosts = plan.hosts.length > 0 || previousHosts.length > 0;
  if (changesHosts) {
    await updateDocument(store, OPERATOR_CONFIG, storageKey, (config) => ({
      ...config,
      grants: combineGrants(subtractGrants(config.grants, { network: previousHosts }), { network: plan.hosts }),
    }));
  }
  const omitIfEmpty = <Document extends object>(document: Document): Document | undefined =>
    Object.keys(document).length > 0 ? document : undefined;
  // The other secrets stay as they are now, because an OAuth token may have been rotated meanwhile.
  const restoreSecrets = (stored: StoredSecrets): StoredSecrets | undefined => {
    const isNew = (key: string): boolean => secrets.get(key) !== undefined;
    const keptEntries = Object.entries(stored).filter(([key]) => !isNew(key));
    const restoredEntries = Object.entries(earlier.secrets).filter(([key]) => isNew(key));
    return omitIfEmpty(Object.fromEntries([...keptEntries, ...restoredEntries]));
  };
  return async () => {
    if (newSecrets.length > 0) await updateDocument(store, SECRETS, storageKey, restoreSecrets);
    if (changesHosts)
      await updateDocument(store, OPERATOR_CONFIG, storageKey, () => omitIfEmpty(earlier.operatorConfig));
  };
}

/** Installs an approved server. Its secrets and hosts are stored just before the trial start, which needs them. */
export function installServer(
  dependencies: InstallDependencies,
  prepared: PreparedServer & { candidate: Candidate },
  options: FetchOptions & { disabled?: boolean },
): Promise<PluginRecord> {
  const { store, review, switchVersion } = dependencies;
  let storageKey = prepared.plan.id;
  const serverDependencies: InstallDependencies = {
    ...dependencies,
    async review(...args) {
      const reviewed = await review(...args);
      storageKey = reviewed.storage.storageKey;
      return reviewed;
    },
    async switchVersion(...args) {
      const restoreConfig = await storeServerConfig(store, storageKey, prepared);
      try {
        return await switchVersion(...args);
      } catch (error) {
        await restoreConfig();
        throw error;
      }
    },
  };
  return install(serverDependencies, prepared.candidate, { ...options, approve: prepared.plan.request?.fingerprint });
}
