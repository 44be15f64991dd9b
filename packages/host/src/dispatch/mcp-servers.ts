import { formatSuggestion, listServers } from '@dev3d/core/internal';
import { getErrorProblems } from '@dev3d/guest/protocol/limit-errors';
import {
  parseUnknown,
  fields,
  list,
  optional,
  parseRecord,
  parseString,
  type Parser,
} from '@dev3d/guest/protocol/parsers';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { CallOptions } from '../api/dispatcher.js';
import { McpRequestError, type McpEntry, type McpObject, type McpServers } from '../api/mcp.js';
import { McpCatalog, type ResolvedUri, type ServerRoute } from '../registry/mcp-catalog.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { McpSubscriptions } from '../services/mcp-subscriptions.js';
import { redactBlobs, toPublicBlock } from './mcp-results.js';
import type { PluginCalls } from './plugin-calls.js';

const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

const parseResponse = fields<{ result?: McpObject; error?: { code: unknown; message: string; data: unknown } }>({
  result: optional(parseRecord),
  error: optional(fields({ code: parseUnknown, message: parseString, data: parseUnknown })),
});

interface Dependencies {
  calls: PluginCalls;
  plugins: PluginSet;
  mcpSubscriptions: McpSubscriptions;
}

function hasUnlistedServers({ manifest, code }: PluginInstance): boolean {
  return listServers(manifest).length > 0 && (!code?.registrations || code.hasStartingServers);
}

function toEntry<Fields extends McpObject>({ plugin, registration }: ServerRoute, entry: Fields): McpEntry<Fields> {
  return { ...entry, pluginId: plugin.id, server: registration.server };
}

function readResultField<Value>(result: McpObject, key: string, parse: Parser<Value>): Value {
  try {
    return parse(result[key], key);
  } catch (error) {
    throw new McpRequestError(INTERNAL_ERROR, `The MCP server's result is invalid: ${getErrorMessage(error)}`);
  }
}

