import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4Prompt,
  LanguageModelV4StreamPart,
} from '@ai-sdk/provider';
import type { ModelChunk, ModelRequest, ModelSpec, PluginProvider } from '@dev3d/core';
import { toModelCallError } from './sdk-errors.js';
import { loadClient, selectClient, type ClientName } from './sdk-packages.js';
import { toSdkPrompt } from './sdk-prompt.js';
import { toModelChunks } from './sdk-response.js';

/** Makes a non-streaming call, and yields its response as stream parts. */
async function* generateAsStream(
  model: LanguageModelV4,
  options: LanguageModelV4CallOptions,
): AsyncIterable<LanguageModelV4StreamPart> {
  const { content, finishReason, usage } = await model.doGenerate(options);
  for (const [index, part] of content.entries()) {
    if (part.type === 'tool-call') yield part;
    if (part.type === 'text' || part.type === 'reasoning') {
      yield {
        type: `${part.type}-delta`,
        id: String(index),
        delta: part.text,
        providerMetadata: part.providerMetadata,
      };
    }
  }
  yield { type: 'finish', finishReason, usage };
}

/** Claude caches a prompt only up to a breakpoint. These cover the tools and system prompt, and the conversation. */
function addCacheBreakpoints(prompt: LanguageModelV4Prompt): void {
  for (const [index, message] of prompt.entries()) {
    if (message.role === 'system' || index === prompt.length - 1)
      message.providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  }
}

function createCallOptions(client: ClientName, request: ModelRequest): LanguageModelV4CallOptions {
  const { maxOutputTokens, effort } = request;
  const prompt = toSdkPrompt(request, { hasStrictCallIds: client === 'anthropic' || client.startsWith('openai') });
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    name,
    description,
    inputSchema: parameters,
  }));
  const isClaude = client === 'anthropic' || (client === 'openrouter' && request.model.includes('claude'));
  // Writing the cache costs extra, and a request without tools is rarely continued.
  if (isClaude && tools.length > 0) addCacheBreakpoints(prompt);
  const providerOptions = {
    // The session holds the conversation, so the provider returns its reasoning encrypted instead of storing it.
    ...(client === 'openai' && { openai: { store: false } }),
    ...(client === 'xai' && { xai: { store: false } }),
    // OpenRouter's client ignores the `reasoning` option.
    ...(client === 'openrouter' && effort && { openrouter: { reasoning: { effort } } }),
  };
  // Raw chunks include pings, which are all that Anthropic sends during hidden reasoning.
  return { prompt, tools, maxOutputTokens, reasoning: effort, providerOptions, includeRawChunks: true };
}

/** One call through the provider's AI SDK package. It never retries. */
export async function* streamOverHttp(
  provider: PluginProvider,
  key: string | undefined,
  { capabilities }: ModelSpec,
  request: ModelRequest,
  abortSignal: AbortSignal,
): AsyncIterable<ModelChunk> {
  const options = { ...createCallOptions(selectClient(provider, request.model), request), abortSignal };
  try {
    const model = await loadClient(provider, key, request.model);
    yield* toModelChunks(
      capabilities.streaming ? (await model.doStream(options)).stream : generateAsStream(model, options),
    );
  } catch (error) {
    throw toModelCallError(error, provider);
  }
}
