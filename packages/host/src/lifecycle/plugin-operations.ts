import type { PluginGrants, PluginRecord, SettingValue } from '@dev3d/core';
import { OPERATOR_CONFIG, readDocument, SECRETS, updateDocument } from '../store/collections.js';
import { INSTALLS } from '../store/installs.js';
import { createLimitOperations, type LimitOperations } from './limit-operations.js';
import {
  requireStorageKey,
  validateSecret,
  withGrants,
  withoutGrants,
  withoutSecret,
  withSettings,
  type ConfigUpdate,
} from './operator-config.js';
import type { ChangeOptions } from '../api/audit.js';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import type { LimitSettings } from '../registry/limit-settings.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { Lifecycle } from './lifecycle.js';
import type { Transition } from './transition.js';
import type { ToPluginRecord } from '../registry/records.js';
import { HostError } from '../api/errors.js';
import type { UserOperations } from './user-operations.js';
import type { Isolation } from '../api/options.js';
import type { UserScopeChoice } from '../api/users.js';
import { withUserScope } from './user-scope-config.js';

export interface UserOptions extends ChangeOptions {
  /** Changes this user's own value, restarts nothing, and resolves to the record as that user sees it. */
  userId?: string;
}

/** A method that changes a plugin resolves to its record afterwards, or rejects with a `HostError`. */
export interface PluginOperations extends LimitOperations {
  /** Enables a plugin, or retries a failed one, from disk. Rejects if it still fails. */
  enable(id: string, options?: ChangeOptions): Promise<PluginRecord>;
  /** Removes a plugin's contributions, aborts its calls in flight, and stops its process. */
  disable(id: string, options?: ChangeOptions): Promise<PluginRecord>;
  /** Reloads from disk; calls in flight finish on the old code. If the new code fails, the old code keeps serving. */
  reload(id: string): Promise<PluginRecord>;
  /** Finds the plugin directories that were added or removed since the load. Other plugins keep running. */
  refresh(): Promise<void>;
  /** Stores settings and restarts the plugin. A null value resets its key to the default. */
  configure(id: string, values: Record<string, SettingValue | null>, options?: UserOptions): Promise<PluginRecord>;
  grant(id: string, grants: PluginGrants, options?: ChangeOptions): Promise<PluginRecord>;
  /** Revokes access, whether it was granted or declared, and stops the process that had it. */
  revoke(id: string, grants: PluginGrants, options?: ChangeOptions): Promise<PluginRecord>;
  /** With `env`, the secret also sets that environment variable of the plugin. */
  setSecret(id: string, key: string, value: string, options?: UserOptions & { env?: string }): Promise<PluginRecord>;
  removeSecret(id: string, key: string, options?: UserOptions): Promise<PluginRecord>;
  /** Stores which of a plugin's secrets, settings and processes are per user. An omitted field keeps its value. */
  setUserScope(id: string, choice: UserScopeChoice, options?: ChangeOptions): Promise<PluginRecord>;
  /** Returns what `setUserScope` has stored. */
  getUserScope(id: string): Promise<Required<UserScopeChoice>>;
  /** The record with one user's settings and secrets, and a `not-connected` problem for each that the user must set. */
  getUserRecord(id: string, userId: string): Promise<PluginRecord>;
  /** Deletes everything that is stored for a user: settings, secrets, state, data directories, runs and sessions. */
  deleteUser(userId: string, options?: ChangeOptions): Promise<void>;
}

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
  paths: HostPaths;
  toPluginRecord: ToPluginRecord;
  limitSettings: LimitSettings;
  users: UserOperations;
  isolation: Isolation;
}

