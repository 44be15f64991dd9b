import type { PluginGrants, PluginManifest, SettingValue } from '@dev3d/core';
import { formatSuggestion, isUserScoped, validateSettingValue } from '@dev3d/core/internal';
import { HostError } from '../api/errors.js';
import type { HostPaths } from '../api/paths.js';
import { formatGrantCommand } from '@dev3d/guest/protocol/denials';
import { findWorkspaceProblem, findPathProblem, resolveGrantPaths } from '../sandbox/access.js';
import { ACCESS_LISTS, combineGrants, validateGrants, VARIABLE_NAME, subtractGrants } from '../sandbox/grants.js';
import { MASK } from '@dev3d/utils/redaction/redaction-stream';
import type { OperatorConfig, StoredSecrets } from '../store/collections.js';
import { acceptsAnySecret } from '../registry/configuration.js';
import type { PluginInstance } from '../registry/plugin-instance.js';

// Each `with…` function validates the operator's request, and returns the update for the stored configuration.
export type ConfigUpdate = (current: OperatorConfig) => OperatorConfig;

const MAX_SECRET_LENGTH = 65_536;

/** Returns the key of a plugin's stored documents. A directory without an id of its own has none. */
export function requireStorageKey({ id, hasOwnId, configuration, error }: PluginInstance): string {
  if (hasOwnId) return configuration.storageKey;
  throw new HostError('plugin-failed', `${id} must be fixed first: ${error ?? ''}`);
}

/** Suggests the key that is closest to `input`, or else lists all keys. */
function formatKeyHint(kind: string, input: string, keys: string[]): string {
  if (keys.length === 0) return ` It has no ${kind}.`;
  return formatSuggestion(input, keys) || ` Its ${kind} are: ${keys.join(', ')}.`;
}

/** A null value resets its key to the default. Nothing is written unless every value is valid. */
export function withSettings(
  { id, settings: fields, foreign }: PluginManifest,
  values: Record<string, SettingValue | null>,
): ConfigUpdate {
  const problems = Object.entries(values).flatMap(([key, value]) => {
    const field = fields.find((candidate) => candidate.key === key);
    if (!field && foreign?.anySettings && key !== '__proto__') return [];
    if (!field) {
      const keys = fields.map((candidate) => candidate.key);
      return `${id} has no setting "${key}".${formatKeyHint('settings', key, keys)}`;
    }
    const problem = value === null ? undefined : validateSettingValue(field, value);
    return problem === undefined ? [] : `Setting "${key}" of ${id} ${problem}`;
  });
  if (problems.length > 0) throw new HostError('invalid-setting', `${problems.join(' ')} Nothing was changed.`);
  return (current) => {
    const settings = Object.entries({ ...current.settings, ...values }).filter(([, value]) => value !== null);
    return { ...current, settings: Object.fromEntries(settings) };
  };
}

function parseGrants(grants: PluginGrants, paths: HostPaths): PluginGrants {
  const problem = validateGrants(grants);
  if (problem !== undefined) throw new HostError('invalid-grant', `${problem}.`);
  return resolveGrantPaths(grants, paths);
}

export function withGrants({ id }: PluginInstance, requested: PluginGrants, paths: HostPaths): ConfigUpdate {
  const grants = parseGrants(requested, paths);
  const problem = (grants.workspace ?? 'none') === 'none' ? undefined : findWorkspaceProblem(paths);
  if (problem !== undefined) throw new HostError('invalid-grant', `${id} cannot be granted the workspace. ${problem}`);
  const write = [...(grants.write ?? []), ...(grants.workspace === 'write' ? [paths.workspaceRoot] : [])];
  for (const [kind, list] of [
    ['read', grants.read ?? []],
    ['write', write],
  ] as const) {
    for (const path of list) {
      const pathProblem = findPathProblem(path, kind, paths);
      if (pathProblem === undefined) continue;
      const hint = `Name a narrower path, or give it the operator's full rights: ${formatGrantCommand(id, { kind: 'trust' })}`;
      throw new HostError(
        'invalid-grant',
        `${id} cannot be granted ${kind} access to ${path}: it ${pathProblem}. ${hint}`,
      );
    }
  }
  return (current) => ({
    ...current,
    grants: combineGrants(current.grants, grants),
    revoked: subtractGrants(current.revoked, grants),
  });
}