export function createMcpServers({ calls, plugins, mcpSubscriptions }: Dependencies): McpServers {
  const getCatalog = (userId: string | undefined): McpCatalog => McpCatalog.fromPlugins(plugins, userId);
  const toPublicUri = ({ plugin, registration }: ServerRoute, uri: unknown, userId: string | undefined): string =>
    getCatalog(userId).toPublicUri(plugin.id, registration.server, String(uri));
  const learn: McpServers['learn'] = async ({ userId } = {}) => {
    await Promise.all([
      calls.ensureRegistrations(hasUnlistedServers, 'fast'),
      calls.ensureUserListings(userId, 'fast'),
    ]);
  };

  async function sendRequest(
    route: ServerRoute,
    method: string,
    params: McpObject,
    options?: CallOptions,
  ): Promise<McpObject> {
    const { result = {}, error } = await calls
      .callRoute(`The MCP server "${route.registration.server}"`, route, {
        ...options,
        input: { method, params },
        maxDurationMs: options?.timeoutMs === undefined ? route.code.limits.maxCallMs : undefined,
        parser: parseResponse,
        redact: (response, redactor) => {
          const { result: rawResult, ...otherFields } = response as McpObject;
          return redactor.redactValue({ ...otherFields, result: redactBlobs(rawResult, redactor) });
        },
      })
      .catch((cause: unknown) => {
        const problems = getErrorProblems(cause);
        const data = problems.length > 0 ? { problems } : undefined;
        throw new McpRequestError(INTERNAL_ERROR, getErrorMessage(cause), data, { cause });
      });
    if (!error) return result;
    throw new McpRequestError(
      Number.isSafeInteger(error.code) ? Number(error.code) : INTERNAL_ERROR,
      error.message,
      error.data,
    );
  }

  async function resolvePrompt(
    name: string,
    userId: string | undefined,
  ): Promise<{ route: ServerRoute; name: unknown }> {
    if (!getCatalog(userId).prompts.has(name)) await learn({ userId });
    const { prompts } = getCatalog(userId);
    const match = prompts.get(name);
    if (match) return { route: match.route, name: match.prompt.name };
    throw new McpRequestError(
      INVALID_PARAMS,
      `There is no prompt "${name}".${formatSuggestion(name, [...prompts.keys()])}`,
    );
  }

  async function resolveUri(uri: string, userId: string | undefined): Promise<ResolvedUri> {
    await learn({ userId });
    const matches = getCatalog(userId).resolveUri(uri);
    const [match] = matches;
    if (!match) throw new McpRequestError(INVALID_PARAMS, `Resource not found: ${uri}`, { uri });
    if (matches.length === 1) return match;
    const alternatives = matches.map(({ route }) => toPublicUri(route, uri, userId)).join(', ');
    throw new McpRequestError(
      INVALID_PARAMS,
      `Several MCP servers have the resource ${uri}. Use one of: ${alternatives}`,
    );
  }

  const listEntries = <Fields extends McpObject>(
    userId: string | undefined,
    select: (route: ServerRoute) => Fields[],
  ): McpEntry<Fields>[] =>
    getCatalog(userId).servers.flatMap((route) => select(route).map((entry) => toEntry(route, entry)));

  return {
    learn,
    listInstructions: ({ userId } = {}) =>
      listEntries(userId, ({ plugin, registration: { instructions, toolPrefix } }) =>
        instructions === undefined
          ? []
          : [{ toolPrefix: (plugin.manifest.foreign?.toolPrefix ?? '') + toolPrefix, text: instructions }],
      ),
    listPrompts: ({ userId } = {}) =>
      [...getCatalog(userId).prompts].map(([name, { route, prompt }]) => toEntry(route, { ...prompt, name })),
    listResources: ({ userId } = {}) =>
      listEntries(userId, (route) =>
        route.registration.resources.map((entry) => ({ ...entry, uri: toPublicUri(route, entry.uri, userId) })),
      ),
    listResourceTemplates: ({ userId } = {}) =>
      listEntries(userId, (route) =>
        route.registration.resourceTemplates.map((entry) => ({
          ...entry,
          uriTemplate: toPublicUri(route, entry.uriTemplate, userId),
        })),
      ),
    async getPrompt(publicName, args, options) {
      const userId = options?.caller?.userId;
      const { route, name } = await resolvePrompt(publicName, userId);
      const result = await sendRequest(route, 'prompts/get', { name, arguments: args }, options);
      const messages = readResultField(result, 'messages', list(parseRecord)).map((message) => ({
        ...message,
        content: toPublicBlock(message.content, getCatalog(userId), route.plugin.id, route.registration.server),
      }));
      return { ...result, messages };
    },
    async readResource(publicUri, options) {
      const userId = options?.caller?.userId;
      const { route, uri } = await resolveUri(publicUri, userId);
      const result = await sendRequest(route, 'resources/read', { uri }, options);
      const contents = readResultField(result, 'contents', list(parseRecord)).map((item) => ({
        ...item,
        uri: item.uri === uri ? publicUri : toPublicUri(route, item.uri, userId),
      }));
      return { ...result, contents };
    },
    async complete({ ref, argument, context }, options) {
      const userId = options?.caller?.userId;
      const { route, ...target } = await (ref.type === 'ref/prompt'
        ? resolvePrompt(ref.name, userId)
        : resolveUri(ref.uri, userId));
      const params = { ref: { type: ref.type, ...target }, argument, context };
      try {
        const result = await sendRequest(route, 'completion/complete', params, options);
        return { ...result, completion: readResultField(result, 'completion', parseRecord) };
      } catch (error) {
        if (error instanceof McpRequestError && error.code === METHOD_NOT_FOUND) return { completion: { values: [] } };
        throw error;
      }
    },
    async subscribeToResource(publicUri, listener, options) {
      const userId = options?.caller?.userId;
      const { route, uri } = await resolveUri(publicUri, userId);
      const { server, supports } = route.registration;
      if (!supports.subscriptions)
        throw new McpRequestError(
          METHOD_NOT_FOUND,
          `The MCP server "${server}" of ${route.plugin.id} does not support subscriptions.`,
        );
      const pluginId = route.plugin.id;
      const prefix = publicUri.slice(0, publicUri.length - uri.length);
      const ownerId = route.code.users ? userId : undefined;
      const removeListener = mcpSubscriptions.addResourceListener({
        pluginId,
        server,
        userId: ownerId,
        uri,
        listener: (updatedUri) => listener(prefix + updatedUri),
      });
      await sendRequest(route, 'resources/subscribe', { uri }, options).catch((error: unknown) => {
        removeListener();
        throw error;
      });
      return () => {
        removeListener();
        const current = getCatalog(userId).servers.find(
          ({ plugin, registration }) => plugin.id === pluginId && registration.server === server,
        );
        const isRunning =
          ownerId === undefined ? current?.code.isRunning : current?.code.users?.processes.find(ownerId);
        if (!current || !isRunning || mcpSubscriptions.listUris(pluginId, server, ownerId).includes(uri)) return;
        // A server that misses this only sends updates that nobody receives.
        sendRequest(current, 'resources/unsubscribe', { uri }, { caller: options?.caller }).catch(() => undefined);
      };
    },
    subscribeToLogs: (listener) => mcpSubscriptions.addLogListener(listener),
  };
}
