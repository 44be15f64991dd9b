import type { UserValues } from '@dev3d/guest/protocol/messages';
import { extractCredentials } from '@dev3d/utils/redaction/credentials';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { acceptsAnySecret, type Configuration } from '../configuration.js';
import { resolveOperatorScope, type UserScope } from './user-scope.js';
import { hasUserOrigin } from './user-value-checks.js';

/** An MCP server receives its values when it starts, and not with each call. */
function withServerValues(configuration: Configuration, { settings, secrets = {} }: UserValues): Configuration {
  const { manifest, access } = configuration;
  const variables = Object.entries(secrets).filter(
    ([key]) => acceptsAnySecret(manifest) || access.granted.env.includes(key),
  );
  return {
    ...configuration,
    settings: { ...configuration.settings, ...settings },
    secrets: { ...configuration.secrets, ...secrets },
    env: { ...configuration.env, ...Object.fromEntries(variables) },
  };
}

/** For calls without a user to a plugin whose MCP servers are per user. No server starts without its required values. */
export function createOperatorServerConfiguration(configuration: Configuration): Configuration {
  const { manifest } = configuration;
  const { values, missingValues } = resolveOperatorScope(manifest, configuration);
  if (missingValues.length === 0) return withServerValues(configuration, values);
  return { ...configuration, manifest: { ...manifest, foreign: { ...manifest.foreign, servers: [] } } };
}

/** For one user's MCP servers. The sandbox's paths and private addresses stay those that the operator granted. */
export function createUserServerConfiguration(
  configuration: Configuration,
  { values, hosts }: UserScope,
): Configuration {
  const { manifest, access } = configuration;
  const isPublicOnly = hasUserOrigin(manifest, values);
  // The operator's secrets are not sent to a host that a user chose.
  const merged = withServerValues(isPublicOnly ? { ...configuration, secrets: {}, env: {} } : configuration, values);
  const ownEnv = Object.entries(merged.env).flatMap(([name, value]) => extractCredentials(name, value));
  // A variable that the host inherited is the operator's value, so it must not stand in for a user's secret.
  for (const { key, scope } of manifest.secrets ?? [])
    if (scope === 'user' && !Object.hasOwn(values.secrets ?? {}, key)) Reflect.deleteProperty(merged.env, key);
  return {
    ...merged,
    isPublicOnly,
    operatorScopedSecrets: {},
    redactor: new Redactor([...Object.values(merged.secrets), ...ownEnv]),
    access: { ...access, granted: { ...access.granted, network: [...access.granted.network, ...hosts] } },
  };
}
