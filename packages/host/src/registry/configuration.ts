import type { PluginManifest, SettingValues, Problem } from '@dev3d/core';
import { isEmptySetting, isUserScoped, listServers, mergeSettings, validateSettingValue } from '@dev3d/core/internal';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { resolveAccess, type Access } from '../sandbox/access.js';
import { combineGrants } from '../sandbox/grants.js';
import { mapSettingPaths } from '@dev3d/utils/path-options';
import { extractCredentials } from '@dev3d/utils/redaction/credentials';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { isEncryptionKeyVariable } from '@dev3d/utils/encryption-key-variable';
import type { OperatorConfig, StoredSecrets } from '../store/collections.js';
import { toAbsolutePath, type HostPaths } from '../api/paths.js';
import type { PluginHostOptions } from '../api/options.js';
import type { SecretHistory } from '../services/redaction/secret-history.js';
import type { LimitSettings } from './limit-settings.js';
import { applyUserScopeChoice, hasUserScope, isUndeclaredSecret } from './users/user-scope-choice.js';

/** A plugin's effective configuration, from the host's options and the operator's stored values. */
export interface Configuration {
  /** With `scope: 'user'` on the fields that the operator has made per user. */
  manifest: PluginManifest;
  /** Whether each user has a process or connection of their own. */
  hasUserProcesses: boolean;
  /** Present in the configuration of one user's process. */
  userId?: string;
  /** A user's value selects a server's host, so no private address is allowed. */
  isPublicOnly?: boolean;
  /** The key of its documents in the store, and the name of its data directory. */
  storageKey: string;
  enabled: boolean;
  settings: SettingValues;
  /** Every secret that is set, by key, other than the user-scoped ones. */
  secrets: Record<string, string>;
  /** The user-scoped secrets that were set without a user. Only calls without a user receive them. */
  operatorScopedSecrets: Record<string, string>;
  /** As they were when the instance was created, so the tokens of their OAuth grants may be outdated. */
  storedSecrets: StoredSecrets;
  /** For each call in flight, the hosts that its user's settings name. The plugin may connect to them meanwhile. */
  hostsOfCallsInFlight: Set<{ hosts: string[] }>;
  /** The environment variables that it is granted, or that secrets set. */
  env: Record<string, string>;
  /** Contains only this plugin's secrets and credentials, for its results. */
  redactor: Redactor;
  access: Access;
  limits: Limits;
  /** The limits that are set for this plugin and not for the host. */
  limitOverrides: Partial<Limits>;
  warnings: string[];
}

/** Whether any key is accepted as a secret: a format that cannot declare secrets reads them from the environment. */
export const acceptsAnySecret = ({ foreign, secrets = [] }: PluginManifest): boolean =>
  foreign?.undeclaredSecrets === true && secrets.every(isUndeclaredSecret);

/** Returns one problem for each required secret or setting that `configuration` does not set. */
export function findMissingValues(
  { id: pluginId, secrets = [], settings }: PluginManifest,
  configuration: Configuration,
): Problem[] {
  return [
    ...secrets
      .filter((field) => !isUserScoped(field) && !field.oauth)
      .filter(({ key, required }) => required && !Object.hasOwn(configuration.secrets, key))
      .map(({ key, label }): Problem => ({
        code: 'secret-missing',
        message: `the required secret "${key}" (${label}) is not set.`,
        details: { key },
        remediation: { action: 'set-secret', pluginId, key },
      })),
    ...settings
      .filter((field) => !isUserScoped(field))
      .filter(({ key, required }) => required && isEmptySetting(configuration.settings[key]))
      .map(({ key, label }): Problem => ({
        code: 'setting-missing',
        message: `the required setting "${key}" (${label}) is not set.`,
        details: { key },
        remediation: { action: 'configure', pluginId, key },
      })),
  ];
}

interface Dependencies {
  options: Pick<PluginHostOptions, 'settings' | 'secrets' | 'grants' | 'processPerUser'>;
  paths: HostPaths;
  secretHistory: SecretHistory;
  limitSettings: LimitSettings;
}

