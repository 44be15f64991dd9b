import type { RequestedCall, ToolInfo } from '@dev3d/core';
import {
  argumentsOf,
  isIndirectCall,
  MAX_OFFERED_TOOLS,
  resolveIndirectCall,
  restoreArgumentNames,
  runToolSearch,
  SEARCH_TOOLS,
  TOOL_SEARCH_TOOLS,
} from '@dev3d/host/llm';
import type { BuiltInTool } from './built-in-tool.js';
import type { Tool } from './toolbox.js';

export interface ToolSelection {
  /** The tools that the model may call. */
  tools: Tool[];
  /** The definitions that it is sent. */
  offeredTools: ToolInfo[];
}

/** With `usesSearch` or too many tools, the model is offered search in place of the plugins' tools, and finds only those in `tools`. */
export function selectOfferedTools(tools: Tool[], usesSearch: boolean): ToolSelection {
  const pluginToolNames = new Set(tools.flatMap((tool) => ('pluginId' in tool ? tool.name : [])));
  const exceedsLimit = tools.length > MAX_OFFERED_TOOLS;
  if (!(usesSearch || exceedsLimit) || pluginToolNames.size === 0) return { tools, offeredTools: tools };
  const searchTool: BuiltInTool = {
    ...SEARCH_TOOLS,
    prepare:
      (args, { host, caller }) =>
      () =>
        runToolSearch(host, args, ({ name }) => pluginToolNames.has(name), caller.userId),
  };
  return {
    tools: [searchTool, ...tools],
    offeredTools: [...tools.filter(({ name }) => !pluginToolNames.has(name)), ...TOOL_SEARCH_TOOLS],
  };
}

/**
 * Returns the real tool and argument names of a model's call, so that approval and the run's record show those. They
 * differ in a call to `call_tool` or `call_read_tool`, and where a property was offered under an alias.
 */
export function resolveModelCall(
  requested: RequestedCall,
  { tools, offeredTools }: ToolSelection,
): RequestedCall & { problem?: string } {
  const { args, problem } = argumentsOf(requested);
  if (tools === offeredTools || !isIndirectCall(requested.name)) {
    const parameters = offeredTools.find(({ name }) => name === requested.name)?.parameters ?? {};
    const restoredArgs = restoreArgumentNames(parameters, args);
    return restoredArgs === args ? requested : { ...requested, arguments: JSON.stringify(restoredArgs) };
  }
  const resolved = problem === undefined ? resolveIndirectCall({ name: requested.name, args }, tools) : { problem };
  if ('problem' in resolved) return { ...requested, problem: resolved.problem };
  return { ...requested, name: resolved.tool.name, arguments: JSON.stringify(resolved.args) };
}
