import type { PluginRecord } from '@dev3d/core';
import { getPublicToolName } from '@dev3d/core/internal';

/** Returns a tool's namespaced name. `name` is either that name or the name that the plugin registered. */
export function resolveToolName({ manifest, toolNames }: PluginRecord, name: string): string {
  const namespaced = getPublicToolName(manifest, name);
  return toolNames.includes(namespaced) && !toolNames.includes(name) ? namespaced : name;
}