/** Also adds each secret and credential that the plugin receives to the host's redactor. */
export type ResolveConfiguration = (
  manifest: PluginManifest,
  operatorConfig: OperatorConfig,
  storedSecrets: StoredSecrets,
  storageKey?: string,
) => Configuration;

export function createConfigurationResolver({
  options,
  paths,
  secretHistory,
  limitSettings,
}: Dependencies): ResolveConfiguration {
  const { processPerUser = false } = options;
  return (declaredManifest, operatorConfig, storedSecrets, storageKey = declaredManifest.id) => {
    const manifest = applyUserScopeChoice(declaredManifest, operatorConfig.userScope);
    const isUserProcessRequired =
      operatorConfig.userScope?.process ||
      (typeof processPerUser === 'boolean' ? processPerUser : processPerUser.includes(manifest.id));
    const hasUserScopedServers = listServers(manifest).length > 0 && hasUserScope(manifest);
    const inputSettings = { ...options.settings?.[manifest.id], ...operatorConfig.settings };
    const settings = manifest.foreign?.anySettings
      ? (inputSettings as SettingValues)
      : mergeSettings(manifest.settings, inputSettings);
    const warnings: string[] = [];
    /** The keys with a valid value from the operator or the host's options, as opposed to a default. */
    const enteredSettings: string[] = [];
    for (const field of manifest.settings.filter(({ key }) => Object.hasOwn(inputSettings, key))) {
      const problem = validateSettingValue(field, inputSettings[field.key]);
      if (problem !== undefined)
        warnings.push(`setting "${field.key}" ${problem} The default is in use, and the value is kept.`);
      else enteredSettings.push(field.key);
    }
    for (const field of manifest.settings.filter(({ type }) => type === 'path')) {
      // The default of another host's format may contain placeholders, which are expanded at launch.
      if (manifest.foreign && !enteredSettings.includes(field.key)) continue;
      const value = String(settings[field.key]);
      settings[field.key] = mapSettingPaths(field, value, (path) => toAbsolutePath(path, paths.workspaceRoot));
    }

    const grants = combineGrants(options.grants?.[manifest.id], operatorConfig.grants);
    const access = resolveAccess(
      { manifest, settings, enteredSettings, grants, revoked: operatorConfig.revoked ?? {} },
      paths,
    );

    const secrets: Record<string, string> = {};
    const operatorScopedSecrets: Record<string, string> = {};
    const addSecret = (key: string, value: string | undefined): void => {
      const isPerUser = manifest.secrets?.some((field) => field.key === key && isUserScoped(field));
      if (value) (isPerUser ? operatorScopedSecrets : secrets)[key] = value;
    };
    for (const [key, value] of Object.entries(options.secrets?.[manifest.id] ?? {})) addSecret(key, value);
    for (const [key, { value }] of Object.entries(storedSecrets)) addSecret(key, value);
    const ownSecrets = [...Object.values(secrets), ...Object.values(operatorScopedSecrets)];

    const env: Record<string, string> = {};
    for (const name of access.granted.trust ? Object.keys(process.env) : access.granted.env) {
      const value = process.env[name];
      if (typeof value !== 'string' || isEncryptionKeyVariable(name)) continue;
      if (access.granted.env.includes(name)) env[name] = value;
      ownSecrets.push(...extractCredentials(name, value));
    }
    secretHistory.record(manifest.id, ownSecrets);
    for (const [key, value] of Object.entries(secrets)) {
      const name =
        storedSecrets[key]?.env ?? (acceptsAnySecret(manifest) || access.granted.env.includes(key) ? key : undefined);
      if (name !== undefined) env[name] = value;
    }
    const limitOverrides = limitSettings.getPluginOverrides(manifest.id, operatorConfig.limits);
    return {
      manifest,
      hasUserProcesses: isUserProcessRequired || hasUserScopedServers,
      storageKey,
      enabled: operatorConfig.enabled ?? true,
      settings,
      secrets,
      operatorScopedSecrets,
      storedSecrets,
      hostsOfCallsInFlight: new Set(),
      env,
      redactor: new Redactor(ownSecrets),
      access,
      limits: { ...limitSettings.hostLimits, ...limitOverrides },
      limitOverrides,
      warnings: [...warnings, ...access.withheld],
    };
  };
}
