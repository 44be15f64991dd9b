import type { PluginHost } from '../host.js';
import { describeRoundedInteger } from '../schema/raw-numbers.js';
import type { ModelImage } from './images.js';
import { toModelResult } from './results.js';
import { runCalls, type RunOptions } from './run-calls.js';
import { toProviderTool } from './provider-schema.js';
import type { ObjectSchema } from './schemas.js';
import { listTools, type ToolOptions } from './toolbox.js';

export interface AnthropicTool {
  name: string;
  description: string;
  input_schema: ObjectSchema;
}

export interface AnthropicToolResult {
  type: 'tool_result';
  tool_use_id: string;
  is_error: boolean;
  content: (
    | { type: 'text'; text: string }
    | { type: 'image'; source: { type: 'base64'; media_type: ModelImage['mimeType']; data: string } }
  )[];
}

interface ToolUse {
  type: 'tool_use';
  id: string;
  name: string;
  input: unknown;
}

/** Anthropic does not limit the number of tools. */
function applyDefaults(options: RunOptions): RunOptions {
  return { ...options, toolSearch: options.toolSearch ?? false };
}

/** Returns the `tools` of a request to Anthropic's Messages API. */
export async function anthropicTools(host: PluginHost, options: ToolOptions = {}): Promise<AnthropicTool[]> {
  await host.learn({ waitFor: 'fast', userId: options.caller?.userId });
  return listTools(host, applyDefaults(options))
    .map(toProviderTool)
    .map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: parameters,
    }));
}

/**
 * Runs the `tool_use` blocks of a response, and returns the content of the next user message.
 *
 * @example
 * messages.push({ role: 'user', content: await runAnthropicCalls(host, response.content, { approve }) });
 */
export async function runAnthropicCalls(
  host: PluginHost,
  content: readonly (ToolUse | { type: string })[],
  options: RunOptions = {},
): Promise<AnthropicToolResult[]> {
  const calls = content
    .filter((block): block is ToolUse => block.type === 'tool_use')
    .map(({ id, name, input }) => ({ id, name, args: input, problem: describeRoundedInteger(input) }));
  return (await runCalls(host, calls, applyDefaults(options))).map((result) => {
    const { text, images } = toModelResult(result);
    const blocks = images.map(({ mimeType, data }) => ({
      type: 'image' as const,
      source: { type: 'base64' as const, media_type: mimeType, data },
    }));
    return {
      type: 'tool_result',
      tool_use_id: result.id,
      is_error: !result.ok,
      // The API accepts only text in a failed result.
      content: [{ type: 'text', text }, ...(result.ok ? blocks : [])],
    };
  });
}
