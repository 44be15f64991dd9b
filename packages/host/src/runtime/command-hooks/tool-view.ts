import { resolve } from 'node:path';
import type { GuardedCall } from '@dev3d/core';
import { getToolNamePrefix } from '@dev3d/core/internal';
import type { Activation } from '@dev3d/guest/protocol/messages';
import { CLAUDE_TOOLS } from '@dev3d/utils/claude-tools';
import { renameKeys } from '@dev3d/utils/rename-keys';
import { isRecord } from '@dev3d/utils/type-guards';

/** A tool call with the tool and parameter names that a hook for Claude Code expects. */
export interface ToolView {
  /** The first is sent as `tool_name`. A matcher may match any of them. */
  names: string[];
  input: unknown;
  /** Converts a hook's `updatedInput` back to the tool's parameters. */
  toArguments: (input: Record<string, unknown>) => Record<string, unknown>;
}

/** Claude Code names a plugin's tool `mcp__plugin_<plugin>_<server>__<tool>`, and any other `mcp__<server>__<tool>`. */
function listPluginToolNames({ tool, pluginId }: GuardedCall, { manifest }: Activation): string[] {
  if (pluginId !== manifest.id) return [tool.includes('__') ? `mcp__${tool}` : tool, tool];
  const prefix = getToolNamePrefix(manifest);
  return [`mcp__plugin_${prefix.slice(0, -1)}${tool.slice(prefix.length)}`, tool];
}

export function createToolView(call: GuardedCall, activation: Activation): ToolView {
  const { tool, pluginId, args } = call;
  const builtInTool = pluginId === undefined ? CLAUDE_TOOLS.find(({ name }) => name === tool) : undefined;
  if (!builtInTool) {
    const names = pluginId === undefined ? [tool] : listPluginToolNames(call, activation);
    return { names, input: args, toArguments: (input) => input };
  }
  const parameterPairs = Object.entries(builtInTool.claudeParameters ?? {});
  const originalNames = new Map(parameterPairs.map(([name, claudeName]) => [claudeName, name]));
  // An argument that the tool ignores, such as `file_path`, must not replace the one that the hook checks.
  const toolArguments = Object.entries(isRecord(args) ? args : {}).filter(([name]) => !originalNames.has(name));
  const input = renameKeys(Object.fromEntries(toolArguments), new Map(parameterPairs));
  if (typeof input.file_path === 'string') input.file_path = resolve(activation.workspaceRoot, input.file_path);
  return {
    names: [...builtInTool.claudeNames, tool],
    input,
    toArguments: (updatedInput) => renameKeys(updatedInput, originalNames),
  };
}