export function createPluginOperations(dependencies: Dependencies): PluginOperations {
  const { lifecycle, plugins, store, paths, toPluginRecord, limitSettings, users } = dependencies;

  const changePlugin = async (id: string, transition: Transition): Promise<PluginRecord> => {
    const record = toPluginRecord(await lifecycle.change(id, transition));
    // Only `enable` and `reload` require a working plugin; other changes are stored even if it then fails.
    if (transition.bypassCache && record.status === 'error')
      throw new HostError('plugin-failed', record.error ?? id, { problems: record.problems });
    return record;
  };

  const storeConfigUpdate =
    (createUpdate: (plugin: PluginInstance) => ConfigUpdate) => async (plugin: PluginInstance) =>
      updateDocument(store, OPERATOR_CONFIG, requireStorageKey(plugin), createUpdate(plugin));
  const storeEnabled = (enabled: boolean) =>
    storeConfigUpdate(() => (current) => ({ ...current, enabled, enabledAt: enabled ? Date.now() : undefined }));

  const setOperatorSecret = (id: string, key: string, value: string, env: string | undefined): Promise<PluginRecord> =>
    changePlugin(id, {
      async updateStore(plugin) {
        const { awaitedSecrets = [] } = await readDocument(store, INSTALLS, plugin.id);
        validateSecret(plugin, awaitedSecrets, key, value, env);
        await updateDocument(store, SECRETS, requireStorageKey(plugin), (secrets) => ({
          ...secrets,
          [key]: { value, env: env ?? secrets[key]?.env },
        }));
      },
    });
  const removeOperatorSecret = (id: string, key: string): Promise<PluginRecord> =>
    changePlugin(id, {
      abortReason: 'its secret was removed',
      updateStore: async (plugin) =>
        updateDocument(store, SECRETS, requireStorageKey(plugin), (secrets) => withoutSecret(plugin.id, secrets, key)),
    });

  return {
    ...createLimitOperations({
      lifecycle,
      plugins,
      store,
      limitSettings,
      updatePluginLimits: (id, update) =>
        changePlugin(id, {
          updateStore: storeConfigUpdate(() => (current) => ({ ...current, limits: update(current.limits) })),
        }),
    }),
    enable: (id) =>
      changePlugin(id, {
        bypassCache: true,
        keepCurrentOnFailure: true,
        updateStore: async (plugin) => (plugin.hasOwnId ? storeEnabled(true)(plugin) : undefined),
      }),
    disable: (id) => changePlugin(id, { updateStore: storeEnabled(false), abortReason: 'its plugin was disabled' }),
    refresh: () => lifecycle.refresh(),
    reload: (id) => changePlugin(id, { bypassCache: true, keepCurrentOnFailure: true }),
    configure: (id, values, { userId } = {}) =>
      userId === undefined
        ? changePlugin(id, { updateStore: storeConfigUpdate(({ manifest }) => withSettings(manifest, values)) })
        : users.configure(id, values, userId),
    grant: (id, grants) =>
      changePlugin(id, { updateStore: storeConfigUpdate((plugin) => withGrants(plugin, grants, paths)) }),
    revoke: (id, grants) =>
      changePlugin(id, {
        updateStore: storeConfigUpdate((plugin) => withoutGrants(plugin, grants, paths)),
        abortReason: 'its access was revoked',
      }),
    async setSecret(id, key, value, { env, userId } = {}) {
      if (userId === undefined) return setOperatorSecret(id, key, value, env);
      if (env !== undefined)
        throw new HostError('invalid-secret', `A user's secret cannot set the variable ${env}. Omit env.`);
      return users.setSecret(id, key, value, userId);
    },
    removeSecret: (id, key, { userId } = {}) =>
      userId === undefined ? removeOperatorSecret(id, key) : users.removeSecret(id, key, userId),
    setUserScope: (id, choice) =>
      changePlugin(id, {
        updateStore: storeConfigUpdate((plugin) => withUserScope(plugin, choice, dependencies.isolation)),
      }),
    async getUserScope(id) {
      await lifecycle.loadPlugin(id);
      const { userScope } = await readDocument(store, OPERATOR_CONFIG, requireStorageKey(plugins.find(id)));
      return { secrets: [], settings: [], process: false, ...userScope };
    },
    getUserRecord: users.getUserRecord,
    deleteUser: users.deleteUser,
  };
}
