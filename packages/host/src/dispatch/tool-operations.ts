import { HostError } from '../api/errors.js';
import type { HostStore } from '../api/store.js';
import type { Embed, ToolOperations } from '../api/tools.js';
import { listToolInfos } from '../registry/contributions.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { RoutingTable } from '../registry/routing-table.js';
import type { ToolIndex } from '../search/tool-index.js';
import { getToolKey, storeToolSwitch } from '../store/disabled-tools.js';
import { describeUnknownTool, matchesToolPrefix } from './describe-unavailable.js';
import { toLocalToolName } from '../registry/users/user-routes.js';

const DEFAULT_RESULT_COUNT = 5;
const MAX_RESULT_COUNT = 1_000;

interface Dependencies {
  plugins: PluginSet;
  store: HostStore;
  embed: Embed | undefined;
  /** Loads the host, and starts the plugins whose tools are not known yet. */
  learnTools: (userId?: string) => Promise<void>;
  refreshToolSwitches: () => Promise<void>;
}

export function createToolOperations(dependencies: Dependencies): ToolOperations {
  const { plugins, store, learnTools, refreshToolSwitches } = dependencies;
  const indexes = new WeakMap<RoutingTable, ToolIndex>();

  const setToolEnabled = async (name: string, isEnabled: boolean): Promise<void> => {
    await learnTools();
    const route = plugins.routes.tools.get(name) ?? plugins.routes.disabledTools.get(name);
    // The operator may not see a tool that only users' servers list.
    const plugin = route?.plugin ?? plugins.userRoutes.plugins.find((candidate) => matchesToolPrefix(candidate, name));
    if (!plugin) throw new HostError('unknown-tool', describeUnknownTool(name, plugins, false));
    const localName = route?.registration.name ?? toLocalToolName(plugin, name);
    await storeToolSwitch(store, getToolKey(plugin.configuration.storageKey, localName), isEnabled);
    await refreshToolSwitches();
  };

  return {
    disableTool: (name) => setToolEnabled(name, false),
    enableTool: (name) => setToolEnabled(name, true),
    async listTools({ userId } = {}) {
      await learnTools(userId);
      const { tools, disabledTools } = plugins.getRoutes(userId);
      return [
        ...listToolInfos(tools).map((tool) => ({ ...tool, enabled: true })),
        ...listToolInfos(disabledTools).map((tool) => ({ ...tool, enabled: false })),
      ];
    },
    async searchTools(query, { limit = DEFAULT_RESULT_COUNT, include, embed = dependencies.embed, userId } = {}) {
      if (typeof query !== 'string') throw new HostError('invalid-option', 'query must be a string.');
      if (!Number.isInteger(limit) || limit < 1 || limit > MAX_RESULT_COUNT)
        throw new HostError(
          'invalid-option',
          `limit must be an integer from 1 to ${MAX_RESULT_COUNT}; received ${limit}.`,
        );
      // Loaded on first use, because its word lists would slow every start.
      const { ToolIndex } = await import('../search/tool-index.js');
      await learnTools(userId);
      const routes = plugins.getRoutes(userId);
      const index = indexes.getOrInsertComputed(routes, () => new ToolIndex(listToolInfos(routes.tools)));
      return index.search(query, limit, { include, embed });
    },
  };
}
