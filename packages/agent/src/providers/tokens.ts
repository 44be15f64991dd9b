import type { ChatMessage, ModelRequest, ModelSpec, TokenCounts, Usage } from '@dev3d/core';

export const CHARACTERS_PER_TOKEN = 4;
const IMAGE_TOKENS = 1500;

const estimateTextTokens = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN);

/** An estimate, like every count in this file, because providers use different tokenizers. */
export function estimateMessageTokens(message: ChatMessage): number {
  if (message.role === 'assistant') {
    return message.calls.reduce(
      (sum, call) => sum + estimateTextTokens(call.name) + estimateTextTokens(call.arguments),
      estimateTextTokens(message.text),
    );
  }
  const [text, images = []] =
    message.role === 'user' ? [message.text, message.images] : [message.result.content, message.result.images];
  return estimateTextTokens(text) + images.length * IMAGE_TOKENS;
}

/** Cached, because every step of a turn estimates the same tools. */
const toolTokenCache = new WeakMap<object, number>();

export function estimateRequestTokens({
  system,
  messages,
  tools,
}: Pick<ModelRequest, 'system' | 'messages' | 'tools'>): number {
  const toolTokenCount = toolTokenCache.get(tools) ?? estimateTextTokens(JSON.stringify(tools));
  toolTokenCache.set(tools, toolTokenCount);
  return messages.reduce(
    (sum, message) => sum + estimateMessageTokens(message),
    estimateTextTokens(system) + toolTokenCount,
  );
}

/** Anthropic's surcharge, for a model that lists no `costPerMTokCacheWrite`. */
const CACHE_WRITE_PRICE_RATIO = 1.25;

const clampCount = (count: number | undefined, maximum: number): number => Math.min(Math.max(count ?? 0, 0), maximum);

export function toPricedUsage(spec: ModelSpec, counts: TokenCounts): Usage {
  const { costPerMTokIn, costPerMTokOut, costPerMTokCacheRead = costPerMTokIn } = spec;
  const { costPerMTokCacheWrite = costPerMTokIn * CACHE_WRITE_PRICE_RATIO } = spec;
  const { tokensIn, tokensOut } = counts;
  const readCount = clampCount(counts.cachedTokensIn, tokensIn);
  const writeCount = clampCount(counts.cacheWriteTokensIn, tokensIn - readCount);
  const uncachedCost = (tokensIn - readCount - writeCount) * costPerMTokIn;
  const cacheCost = readCount * costPerMTokCacheRead + writeCount * costPerMTokCacheWrite;
  const costUsd = (uncachedCost + cacheCost + tokensOut * costPerMTokOut) / 1_000_000;
  return { tokensIn, tokensOut, ...(readCount > 0 && { cachedTokensIn: readCount }), costUsd };
}

export const createEmptyUsage = (): Usage => ({ tokensIn: 0, tokensOut: 0, costUsd: 0 });

export function addUsage(total: Usage, usage: Usage): void {
  total.tokensIn += usage.tokensIn;
  total.tokensOut += usage.tokensOut;
  if (usage.cachedTokensIn) total.cachedTokensIn = (total.cachedTokensIn ?? 0) + usage.cachedTokensIn;
  total.costUsd += usage.costUsd;
}
