import type { TreeNode } from '@dev3d/core';
import { formatSuggestion, TREE_ACTIONS } from '@dev3d/core/internal';
import type { Route } from '../registry/routing-table.js';
import {
  parseNonNegativeNumber,
  parseUnknown,
  fields,
  list,
  oneOf,
  optional,
  parseString,
} from '@dev3d/guest/protocol/parsers';
import type { PluginDispatcher } from '../api/dispatcher.js';
import type { PluginCalls } from './plugin-calls.js';
import type { PluginSet } from '../registry/plugin-set.js';

const MAX_NODES = 10_000;

const NODE = fields<TreeNode>({
  id: parseString,
  label: parseString,
  status: parseString,
  parentId: optional(parseString),
  color: optional(parseString),
  startedAt: optional(parseNonNegativeNumber),
  endedAt: optional(parseNonNegativeNumber),
  tokens: optional(parseNonNegativeNumber),
  detail: optional(parseString),
  sessionId: optional(parseString),
});

interface Dependencies {
  calls: PluginCalls;
  plugins: PluginSet;
}

export function createPanelCalls({
  calls,
  plugins,
}: Dependencies): Pick<PluginDispatcher, 'renderPanel' | 'treeNodes' | 'treeAction'> {
  const findPanelRoute = async (id: string): Promise<Route<'panel'>> => {
    await calls.ensureRegistrations(({ manifest }) => id.startsWith(`${manifest.id}:`));
    const { panels } = plugins.routes;
    const route = panels.get(id);
    if (route) return route;
    throw new Error(`No loaded plugin has a tree panel "${id}".${formatSuggestion(id, panels.keys())}`);
  };

  return {
    async renderPanel(pluginId, panelId, options) {
      await calls.ensureRegistrations(({ id }) => id === pluginId);
      const route = plugins.routes.widgets.get(`${pluginId}:${panelId}`);
      if (!route) throw new Error(`No loaded plugin "${pluginId}" renders a panel "${panelId}".`);
      return calls.callRoute(`Panel "${panelId}"`, route, { ...options, input: null, parser: list(parseUnknown) });
    },
    treeNodes: async (id, options) =>
      calls.callRoute(`Panel "${id}"`, await findPanelRoute(id), {
        ...options,
        input: null,
        parser: list(NODE, 0, MAX_NODES),
      }),
    async treeAction(id, action, nodeId, options) {
      const route = await findPanelRoute(id);
      if (!route.registration.hasActions) throw new Error(`Panel "${id}" has no actions.`);
      const input = [oneOf(TREE_ACTIONS)(action, 'The action'), nodeId];
      await calls.callRoute(`Panel "${id}"`, route, { ...options, input, parser: parseUnknown });
    },
  };
}
