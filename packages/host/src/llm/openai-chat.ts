import type { PluginHost } from '../host.js';
import { argumentsOf } from './arguments.js';
import { toOpenAiResult } from './results.js';
import { runCalls, type RunOptions } from './run-calls.js';
import { toProviderTool } from './provider-schema.js';
import type { ObjectSchema } from './schemas.js';
import { listTools, type ToolOptions } from './toolbox.js';

export interface OpenAiTool {
  type: 'function';
  function: { name: string; description: string; parameters: ObjectSchema };
}

export interface OpenAiToolCall {
  id: string;
  type?: string;
  /** Absent in a call to a custom tool, which the application must handle. */
  function?: { name: string; arguments: string };
}

export type OpenAiMessage =
  | { role: 'tool'; tool_call_id: string; content: string }
  | { role: 'user'; content: ({ type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } })[] };

/** Returns the `tools` of a Chat Completions request. */
export async function openAiTools(host: PluginHost, options: ToolOptions = {}): Promise<OpenAiTool[]> {
  await host.learn({ waitFor: 'fast', userId: options.caller?.userId });
  return listTools(host, options)
    .map(toProviderTool)
    .map(({ name, description, parameters }) => ({
      type: 'function',
      function: { name, description, parameters },
    }));
}

/**
 * Runs the `tool_calls` of a message, and returns the messages to append. A tool message cannot contain an image, so
 * images follow in a user message.
 *
 * @example
 * messages.push(message, ...(await runOpenAiCalls(host, message.tool_calls, { approve })));
 */
export async function runOpenAiCalls(
  host: PluginHost,
  toolCalls: readonly OpenAiToolCall[] | null | undefined,
  options: RunOptions = {},
): Promise<OpenAiMessage[]> {
  const calls = (toolCalls ?? []).flatMap(({ id, function: call }) =>
    call ? [{ id, name: call.name, ...argumentsOf(call) }] : [],
  );
  const results = (await runCalls(host, calls, options)).map((result) => ({
    id: result.id,
    ...toOpenAiResult(result),
  }));
  const messages: OpenAiMessage[] = results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text }));
  const images = results.flatMap(({ urls }) => urls.map((url) => ({ type: 'image_url' as const, image_url: { url } })));
  if (images.length === 0) return messages;
  const note = { type: 'text' as const, text: 'The tools above returned these images.' };
  return [...messages, { role: 'user', content: [note, ...images] }];
}
