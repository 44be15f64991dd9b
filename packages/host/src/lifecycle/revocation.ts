import { WORKSPACE_LEVELS } from '@dev3d/core/internal';
import { ACCESS_LISTS } from '../sandbox/grants.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { StoredConfig } from '../registry/stored-config.js';

/** Returns the reason to abort a plugin's calls in flight, if the configuration that another process stored revokes anything. */
export function describeRevocation(
  { storedConfig: previous, configuration }: PluginInstance,
  { operatorConfig, secrets }: StoredConfig,
): string | undefined {
  const { granted } = configuration.access;
  const { enabled = true, grants = {}, revoked = {} } = operatorConfig;
  if (!enabled) return 'its plugin was disabled';
  if (Object.keys(previous?.secrets ?? {}).some((key) => !Object.hasOwn(secrets, key))) return 'its secret was removed';
  const isAccessRevoked =
    ACCESS_LISTS.some((list) =>
      revoked[list]?.some((entry) => !previous?.operatorConfig.revoked?.[list]?.includes(entry)),
    ) ||
    WORKSPACE_LEVELS.indexOf(grants.workspace ?? 'write') < WORKSPACE_LEVELS.indexOf(granted.workspace) ||
    (granted.spawn && grants.spawn === false) ||
    (granted.sampling && grants.sampling === false) ||
    (granted.native && grants.native === false) ||
    (granted.trust && grants.trust === false);
  return isAccessRevoked ? 'its access was revoked' : undefined;
}
