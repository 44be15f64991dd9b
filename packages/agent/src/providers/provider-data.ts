import type { AssistantMessage, ChatMessage } from '@dev3d/core';
import { getModelReference, type CatalogModel } from './model-catalog.js';

/** A message's `providerData` as a session keeps it. */
interface TaggedProviderData {
  model: string;
  /** Whether `data` contains signatures over the preceding conversation. */
  signed: boolean;
  data: unknown;
}

const getTag = ({ providerData }: AssistantMessage) => providerData as TaggedProviderData | undefined;

/** Only Claude signs the preceding conversation. DeepSeek and Gemini reject a request that omits earlier reasoning. */
function isClaude({ provider, name }: CatalogModel): boolean {
  if (provider?.info.kind === 'anthropic') return !name.includes('deepseek');
  return provider?.info.kind !== 'factory' && name.includes('claude');
}

export function tagProviderData(message: AssistantMessage, model: CatalogModel): AssistantMessage {
  if (message.providerData === undefined) return message;
  const tag: TaggedProviderData = {
    model: getModelReference(model),
    signed: isClaude(model),
    data: message.providerData,
  };
  return { ...message, providerData: tag };
}

/** Unwraps `providerData` for the model that produced it, and drops it for any other. */
export function untagProviderData(message: AssistantMessage, model: CatalogModel): AssistantMessage {
  const tag = getTag(message);
  return tag ? { ...message, providerData: tag.model === getModelReference(model) ? tag.data : undefined } : message;
}

/** A provider may reject signed reasoning once what came before it has changed. */
export function removeSignatures(messages: ChatMessage[]): void {
  for (const message of messages)
    if (message.role === 'assistant' && getTag(message)?.signed) delete message.providerData;
}
