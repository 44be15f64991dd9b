import type { ToolEffect, ToolResult } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import type { PluginHost } from '../host.js';
import type { ToolCallOptions } from '../api/dispatcher.js';
import { SEARCH_TOOLS } from './tool-search.js';
import { needsApproval, listTools, executeTool, resolveCall, type ToolOptions } from './toolbox.js';

/** A call that waits for approval. */
export interface PendingCall {
  name: string;
  effect: ToolEffect;
  args: unknown;
}

export interface RunOptions extends ToolOptions, ToolCallOptions {
  /** Approves or denies each call whose effect is neither `read` nor in `allow`. Default: all are denied. */
  approve?: (call: PendingCall) => boolean | Promise<boolean>;
}

interface ModelCall {
  id: string;
  name: string;
  args?: unknown;
  /** The error message, if the arguments could not be parsed. */
  problem?: string;
}

const createErrorResult = (content: string): ToolResult => ({ ok: false, content });

async function runCall(host: PluginHost, call: ModelCall, options: RunOptions): Promise<ToolResult> {
  const tools = listTools(host, options);
  const calledTool = tools.find(({ name }) => name === call.name);
  if (!calledTool) {
    const names = tools.map(({ name }) => name);
    const hint = tools.includes(SEARCH_TOOLS)
      ? ' Call a tool from search_tools with call_tool.'
      : formatSuggestion(call.name, names);
    return createErrorResult(`There is no tool "${call.name}".${hint}`);
  }
  if (call.problem !== undefined) return createErrorResult(call.problem);
  const resolved = resolveCall(host, calledTool, call.args, options);
  if ('problem' in resolved) return createErrorResult(resolved.problem);
  const { tool, args } = resolved;
  const { name, effect } = tool;
  if (needsApproval(tool, options)) {
    if (!options.approve) {
      const content = `Tool "${name}" was not run: its effect is "${effect}", which needs approval. The application must pass "approve", or list "${effect}" in "allow".`;
      return createErrorResult(content);
    }
    if (!(await options.approve({ name, effect, args }))) return createErrorResult(`Tool "${name}" was not approved.`);
  }
  return executeTool(host, tool, args, { ...options, callId: call.id });
}

/** Runs `calls` sequentially, since one may read what an earlier one wrote. Returns one result for each. */
export async function runCalls(
  host: PluginHost,
  calls: ModelCall[],
  options: RunOptions,
): Promise<(ToolResult & { id: string })[]> {
  await host.learn({ waitFor: 'fast', userId: options.caller?.userId });
  const results = [];
  for (const call of calls) results.push({ ...(await runCall(host, call, options)), id: call.id });
  return results;
}
