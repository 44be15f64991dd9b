import type { PluginManifest, Problem, SettingValue, SettingValues } from '@dev3d/core';
import { isEmptySetting, isUserScoped, validateSettingValue } from '@dev3d/core/internal';
import type { UserValues } from '@dev3d/guest/protocol/messages';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { resolveUserHosts } from '../../sandbox/access.js';
import type { StoredSecrets } from '../../store/collections.js';
import { findGrant } from '../../store/oauth/grant-documents.js';
import { getRefreshTime, type OAuthGrant } from '../../store/oauth/grant.js';
import type { StoredUserValues } from '../../store/user-values.js';
import type { Configuration } from '../configuration.js';
import { createLoginProblem, isGrantValid, listOAuthTargets, type OAuthTarget } from '../oauth-targets.js';

export interface ScopedGrant {
  target: OAuthTarget;
  grant: OAuthGrant;
}

/** One caller's view of a plugin's user-scoped settings and secrets, and of its OAuth secrets. */
export interface UserScope {
  values: UserValues;
  /** Contains only this user's secrets. Undefined if there is none. */
  redactor: Redactor | undefined;
  /** The hosts that the user's own settings name. They never allow a private address. */
  hosts: string[];
  /** One problem for each required value that is not set. */
  missingValues: Problem[];
  grants: ScopedGrant[];
  /** When the first of `grants` is due for a refresh. Infinity if none is. */
  refreshAt: number;
}

function findMissingUserValues(
  { id: pluginId, settings, secrets = [] }: PluginManifest,
  values: Required<UserValues>,
  userId: string | undefined,
  targets: OAuthTarget[],
): Problem[] {
  const userIdField = userId !== undefined && { userId };
  const createProblem = (kind: 'secret' | 'setting', { key, label }: { key: string; label: string }): Problem => ({
    code: 'not-connected',
    message:
      userId === undefined
        ? `the ${kind} "${key}" (${label}) has a value for each user, and the call has no caller.userId. A call without a user, such as a schedule's run, needs the operator's value.`
        : `this user has not set the ${kind} "${key}" (${label}).`,
    details: { key, label, ...userIdField },
    remediation: { action: kind === 'secret' ? 'set-secret' : 'configure', pluginId, key, ...userIdField },
  });
  return [
    ...secrets
      .filter((field) => isUserScoped(field) || field.oauth)
      .filter(({ key, required }) => required && !Object.hasOwn(values.secrets, key))
      .map((field) => {
        const target = targets.find(({ key }) => key === field.key);
        return target ? createLoginProblem(pluginId, target, userId) : createProblem('secret', field);
      }),
    ...settings
      .filter((field) => isUserScoped(field) && field.required && isEmptySetting(values.settings[field.key]))
      .map((field) => createProblem('setting', field)),
  ];
}

interface ScopeSources {
  userId: string | undefined;
  ownSettings: SettingValues;
  ownSecrets: Record<string, string>;
  /** The documents that contain the caller's grants, and the grants that all callers share. */
  ownDocument: StoredSecrets;
  operatorDocument: StoredSecrets;
}

function createScope(manifest: PluginManifest, configuration: Configuration, sources: ScopeSources): UserScope {
  const { userId, ownSettings, ownSecrets, ownDocument, operatorDocument } = sources;
  const secrets = { ...ownSecrets };
  const grants: ScopedGrant[] = [];
  // A shared connection to a server gets its token by itself.
  const targets = listOAuthTargets(manifest, configuration, { settings: ownSettings, secrets: ownSecrets }).filter(
    (target) => target.config ?? target.isUserScoped,
  );
  for (const target of targets) {
    const { key } = target;
    const grant = findGrant(target.isUserScoped ? ownDocument : operatorDocument, key);
    const staticToken = Object.hasOwn(configuration.secrets, key) ? configuration.secrets[key] : undefined;
    if (isGrantValid(target, grant)) {
      grants.push({ target, grant });
      // A user's connection also gets its token by itself, so that a refresh does not replace the connection.
      secrets[key] = target.config ? grant.tokens.accessToken : '';
    } else if (staticToken !== undefined) secrets[key] = staticToken;
  }
  const secretValues = [...Object.values(ownSecrets), ...grants.map(({ grant }) => grant.tokens.accessToken)];
  const settings = { ...configuration.settings, ...ownSettings };
  return {
    // Sent with every call, so an empty part is omitted.
    values: Object.keys(ownSettings).length > 0 ? { settings: ownSettings, secrets } : { secrets },
    redactor: secretValues.length > 0 ? new Redactor(secretValues) : undefined,
    hosts: resolveUserHosts(manifest, ownSettings, configuration.access),
    missingValues: findMissingUserValues(manifest, { settings, secrets }, userId, targets),
    grants,
    refreshAt: Math.min(...grants.map(({ grant }) => getRefreshTime(grant))),
  };
}

/** A user without a valid value for a setting gets the operator's. A secret has no such default. */
export function resolveUserScope(
  manifest: PluginManifest,
  configuration: Configuration,
  userId: string,
  stored: StoredUserValues,
  operatorDocument = configuration.storedSecrets,
): UserScope {
  const ownSettings: SettingValues = {};
  for (const field of manifest.settings.filter(isUserScoped)) {
    const value = stored.settings[field.key];
    if (validateSettingValue(field, value) === undefined) ownSettings[field.key] = value as SettingValue;
  }
  const ownSecrets: Record<string, string> = {};
  for (const { key } of (manifest.secrets ?? []).filter(isUserScoped)) {
    const secret = Object.hasOwn(stored.secrets, key) ? stored.secrets[key] : undefined;
    if (secret?.value) ownSecrets[key] = secret.value;
  }
  const ownDocument = stored.secrets;
  return createScope(manifest, configuration, { userId, ownSettings, ownSecrets, ownDocument, operatorDocument });
}

/** The scope of a call without a user. It has the secrets that the operator set without a user, and no user's. */
export function resolveOperatorScope(
  manifest: PluginManifest,
  configuration: Configuration,
  operatorDocument = configuration.storedSecrets,
): UserScope {
  return createScope(manifest, configuration, {
    userId: undefined,
    ownSettings: {},
    ownSecrets: configuration.operatorScopedSecrets,
    ownDocument: operatorDocument,
    operatorDocument,
  });
}
