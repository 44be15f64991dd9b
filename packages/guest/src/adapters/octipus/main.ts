// Embedded in the build of each Octipus plugin.
import type { PluginModule } from '@dev3d/core';
import { isRecord, describeType } from '@dev3d/utils/type-guards';
import { HookRegistry } from './hooks.js';
import { createLogger } from './logger.js';
import * as sdk from './sdk.js';
import { registerTools } from './tools.js';

interface OctipusPlugin {
  tools: Record<string, unknown>;
  initialize?: (context: object) => unknown;
  shutdown?: () => unknown;
}

const hooks = new HookRegistry();

export const modules = { '@octipus/plugin-sdk': sdk, '@/core/agent/hooks': { getAgentHooks: () => hooks } };

function resolvePlugin(namespace: Record<string, unknown>): OctipusPlugin {
  const plugin = namespace.default ?? namespace;
  if (isRecord(plugin) && typeof plugin.name === 'string' && isRecord(plugin.tools)) return plugin as never;
  // An entry that only registers hooks has nothing to export.
  if (hooks.used && Object.keys(plugin).length === 0) return { tools: {} };
  const { name, tools } = plugin as Record<string, unknown>;
  const problem = typeof name === 'string' ? `"tools" is ${describeType(tools)}` : `"name" is ${describeType(name)}`;
  throw new Error(`the entry's ${problem}. An Octipus plugin needs: export default { name: '…', tools: { … } }`);
}

export function adapt(namespace: Record<string, unknown>): PluginModule {
  let initialized: OctipusPlugin | undefined;
  return {
    async activate(api) {
      const plugin = resolvePlugin(namespace);
      hooks.connect(api);
      await plugin.initialize?.({ logger: createLogger(api), config: {} });
      initialized = plugin;
      registerTools(api, plugin.tools);
    },
    deactivate: () => initialized?.shutdown?.(),
  };
}
