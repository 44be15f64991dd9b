import type { PluginManifest } from '@dev3d/core';
import { listServers, listStdioServers } from '@dev3d/core/internal';
import type { Isolation } from '../api/options.js';
import type { EvictionPolicy } from '../runtime/plugin-runner.js';
import type { Configuration } from './configuration.js';

const hasOnlyServers = (manifest: PluginManifest): boolean =>
  manifest.entry === undefined && listServers(manifest).length > 0;

/** Whether the plugin's code waits for its first use, once its registrations are known. */
export const startsOnDemand = (manifest: PluginManifest): boolean =>
  manifest.activation === 'onDemand' || hasOnlyServers(manifest);

/** Returns the policy for a plugin's shared process. */
export function getEvictionPolicy(
  manifest: PluginManifest,
  { limitOverrides }: Configuration,
  isolation: Isolation,
): EvictionPolicy {
  const hasCodeProcess = manifest.entry !== undefined && isolation === 'process';
  const processCount = listStdioServers(manifest).length + (hasCodeProcess ? 1 : 0);
  const hasServers = listServers(manifest).length > 0;
  if (!hasServers && !hasCodeProcess) return { processCount, evictable: 'never' };
  if (limitOverrides.idleTimeoutMs !== undefined)
    return { processCount, evictable: limitOverrides.idleTimeoutMs === Infinity ? 'never' : 'always' };
  if (!startsOnDemand(manifest)) return { processCount, evictable: 'never' };
  // An MCP server may keep session state in memory, but has none before its first call.
  return { processCount, evictable: hasServers ? 'untilFirstCall' : 'always' };
}
