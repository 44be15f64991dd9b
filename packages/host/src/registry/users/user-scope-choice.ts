import type { PluginManifest, SecretField } from '@dev3d/core';
import { isUserScoped, listServers } from '@dev3d/core/internal';
import type { UserScopeChoice } from '../../api/users.js';

export const hasUserScope = ({ settings, secrets = [] }: PluginManifest): boolean =>
  settings.some(isUserScoped) || secrets.some(isUserScoped);

const undeclaredSecrets = new WeakSet<SecretField>();

/** Whether the field exists only because the operator made its key per user. */
export const isUndeclaredSecret = (field: SecretField): boolean => undeclaredSecrets.has(field);

function createUndeclaredSecret(key: string): SecretField {
  const field: SecretField = { key, label: key, required: true, scope: 'user' };
  undeclaredSecrets.add(field);
  return field;
}

/** Returns the manifest with `scope: 'user'` on the chosen fields. Only a plugin of MCP servers has such a choice. */
export function applyUserScopeChoice(manifest: PluginManifest, choice: UserScopeChoice = {}): PluginManifest {
  const { secrets: secretKeys = [], settings: settingKeys = [] } = choice;
  if (secretKeys.length + settingKeys.length === 0 || listServers(manifest).length === 0) return manifest;
  const { secrets = [], settings } = manifest;
  const undeclaredKeys = secretKeys.filter((key) => !secrets.some((field) => field.key === key));
  return {
    ...manifest,
    settings: settings.map((field) => (settingKeys.includes(field.key) ? { ...field, scope: 'user' } : field)),
    secrets: [
      ...secrets.map((field): SecretField =>
        secretKeys.includes(field.key) ? { ...field, required: true, scope: 'user' } : field,
      ),
      ...undeclaredKeys.map(createUndeclaredSecret),
    ],
  };
}