/** Revoking `workspace: 'write'` leaves reading only if the manifest has the workspace; revoking `'read'` leaves nothing. */
export function withoutGrants(
  { id, manifest, configuration }: PluginInstance,
  requested: PluginGrants,
  paths: HostPaths,
): ConfigUpdate {
  const { workspace, spawn, native, sampling, trust, ...lists } = parseGrants(requested, paths);
  const { granted } = configuration.access;
  return (current) => {
    const knownGrants = combineGrants(combineGrants(current.grants, current.revoked), granted);
    for (const list of ACCESS_LISTS) {
      const unknownEntry = lists[list]?.find((entry) => !knownGrants[list]?.includes(entry));
      if (unknownEntry === undefined) continue;
      const hint = granted[list].length > 0 ? `Revoke one of: ${granted[list].join(', ')}.` : 'It has none.';
      throw new HostError('invalid-grant', `${id} has no "${list}" entry ${unknownEntry}. ${hint}`);
    }
    const isDeclared = (manifest.access?.workspace ?? 'none') !== 'none';
    const remainingLevel = workspace === 'write' && isDeclared && granted.workspace !== 'none' ? 'read' : 'none';
    const revokedFlags: PluginGrants = {
      workspace: workspace && remainingLevel,
      spawn: spawn ? false : undefined,
      sampling: sampling ? false : undefined,
      native: native ? false : undefined,
      trust: trust ? false : undefined,
    };
    return {
      ...current,
      grants: combineGrants(subtractGrants(current.grants, lists), revokedFlags),
      revoked: combineGrants(current.revoked, lists),
    };
  };
}

/** `awaitedKeys` are the keys that a newer version requires before it can be installed. */
export function validateSecret(
  { manifest, configuration }: PluginInstance,
  awaitedKeys: string[],
  key: string,
  value: string,
  env: string | undefined,
): void {
  const throwInvalid = (message: string): never => {
    throw new HostError('invalid-secret', message);
  };
  const keys = [
    ...(manifest.secrets ?? []).map((field) => field.key),
    ...awaitedKeys,
    ...configuration.access.granted.env,
  ];
  const newNames = keys.includes(key) ? [] : [key];
  if (env !== undefined) newNames.push(env);
  for (const name of newNames) {
    if (!VARIABLE_NAME.test(name) || name === '__proto__')
      throwInvalid(`"${name}" cannot be a name. Use letters, digits and underscores.`);
  }
  if (
    env === undefined &&
    !acceptsAnySecret(manifest) &&
    !keys.includes(key) &&
    !Object.hasOwn(configuration.secrets, key)
  ) {
    const envHint = `To fill an environment variable of the plugin, name it (--env ${key}).`;
    throwInvalid(`${manifest.id} has no secret "${key}".${formatKeyHint('secrets', key, keys)} ${envHint}`);
  }
  if (env !== undefined && manifest.secrets?.some((field) => field.key === key && isUserScoped(field)))
    throwInvalid(`The secret "${key}" has a value for each user, so it cannot set the variable ${env} for all calls.`);
  if (typeof value !== 'string' || value.trim() === '')
    throwInvalid(`The secret "${key}" is empty. Provide a value, or remove the secret.`);
  if (value === MASK) throwInvalid(`"${MASK}" is what the host shows in place of a secret. Pass the real value.`);
  if (value.includes('\0'))
    throwInvalid(`The secret "${key}" contains a NUL character. Pass text, or encode a binary value as Base64.`);
  if (value.length > MAX_SECRET_LENGTH) {
    throwInvalid(
      `The secret "${key}" must be a string of at most ${MAX_SECRET_LENGTH} characters. Grant a file instead.`,
    );
  }
}

export function withoutSecret(pluginId: string, secrets: StoredSecrets, key: string): StoredSecrets {
  if (Object.hasOwn(secrets, key)) return Object.fromEntries(Object.entries(secrets).filter(([name]) => name !== key));
  throw new HostError(
    'invalid-secret',
    `${pluginId} has no stored secret "${key}". It has: ${Object.keys(secrets).join(', ') || 'none'}.`,
  );
}
