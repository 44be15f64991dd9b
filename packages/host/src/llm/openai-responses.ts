import type { PluginHost } from '../host.js';
import { argumentsOf } from './arguments.js';
import { openAiTools, type OpenAiTool } from './openai-chat.js';
import { toOpenAiResult } from './results.js';
import { runCalls, type RunOptions } from './run-calls.js';
import type { ToolOptions } from './toolbox.js';

/** `strict` defaults to true in this API, which would make every optional argument required. */
export type OpenAiResponsesTool = { type: 'function'; strict: false } & OpenAiTool['function'];

export interface OpenAiResponsesOutput {
  type: 'function_call_output';
  call_id: string;
  output: string | ({ type: 'input_text'; text: string } | { type: 'input_image'; image_url: string })[];
}

interface FunctionCall {
  type: 'function_call';
  call_id: string;
  name: string;
  arguments: string;
}

/** Returns the `tools` of a request to OpenAI's Responses API. */
export async function openAiResponsesTools(
  host: PluginHost,
  options: ToolOptions = {},
): Promise<OpenAiResponsesTool[]> {
  return (await openAiTools(host, options)).map((tool) => ({ type: 'function', ...tool.function, strict: false }));
}

/**
 * Runs the function calls in a response's `output`, and returns the items for the next `input`.
 *
 * @example
 * input.push(...response.output, ...(await runOpenAiResponsesCalls(host, response.output, { approve })));
 */
export async function runOpenAiResponsesCalls(
  host: PluginHost,
  output: readonly (FunctionCall | { type: string })[],
  options: RunOptions = {},
): Promise<OpenAiResponsesOutput[]> {
  const calls = output
    .filter((item): item is FunctionCall => item.type === 'function_call')
    .map((call) => ({ id: call.call_id, name: call.name, ...argumentsOf(call) }));
  return (await runCalls(host, calls, options)).map((result) => {
    const { text, urls } = toOpenAiResult(result);
    const images = urls.map((url) => ({ type: 'input_image' as const, image_url: url }));
    return {
      type: 'function_call_output',
      call_id: result.id,
      output: images.length === 0 ? text : [{ type: 'input_text', text }, ...images],
    };
  });
}
