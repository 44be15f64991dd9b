import type { LanguageModelV4FinishReason, LanguageModelV4StreamPart, LanguageModelV4Usage } from '@ai-sdk/provider';
import type { AssistantMessage, ModelChunk, TokenCounts } from '@dev3d/core';
import { unwrapToolInput } from './exact-tool-input.js';
import { ModelCallError } from './model-call-error.js';
import { createStreamError } from './sdk-errors.js';
import type { ReplayData } from './sdk-prompt.js';

/** Finish reasons that a client reports as `other`, although the response is incomplete. */
const FAILED_FINISH_REASONS = new Set(['error', 'insufficient_system_resource', 'network_error', 'abort', 'OTHER']);

function toTokenCounts({ inputTokens, outputTokens, raw }: LanguageModelV4Usage): TokenCounts {
  const tokensIn = inputTokens.total ?? 0;
  return {
    tokensIn,
    // Gemini's compatible endpoint counts reasoning only in the total.
    tokensOut: Math.max(outputTokens.total ?? 0, Number(raw?.total_tokens ?? 0) - tokensIn),
    cachedTokensIn: inputTokens.cacheRead,
    cacheWriteTokensIn: inputTokens.cacheWrite,
  };
}

function requireCompleteResponse({ unified, raw }: LanguageModelV4FinishReason, usage: TokenCounts): void {
  if (unified === 'content-filter') {
    const cause = raw === undefined || raw === 'stop' ? 'refusal' : raw;
    throw new ModelCallError(`it rejected the request, or its content filter blocked the response (${cause})`, {
      code: 'content-filtered',
      usage,
    });
  }
  if (unified === 'interrupted' || unified === 'error' || FAILED_FINISH_REASONS.has(raw ?? '')) {
    const message = `its response was interrupted${raw === undefined ? '' : ` with the finish reason "${raw}"`}`;
    throw new ModelCallError(message, { code: 'interrupted', retryable: true, usage });
  }
}

/** Assembles a response from a client's stream. A part without text yields an empty chunk, which shows progress. */
export async function* toModelChunks(parts: AsyncIterable<LanguageModelV4StreamPart>): AsyncIterable<ModelChunk> {
  const message: AssistantMessage = { role: 'assistant', text: '', calls: [] };
  const reasoning = new Map<string, ReplayData['reasoning'][number]>();
  const replayData: ReplayData = { reasoning: [], calls: {} };
  let finish: Extract<LanguageModelV4StreamPart, { type: 'finish' }> | undefined;
  for await (const part of parts) {
    if (part.type === 'text-start' || part.type === 'text-delta' || part.type === 'text-end') {
      const text = part.type === 'text-delta' ? part.delta : '';
      message.text += text;
      replayData.text = part.providerMetadata ?? replayData.text;
      yield { type: 'text', text };
    } else if (part.type === 'reasoning-start' || part.type === 'reasoning-delta' || part.type === 'reasoning-end') {
      const text = part.type === 'reasoning-delta' ? part.delta : '';
      const block = reasoning.getOrInsert(part.id, { text: '' });
      block.text += text;
      block.providerOptions = part.providerMetadata ?? block.providerOptions;
      yield { type: 'reasoning', text };
    } else if (part.type === 'tool-call') {
      message.calls.push({ id: part.toolCallId, name: part.toolName, arguments: unwrapToolInput(part.input) });
      if (part.providerMetadata) replayData.calls[part.toolCallId] = part.providerMetadata;
    } else if (part.type === 'error') throw createStreamError(part.error);
    // Reading the response to its end lets the next call reuse the connection.
    else if (part.type === 'finish') finish = part;
    else if (part.type === 'raw') yield { type: 'text', text: '' };
  }
  if (!finish) return;
  const usage = toTokenCounts(finish.usage);
  requireCompleteResponse(finish.finishReason, usage);
  if (finish.finishReason.unified === 'length') message.truncated = true;
  replayData.reasoning = [...reasoning.values()];
  if (reasoning.size > 0 || replayData.text || Object.keys(replayData.calls).length > 0)
    message.providerData = replayData;
  yield { type: 'done', message, usage };
}
