import type { PluginGrants } from '@dev3d/core';
import type { Launcher } from './confinement.js';

/**
 * Without bubblewrap an MCP server that is not a Node script has the operator's files, as a spawned process does. A
 * manifest that lists MCP servers cannot declare `spawn`, so `grant --spawn` is always the operator's.
 */
export function requiresSpawnGrant({ layer }: Launcher, { spawn, trust }: PluginGrants): boolean {
  return layer !== 'bubblewrap' && !spawn && !trust;
}
