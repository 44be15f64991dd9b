import { isOutage } from '@dev3d/guest/protocol/registrations';
import type { PluginInstance } from './plugin-instance.js';

/** Returns the error of each of the plugin's MCP servers that is down. */
export function listOutages({ code }: PluginInstance): string[] {
  return (code?.registrations ?? []).filter(isOutage).map(({ name }) => name);
}

/** Returns the server errors of `next` if they would remove tools that `current` has. */
export async function findServerRegression(current: PluginInstance, next: PluginInstance): Promise<string | undefined> {
  const outages = listOutages(next);
  if (outages.length === 0) return undefined;
  if (!current.code?.registrations) await current.code?.start();
  const nextTools = new Map(next.tools);
  const losesTools =
    outages.length > listOutages(current).length && current.tools.some(([name]) => !nextTools.has(name));
  return losesTools ? outages.join('\n') : undefined;
}
