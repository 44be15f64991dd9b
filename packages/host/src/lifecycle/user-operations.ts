import type { PluginRecord, SettingValue } from '@dev3d/core';
import { isUserScoped } from '@dev3d/core/internal';
import type { ChangeOptions } from '../api/audit.js';
import { HostError } from '../api/errors.js';
import type { HostStore } from '../api/store.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { ToPluginRecord } from '../registry/records.js';
import { resolveUserScope } from '../registry/users/user-scope.js';
import type { AuditLog } from '../services/audit/audit-log.js';
import { getUserKey } from '../store/user-keys.js';
import type { UserValuesCache } from '../services/user-values-cache.js';
import { deleteUserDocuments, readUserValues, updateUserSecrets, updateUserSettings } from '../store/user-values.js';
import type { Lifecycle } from './lifecycle.js';
import { requireStorageKey, validateSecret, withoutSecret, withSettings } from './operator-config.js';
import type { UserDirectories } from '../services/user-directories.js';

/** Reads and changes users' own values. No change restarts a plugin. */
export interface UserOperations {
  getUserRecord: (id: string, userId: string) => Promise<PluginRecord>;
  configure: (id: string, values: Record<string, SettingValue | null>, userId: string) => Promise<PluginRecord>;
  setSecret: (id: string, key: string, value: string, userId: string) => Promise<PluginRecord>;
  removeSecret: (id: string, key: string, userId: string) => Promise<PluginRecord>;
  deleteUser: (userId: string, options?: ChangeOptions) => Promise<void>;
}

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
  userValues: UserValuesCache;
  userDirectories: UserDirectories;
  auditLog: AuditLog;
  toPluginRecord: ToPluginRecord;
}

function requireUserScope({ manifest }: PluginInstance, kind: 'setting' | 'secret', key: string): void {
  const fields = kind === 'setting' ? manifest.settings : (manifest.secrets ?? []);
  const keys = fields.filter(isUserScoped).map((field) => field.key);
  if (keys.includes(key)) return;
  throw new HostError(
    `invalid-${kind}`,
    `${manifest.id} has no ${kind} "${key}" with "scope": "user". A user can set: ${keys.join(', ') || 'none'}.`,
  );
}

export function createUserOperations(dependencies: Dependencies): UserOperations {
  const { lifecycle, plugins, store, userValues, userDirectories, auditLog, toPluginRecord } = dependencies;

  const findPlugin = async (id: string): Promise<PluginInstance> => {
    await lifecycle.loadPlugin(id);
    return plugins.find(id);
  };

  const toUserRecord = async (plugin: PluginInstance, userId: string): Promise<PluginRecord> => {
    const { manifest, configuration } = plugin;
    const stored = await readUserValues(store, userId, configuration.storageKey);
    const { values, missingValues } = resolveUserScope(manifest, configuration, userId, stored);
    const record = toPluginRecord(plugin, userId);
    return {
      ...record,
      settings: { ...record.settings, ...values.settings },
      secrets: record.secrets.map((secret) =>
        isUserScoped(secret) ? { ...secret, set: Object.hasOwn(values.secrets ?? {}, secret.key) } : secret,
      ),
      problems: [...record.problems, ...missingValues],
    };
  };

  /** The store's notification does the same, but may arrive after the caller's next listing. */
  const discardOutdatedServers = (userId: string): Promise<unknown> =>
    Promise.all(
      plugins.userRoutes.plugins.flatMap(({ code }) => code?.users?.servers?.discardIfOutdated(userId) ?? []),
    );

  const changeUserValues = async (
    id: string,
    userId: string,
    updateStore: (plugin: PluginInstance, storageKey: string) => Promise<void>,
  ): Promise<PluginRecord> => {
    const plugin = await findPlugin(id);
    // Also after a failure, because a commit whose response was lost may have been applied.
    await updateStore(plugin, requireStorageKey(plugin)).finally(() => userValues.evict(userId));
    await discardOutdatedServers(userId);
    return toUserRecord(plugin, userId);
  };

  return {
    getUserRecord: async (id, userId) => toUserRecord(await findPlugin(id), userId),
    configure: (id, values, userId) =>
      changeUserValues(id, userId, async (plugin, storageKey) => {
        const update = withSettings(plugin.manifest, values);
        for (const key of Object.keys(values)) requireUserScope(plugin, 'setting', key);
        await updateUserSettings(store, userId, storageKey, (settings) => update({ settings }).settings ?? {});
      }),
    setSecret: (id, key, value, userId) =>
      changeUserValues(id, userId, async (plugin, storageKey) => {
        requireUserScope(plugin, 'secret', key);
        validateSecret(plugin, [], key, value, undefined);
        await updateUserSecrets(store, userId, storageKey, (secrets) => ({ ...secrets, [key]: { value } }));
      }),
    removeSecret: (id, key, userId) =>
      changeUserValues(id, userId, (plugin, storageKey) =>
        updateUserSecrets(store, userId, storageKey, (secrets) => withoutSecret(plugin.id, secrets, key)),
      ),
    async deleteUser(userId, { actor } = {}) {
      // The audit log keeps a digest, because the id is the user's data too.
      const userKey = getUserKey(userId);
      const action = { action: 'deleteUser', actor: actor === userId ? userKey : actor };
      const auditWrites = auditLog.createEntryWrites(action, null, [{ path: 'userIdSha256', before: userKey }]);
      await deleteUserDocuments(store, userId, auditWrites).finally(() => userValues.evict(userId));
      await Promise.all([discardOutdatedServers(userId), userDirectories.applyDeletions(userKey)]);
    },
  };
}
