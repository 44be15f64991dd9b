import type { AssistantMessage, ModelChunk, ModelRequest, TokenCounts, Usage } from '@dev3d/core';
import { getCallerAttributes, runInSpan } from '@dev3d/host/internal';
import { startTimer } from '@dev3d/utils/timers';
import type { AgentLimits } from '../config/config.js';
import type { Candidate } from '../routing/scores.js';
import type { Budget } from '../sessions/budget.js';
import { adaptMessages } from './adapt-messages.js';
import { ModelCallError } from './model-call-error.js';
import { tagProviderData } from './provider-data.js';
import type { StreamOptions } from './provider.js';
import { CHARACTERS_PER_TOKEN, estimateMessageTokens, estimateRequestTokens, toPricedUsage } from './tokens.js';

const MAX_RESPONSE_LENGTH = 4_000_000;

export interface AttemptOptions extends StreamOptions {
  request: Omit<ModelRequest, 'model'>;
  budget: Budget;
  onDelta?: (type: 'text' | 'reasoning', text: string) => void;
  /** Also called for a call that fails partway. */
  onUsage?: (usage: Usage) => void;
}

export interface ModelResponse {
  message: AssistantMessage;
  usage: Usage;
  model: Candidate;
}

type Timeouts = Pick<AgentLimits, 'firstByteMs' | 'stallMs'>;

async function* streamWithTimeouts(
  { provider, spec }: Candidate,
  request: ModelRequest,
  { signal, caller }: StreamOptions,
  { firstByteMs, stallMs }: Timeouts,
): AsyncIterable<ModelChunk> {
  const timeout = new AbortController();
  const startTimeout = (ms: number, message: string): NodeJS.Timeout =>
    startTimer(ms, () => timeout.abort(new ModelCallError(message, { code: 'timeout', retryable: true })));
  // A response that is not streamed, as a factory's may be, arrives only once it is complete.
  const isStreamed = spec.capabilities.streaming && provider.info.kind !== 'factory';
  const firstChunkMs = isStreamed ? firstByteMs : firstByteMs + stallMs;
  let timer = startTimeout(firstChunkMs, `it sent no response within ${firstChunkMs} ms (limits.firstByteMs)`);
  const options = { signal: AbortSignal.any([signal, timeout.signal]), caller };
  try {
    for await (const chunk of provider.stream(spec, request, options)) {
      clearTimeout(timer);
      timer = startTimeout(stallMs, `its response stalled for ${stallMs} ms (limits.stallMs)`);
      yield chunk;
    }
  } catch (error) {
    timeout.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Falls back to `estimate` if `reported` is missing, or is a value that would credit the budget. */
const selectTokenCount = (reported: number | undefined, estimate: number): number =>
  reported !== undefined && reported > 0 && Number.isFinite(reported) ? reported : estimate;

function requireContent({ text, calls, truncated }: AssistantMessage, usage: TokenCounts): void {
  if (text.trim() !== '' || calls.length > 0) return;
  const cause = truncated ? 'it reached maxOutputTokens before it wrote any text' : 'its response was empty';
  throw new ModelCallError(cause, { code: 'empty-response', retryable: !truncated, usage });
}

async function callWithinBudget(model: Candidate, options: AttemptOptions, timeouts: Timeouts): Promise<ModelResponse> {
  const { spec, name } = model;
  const request = {
    ...options.request,
    model: name,
    system: options.request.system.toWellFormed(),
    messages: adaptMessages(options.request.messages, model),
    maxOutputTokens: Math.min(options.request.maxOutputTokens ?? Infinity, spec.maxOutputTokens),
    effort: spec.capabilities.reasoning ? (options.request.effort ?? spec.defaultEffort) : undefined,
  };
  const tokensIn = estimateRequestTokens(request);
  const worstCase = toPricedUsage(spec, { tokensIn, tokensOut: request.maxOutputTokens });
  const chargeBudget = await options.budget.reserve(worstCase, options.signal);
  let streamedLength = 0;
  let counts: TokenCounts | undefined;
  try {
    for await (const chunk of streamWithTimeouts(model, request, options, timeouts)) {
      if (chunk.type === 'done') {
        const { message, usage } = chunk;
        const tokensOut = selectTokenCount(usage?.tokensOut, estimateMessageTokens(message));
        counts = { ...usage, tokensIn: selectTokenCount(usage?.tokensIn, tokensIn), tokensOut };
        requireContent(message, counts);
        return { message: tagProviderData(message, model), usage: toPricedUsage(spec, counts), model };
      }
      streamedLength += chunk.text.length;
      if (streamedLength > MAX_RESPONSE_LENGTH)
        throw new ModelCallError(`its response exceeded ${MAX_RESPONSE_LENGTH} characters`);
      if (chunk.text !== '') options.onDelta?.(chunk.type, chunk.text);
    }
    throw new ModelCallError('its response was interrupted', { code: 'interrupted', retryable: true });
  } catch (error) {
    const reported = error instanceof ModelCallError ? error.traits.usage : undefined;
    counts = {
      ...reported,
      tokensIn: selectTokenCount(reported?.tokensIn, streamedLength > 0 ? tokensIn : 0),
      tokensOut: selectTokenCount(reported?.tokensOut, Math.ceil(streamedLength / CHARACTERS_PER_TOKEN)),
    };
    throw error;
  } finally {
    const usage = toPricedUsage(spec, counts ?? { tokensIn: 0, tokensOut: 0 });
    options.onUsage?.(usage);
    await chargeBudget(usage);
  }
}

/** Makes one call within the budget and the timeouts, in a trace span. */
export function attemptCall(model: Candidate, options: AttemptOptions, timeouts: Timeouts): Promise<ModelResponse> {
  const attributes = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': model.spec.providerId,
    'gen_ai.request.model': model.name,
    ...getCallerAttributes(options.caller),
  };
  return runInSpan({ name: `chat ${model.name}`, kind: 'CLIENT', attributes }, async ({ setAttributes }) => {
    const response = await callWithinBudget(model, options, timeouts);
    const { tokensIn, tokensOut } = response.usage;
    setAttributes({ 'gen_ai.usage.input_tokens': tokensIn, 'gen_ai.usage.output_tokens': tokensOut });
    return response;
  });
}
