import type { Contributed, JsonSchema, ToolInfo, ToolResult } from '@dev3d/core';
import { parseExactJson } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import type { PluginHost } from '../host.js';

const DEFAULT_RESULT_COUNT = 5;
const MAX_RESULT_COUNT = 20;

const CALL_PARAMETERS: JsonSchema = {
  type: 'object',
  properties: {
    name: { type: 'string', description: 'The name that search_tools returned.' },
    arguments: { type: 'object', additionalProperties: true, description: "Must match the tool's parameters." },
  },
  required: ['name'],
};

export const SEARCH_TOOLS: ToolInfo = {
  name: 'search_tools',
  description:
    'Finds tools for a task, and returns their names, effects and parameters. Many more tools exist than are listed, so search before you conclude that a task is impossible.',
  parameters: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'Keywords for the task, such as "create calendar event".' },
      limit: { type: 'integer', minimum: 1, maximum: MAX_RESULT_COUNT, default: DEFAULT_RESULT_COUNT },
    },
    required: ['query'],
  },
  effect: 'read',
};

const CALL_READ_TOOL: ToolInfo = {
  name: 'call_read_tool',
  description: 'Calls a tool from search_tools whose effect is "read". It rejects any other tool.',
  parameters: CALL_PARAMETERS,
  effect: 'read',
};

const CALL_TOOL: ToolInfo = {
  name: 'call_tool',
  description: 'Calls any tool from search_tools. For one whose effect is "read", prefer call_read_tool.',
  parameters: CALL_PARAMETERS,
  effect: 'external',
};

/** What a model is offered in place of the plugins' tools. */
export const TOOL_SEARCH_TOOLS = [SEARCH_TOOLS, CALL_READ_TOOL, CALL_TOOL];

/** Handles a `search_tools` call. */
export async function runToolSearch(
  host: Pick<PluginHost, 'searchTools'>,
  args: unknown,
  include?: (tool: Contributed<ToolInfo>) => boolean,
  userId?: string,
): Promise<ToolResult> {
  const { query, limit } = isRecord(args) ? args : {};
  if (typeof query !== 'string' || query.trim() === '')
    return { ok: false, content: 'search_tools needs a "query" with keywords for the task.' };
  const count = Math.min(Math.max(Math.trunc(Number(limit)) || DEFAULT_RESULT_COUNT, 1), MAX_RESULT_COUNT);
  const matches = await host.searchTools(query, { limit: count, include, userId });
  if (matches.length === 0) return { ok: true, content: 'No tool matches. Try other words, or a more general query.' };
  const tools = matches.map(({ name, effect, description, parameters }) => ({ name, effect, description, parameters }));
  return { ok: true, content: JSON.stringify(tools), preview: tools.map(({ name }) => name).join(', ') };
}

export const isIndirectCall = (name: string): boolean => name === CALL_TOOL.name || name === CALL_READ_TOOL.name;

/** Some models send a nested object as JSON text. Text that is not JSON is left for the tool's schema to reject. */
function parseNestedArguments(input: unknown): unknown {
  try {
    return typeof input === 'string' ? parseExactJson(input) : (input ?? {});
  } catch {
    return input;
  }
}

/**
 * Returns the real tool and arguments of a call to `call_tool` or `call_read_tool`, so that approval and guards apply
 * to them. `problem` is the error for the model.
 */
export function resolveIndirectCall<Tool extends Pick<ToolInfo, 'name' | 'effect'>>(
  call: { name: string; args: unknown },
  tools: readonly Tool[],
): { tool: Tool; args: unknown } | { problem: string } {
  const { name, arguments: input } = isRecord(call.args) ? call.args : {};
  if (typeof name !== 'string')
    return { problem: `${call.name} needs the "name" of a tool that search_tools returned.` };
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) return { problem: `There is no tool ${JSON.stringify(name.slice(0, 200))}. Find one with search_tools.` };
  if (call.name === CALL_READ_TOOL.name && tool.effect !== 'read')
    return { problem: `Tool "${name}" was not run, because its effect is "${tool.effect}". Call it with call_tool.` };
  return { tool, args: parseNestedArguments(input) };
}
