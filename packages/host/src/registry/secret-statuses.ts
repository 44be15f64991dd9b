import type { PluginManifest, PluginRecord } from '@dev3d/core';
import { findGrant } from '../store/oauth/grant-documents.js';
import type { Configuration } from './configuration.js';
import { isGrantValid, listOAuthTargets } from './oauth-targets.js';

/** Lists the declared secrets, and any other that the operator has set or authorized. */
export function listSecretStatuses(manifest: PluginManifest, configuration: Configuration): PluginRecord['secrets'] {
  const { secrets, operatorScopedSecrets, storedSecrets } = configuration;
  const targets = listOAuthTargets(manifest, configuration);
  const authorizedKeys = targets
    .filter((target) => isGrantValid(target, findGrant(storedSecrets, target.key)))
    .map(({ key }) => key);
  const setKeys = new Set([...Object.keys(secrets), ...authorizedKeys]);
  const declared = manifest.secrets ?? [];
  const undeclared: typeof declared = [...setKeys]
    .filter((key) => !declared.some((field) => field.key === key))
    .map((key) => ({ key, label: key }));
  return [...declared, ...undeclared].map(({ key, label, required = false, scope }) => ({
    key,
    label,
    required,
    set: setKeys.has(key) || Object.hasOwn(operatorScopedSecrets, key),
    ...(scope === 'user' && { scope }),
    ...(targets.some((target) => target.key === key) && !Object.hasOwn(secrets, key) && { oauth: true as const }),
  }));
}
