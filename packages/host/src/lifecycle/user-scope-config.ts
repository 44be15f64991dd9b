import { formatSuggestion, listServers } from '@dev3d/core/internal';
import { HostError } from '../api/errors.js';
import type { Isolation } from '../api/options.js';
import type { UserScopeChoice } from '../api/users.js';
import { acceptsAnySecret } from '../registry/configuration.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import { applyUserScopeChoice } from '../registry/users/user-scope-choice.js';
import { findUnsafeUserField } from '../registry/users/user-value-checks.js';
import { VARIABLE_NAME } from '../sandbox/grants.js';
import { findUserScopeChoiceProblem } from '../store/collections.js';
import type { ConfigUpdate } from './operator-config.js';

function validateKeys(
  { definition: { manifest } }: PluginInstance,
  { secrets = [], settings = [] }: UserScopeChoice,
): void {
  if (secrets.length + settings.length > 0 && listServers(manifest).length === 0) {
    throw new HostError(
      'invalid-option',
      `${manifest.id} has no MCP server, so only its manifest can make a setting or secret per user, with "scope": "user".`,
    );
  }
  const settingKeys = manifest.settings.map(({ key }) => key);
  for (const key of settings.filter((candidate) => !settingKeys.includes(candidate)))
    throw new HostError(
      'invalid-setting',
      `${manifest.id} has no setting "${key}".${formatSuggestion(key, settingKeys)}`,
    );
  const secretKeys = (manifest.secrets ?? []).map(({ key }) => key);
  for (const key of secrets.filter((candidate) => !secretKeys.includes(candidate))) {
    const isServerCredential = /^MCP_\w+_(?:TOKEN|HEADER_\w+)$/.test(key);
    if (!acceptsAnySecret(manifest) && !isServerCredential)
      throw new HostError(
        'invalid-secret',
        `${manifest.id} has no secret "${key}". Its secrets are: ${secretKeys.join(', ') || 'none'}.`,
      );
    if (!VARIABLE_NAME.test(key) || key === '__proto__')
      throw new HostError('invalid-secret', `"${key}" cannot be a name. Use letters, digits and underscores.`);
  }
}

/** Each field of `choice` replaces the stored one. */
export function withUserScope(plugin: PluginInstance, choice: UserScopeChoice, isolation: Isolation): ConfigUpdate {
  const choiceProblem = findUserScopeChoiceProblem(choice);
  if (choiceProblem !== undefined) throw new HostError('invalid-option', `${choiceProblem}.`);
  validateKeys(plugin, choice);
  const { manifest } = plugin.definition;
  if (choice.process && isolation === 'inline' && manifest.entry !== undefined)
    throw new HostError('invalid-option', `A process for each user needs the isolation "process"; received "inline".`);
  return (current) => {
    const { secrets, settings, process } = current.userScope ?? {};
    const userScope = {
      secrets: [...new Set(choice.secrets ?? secrets)],
      settings: [...new Set(choice.settings ?? settings)],
      process: choice.process ?? process,
    };
    const unsafeField = findUnsafeUserField(applyUserScopeChoice(manifest, userScope));
    if (unsafeField !== undefined) throw new HostError('invalid-option', unsafeField);
    return { ...current, userScope };
  };
}
