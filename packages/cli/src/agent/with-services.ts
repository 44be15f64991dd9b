import type { PluginManifest } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';

export const mayUseServices = ({ permissions }: PluginManifest): boolean =>
  permissions.includes('models') || permissions.includes('agents');

/** Provides completions and child sessions to plugins during `action`. Imports the agent only if `needsAgent`. */
export async function withServices<Result>(
  host: PluginHost,
  needsAgent: boolean,
  action: () => Promise<Result>,
): Promise<Result> {
  if (!needsAgent) return action();
  const agent = (await import('@dev3d/agent')).createAgent({ host });
  return action().finally(agent.close);
}
