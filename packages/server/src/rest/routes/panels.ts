import { TREE_ACTIONS } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import { getUrlAuthority } from '@dev3d/host/internal';
import * as z from 'zod';
import { ServerError } from '../errors.js';
import { OK_RESPONSE, defineRoute } from '../route.js';

const sessionSchema = z.strictObject({ sessionId: z.string().optional() });
const treeActionSchema = sessionSchema.extend({ action: z.enum(TREE_ACTIONS), nodeId: z.string() });

async function runTreeRequest<Result>(
  host: PluginHost,
  id: string,
  sendRequest: () => Promise<Result>,
): Promise<Result> {
  try {
    return await sendRequest();
  } catch (error) {
    const exists = host.contributions().treePanels.some((panel) => panel.id === id);
    throw new ServerError(exists ? 'panel-failed' : 'unknown-panel', (error as Error).message);
  }
}

export const PANEL_ROUTES = [
  defineRoute(
    'GET /api/panels',
    { summary: 'List the panels in their current state, without waiting for a source' },
    ({ panels }) => panels.list(),
  ),
  defineRoute(
    'GET /api/panels/:pluginId/:panelId',
    { summary: 'Get a panel, waiting for its source if a fetch is due' },
    async ({ panels }, { params: { pluginId, panelId } }) => {
      const panel = await panels.read(pluginId, panelId);
      if (panel) return panel;
      throw new ServerError('unknown-panel', `No loaded plugin "${pluginId}" has a panel "${panelId}".`);
    },
  ),
  defineRoute(
    'GET /api/panels/:pluginId/:panelId/host',
    { summary: "Get the host and port of a panel's source, as a grant names them" },
    ({ host }, { params: { pluginId, panelId } }) => {
      const url = host.contributions().uiPanels.find((panel) => panel.pluginId === pluginId && panel.id === panelId)
        ?.source?.url;
      if (url !== undefined) return { host: host.redactor.redact(getUrlAuthority(new URL(url))) };
      throw new ServerError('unknown-panel', `No loaded plugin "${pluginId}" has a panel "${panelId}" with a source.`);
    },
  ),
  defineRoute('GET /api/statuses', { summary: "List the plugins' status lines" }, ({ host }) => host.statuses()),
  defineRoute('GET /api/trees', { summary: 'List the tree panels' }, ({ host }) => host.contributions().treePanels),
  defineRoute(
    'GET /api/trees/:id',
    { summary: "Get a tree panel's nodes", query: sessionSchema },
    ({ host }, { params: { id }, query: caller, request: { signal } }) =>
      runTreeRequest(host, id, () => host.treeNodes(id, { caller, signal })),
  ),
  defineRoute(
    'POST /api/trees/:id/actions',
    { summary: "Act on a tree panel's node", body: treeActionSchema },
    async ({ host }, { params: { id }, body: { action, nodeId, ...caller } }) => {
      await runTreeRequest(host, id, () => host.treeAction(id, action, nodeId, { caller }));
      return OK_RESPONSE;
    },
  ),
];
