import { getToolNamePrefix } from '@dev3d/core/internal';
import type { CallOptions, CallResult } from '@dev3d/host';
import { MAX_TIMER_MS } from '@dev3d/utils/timers';
import * as z from 'zod';
import { rejectOperatorFields, resolveUserId, type Identity } from '../../access/identity.js';
import type { UserView } from '../../access/user-view.js';
import { waitForCallBatch } from '../../call-batch.js';
import { parseTraceHeaders } from '../../trace-headers.js';
import { ServerError } from '../errors.js';
import { OK_RESPONSE, defineRoute } from '../route.js';
import { toContributionsResponse } from '../serializers.js';

const name = z.string().optional();
const options = {
  timeoutMs: z.int().positive().max(MAX_TIMER_MS).optional(),
  caller: z.strictObject({ userId: name, sessionId: name, runId: name, roleId: name }).optional(),
};
const toolCall = z.strictObject({ arguments: z.record(z.string(), z.unknown()).optional(), ...options });
const commandRun = z.strictObject({ text: z.string().optional(), ...options });

const searchQuery = z.strictObject({
  q: z.string().max(10_000),
  limit: z.coerce.number().int().min(1).max(100).optional(),
});

interface CallInput {
  body: Pick<CallOptions, 'timeoutMs' | 'caller'>;
  request: Request;
  identity: Identity;
}

function toCallOptions({
  body: { timeoutMs, caller },
  request: { headers, signal },
  identity,
}: CallInput): CallOptions {
  // Guards and services trust the session, run and role. A timeout would replace the operator's `callMs`.
  rejectOperatorFields(identity, {
    timeoutMs,
    'caller.sessionId': caller?.sessionId,
    'caller.runId': caller?.runId,
    'caller.roleId': caller?.roleId,
  });
  const userId = resolveUserId(identity, caller?.userId);
  return {
    timeoutMs,
    signal,
    caller: userId === undefined ? caller : { ...caller, userId },
    traceContext: parseTraceHeaders(headers),
  };
}

/** Throws a `ServerError` if the request was invalid. Any other failure is returned as the call's result. */
function toCallResponse(callResult: CallResult, identity: Identity, userView: UserView): CallResult {
  const result = identity.operator ? callResult : userView.toCallResult(callResult);
  const { fault, content: message } = result;
  if (fault === 'unknown-tool' || fault === 'unknown-command') throw new ServerError(fault, message);
  if (fault === 'invalid-arguments')
    throw new ServerError('invalid-request', message, [{ field: 'arguments', message }]);
  return result;
}

export const TOOL_ROUTES = [
  defineRoute(
    'GET /api/contributions',
    { summary: 'Get the contributions of all loaded plugins', skipsLoadWait: true },
    async ({ host }) => {
      await host.learn({ waitFor: 'fast' });
      return toContributionsResponse(host.contributions());
    },
  ),
  defineRoute(
    'GET /api/tools',
    { summary: 'List the tools, with their schemas', access: 'user', skipsLoadWait: true },
    async ({ host }, { identity: { userId } }) => {
      await host.learn({ waitFor: 'fast', userId });
      return host.contributions({ userId }).tools;
    },
  ),
  defineRoute('GET /api/tools/all', { summary: 'List the tools, the disabled ones included' }, async ({ host }) => {
    const tools = await host.listTools();
    const manifests = new Map(host.records().map(({ id, manifest }) => [id, manifest]));
    return tools.map((tool) => {
      const manifest = manifests.get(tool.pluginId);
      const prefix = manifest ? getToolNamePrefix(manifest) : '';
      const label = tool.title || (tool.name.startsWith(prefix) ? tool.name.slice(prefix.length) : tool.name);
      return { ...tool, label, pluginName: manifest?.name ?? tool.pluginId };
    });
  }),
  defineRoute(
    'GET /api/tools/search',
    { summary: 'Search the tools, best match first', access: 'user', query: searchQuery },
    ({ host }, { query, identity: { userId } }) => host.searchTools(query.q, { limit: query.limit, userId }),
  ),
  defineRoute('POST /api/tools/:name/enable', { summary: 'Enable a tool' }, ({ host }, { params, actor }) =>
    host.enableTool(params.name, { actor }).then(() => OK_RESPONSE),
  ),
  defineRoute('POST /api/tools/:name/disable', { summary: 'Disable a tool' }, ({ host }, { params, actor }) =>
    host.disableTool(params.name, { actor }).then(() => OK_RESPONSE),
  ),
  defineRoute(
    'POST /api/tools/:name/call',
    {
      summary: 'Call a tool. Closing the connection cancels the call',
      access: 'user',
      body: toolCall,
      bodyMegabytes: 32,
      exactNumbers: true,
      skipsLoadWait: true,
    },
    async ({ host, userView }, input) => {
      await waitForCallBatch();
      const result = await host.callTool(input.params.name, input.body.arguments, toCallOptions(input));
      return toCallResponse(result, input.identity, userView);
    },
  ),
  defineRoute(
    'POST /api/commands/:name/run',
    { summary: "Run a plugin's command", access: 'user', body: commandRun, skipsLoadWait: true },
    async ({ host, userView }, input) => {
      const result = await host.runCommand(input.params.name, input.body.text, toCallOptions(input));
      return toCallResponse(result, input.identity, userView);
    },
  ),
];
