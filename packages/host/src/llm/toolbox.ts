import type { Contributed, ToolEffect, ToolInfo } from '@dev3d/core';
import type { PluginHost } from '../host.js';
import type { CallOptions, CallResult, ToolCallOptions } from '../api/dispatcher.js';
import { MAX_OFFERED_TOOLS, restoreArgumentNames } from './provider-schema.js';
import { READ_SKILL, readSkill } from './skills.js';
import { isIndirectCall, resolveIndirectCall, runToolSearch, SEARCH_TOOLS, TOOL_SEARCH_TOOLS } from './tool-search.js';

export interface ToolOptions extends Pick<CallOptions, 'caller' | 'timeoutMs'> {
  /** The effects that need no approval, besides `read`. */
  allow?: readonly ToolEffect[];
  /** Selects the plugin tools that are exposed to the model. Default: all. */
  include?: (tool: Contributed<ToolInfo>) => boolean;
  /**
   * Offers `search_tools`, `call_read_tool` and `call_tool` in place of the plugin tools. Approval applies to the real
   * tool. Default: only with more than 128 tools, and never for Anthropic, which has no such limit.
   */
  toolSearch?: boolean;
}

/** Returns the plugins' tools, plus `read_skill` if any skill exists and no plugin uses that name. */
export function listTools(host: PluginHost, { include = () => true, toolSearch, caller }: ToolOptions): ToolInfo[] {
  const { tools, skills, toolOwners } = host.contributions({ userId: caller?.userId });
  const skillTools = skills.length > 0 && !(READ_SKILL.name in toolOwners) ? [READ_SKILL] : [];
  const includedTools = toolSearch ? [] : tools.filter(include);
  const usesSearch = toolSearch ?? includedTools.length + skillTools.length > MAX_OFFERED_TOOLS;
  return [...(usesSearch ? TOOL_SEARCH_TOOLS : includedTools), ...skillTools];
}

/** Returns the tool that a call to one of `listTools` runs, with its arguments. `problem` is the error for the model. */
export function resolveCall(
  host: PluginHost,
  tool: ToolInfo,
  args: unknown,
  options: ToolOptions,
): { tool: ToolInfo; args: unknown } | { problem: string } {
  if (!TOOL_SEARCH_TOOLS.includes(tool) || !isIndirectCall(tool.name))
    return { tool, args: restoreArgumentNames(tool.parameters, args) };
  return resolveIndirectCall(
    { name: tool.name, args },
    listTools(host, { include: options.include, caller: options.caller, toolSearch: false }),
  );
}

export function needsApproval({ effect }: ToolInfo, { allow = [] }: ToolOptions): boolean {
  return effect !== 'read' && !allow.includes(effect);
}

export function executeTool(
  host: PluginHost,
  tool: ToolInfo,
  args: unknown,
  options: ToolCallOptions & ToolOptions,
): Promise<CallResult> {
  if (tool === SEARCH_TOOLS)
    return host.callOwnTool(
      { ...tool, run: (input) => runToolSearch(host, input, options.include, options.caller?.userId) },
      args,
      options,
    );
  return tool === READ_SKILL
    ? host.callOwnTool({ ...READ_SKILL, run: (toolArgs) => readSkill(host, toolArgs) }, args, options)
    : host.callTool(tool.name, args, options);
}
