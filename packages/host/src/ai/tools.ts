import type { ToolInfo } from '@dev3d/core';
import { jsonSchema, type Tool } from 'ai';
import { toModelResult } from '../llm/results.js';
import { toProviderTool } from '../llm/provider-schema.js';
import { needsApproval, listTools, executeTool, resolveCall, type ToolOptions } from '../llm/toolbox.js';
import type { PluginHost } from '../host.js';
import { describeRoundedInteger } from '../schema/raw-numbers.js';
import type { CallResult } from '../api/dispatcher.js';
import { isCallApproved, setApprovalCheck } from './approval.js';

function createSdkTool(host: PluginHost, toolInfo: ToolInfo, options: ToolOptions): Tool<unknown, CallResult> {
  const { caller, timeoutMs, include } = options;
  // A reload may change the tool's effect after the set is created.
  const getCurrentTool = (): ToolInfo =>
    host.contributions({ userId: caller?.userId }).tools.find(({ name }) => name === toolInfo.name) ?? toolInfo;
  const requiresApproval = (input: unknown): boolean => {
    const resolved = resolveCall(host, getCurrentTool(), input, options);
    return 'tool' in resolved && needsApproval(resolved.tool, options);
  };
  const { description, parameters } = toProviderTool(toolInfo);
  const tool: Tool<unknown, CallResult> = {
    description,
    inputSchema: jsonSchema(parameters),
    strict: false,
    async execute(input, { abortSignal, toolCallId, messages }): Promise<CallResult> {
      const resolved = resolveCall(host, getCurrentTool(), input, options);
      if ('problem' in resolved) return { ok: false, fault: 'invalid-arguments', content: resolved.problem };
      const { tool: realTool, args } = resolved;
      // Without a `toolApproval` setting, the SDK executes every call.
      if (needsApproval(realTool, options) && !isCallApproved(toolCallId, messages)) {
        const { name, effect } = realTool;
        const content = `Tool "${name}" was not run: its effect is "${effect}", which needs approval. The application must pass "toolApproval: pluginToolApproval(tools)", or list "${effect}" in "allow".`;
        return { ok: false, fault: 'denied', content };
      }
      const problem = describeRoundedInteger(args);
      if (problem !== undefined) return { ok: false, fault: 'invalid-arguments', content: problem };
      return executeTool(host, realTool, args, { signal: abortSignal, caller, timeoutMs, include, callId: toolCallId });
    },
    toModelOutput({ output }) {
      const { text, images } = toModelResult(output);
      if (!output.ok) return { type: 'error-text', value: text };
      if (images.length === 0) return { type: 'text', value: text };
      const parts = images.map(({ mimeType, data }) => ({
        type: 'file' as const,
        mediaType: mimeType,
        data: { type: 'data' as const, data },
      }));
      const caption = { type: 'text' as const, text };
      return { type: 'content', value: [caption, ...parts] };
    },
  };
  setApprovalCheck(tool, requiresApproval);
  return tool;
}

/**
 * Returns the plugins' tools as an AI SDK tool set. A tool whose effect is neither `read` nor in `allow` runs only after the
 * approval that `pluginToolApproval` requests. Its output is the host's result, of which the model receives the content
 * and images.
 *
 * @example
 * const tools = await pluginTools(host);
 * const { text } = await generateText({ model, prompt, tools, toolApproval: pluginToolApproval(tools) });
 */
export async function pluginTools(
  host: PluginHost,
  options: ToolOptions = {},
): Promise<Record<string, Tool<unknown, CallResult>>> {
  await host.learn({ waitFor: 'fast', userId: options.caller?.userId });
  return Object.fromEntries(listTools(host, options).map((tool) => [tool.name, createSdkTool(host, tool, options)]));
}
