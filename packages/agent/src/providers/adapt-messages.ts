import type { ChatMessage, ToolImage } from '@dev3d/core';
import { MAX_IMAGE_COUNT, MAX_TOTAL_IMAGE_LENGTH, toModelResult } from '@dev3d/host/llm';
import type { CatalogModel } from './model-catalog.js';
import { removeSignatures, untagProviderData } from './provider-data.js';

/**
 * Returns a copy of `messages` that `model` accepts, with only the latest images that fit in one request. Results are
 * normalized here as well as on arrival, since a stored session may contain any.
 */
export function adaptMessages(messages: ChatMessage[], model: CatalogModel): ChatMessage[] {
  let imageCount = 0;
  let imageLength = 0;
  const fitsInRequest = ({ data }: ToolImage): boolean => {
    imageLength += data.length;
    return ++imageCount <= MAX_IMAGE_COUNT && imageLength <= MAX_TOTAL_IMAGE_LENGTH;
  };
  const adaptMessage = (message: ChatMessage): ChatMessage => {
    if (message.role !== 'tool') return { ...message, text: message.text.toWellFormed() };
    const { text, images } = toModelResult({ ...message.result, structured: undefined }, { maxLength: Infinity });
    const sentImages = model.spec.capabilities.vision ? images.filter(fitsInRequest) : [];
    const omittedCount = images.length - sentImages.length;
    const content = omittedCount === 0 ? text : `${text}\n[Images that this model cannot see: ${omittedCount}]`;
    const result = { ...message.result, content, images: sentImages.length > 0 ? sentImages : undefined };
    return { ...message, result };
  };
  const adaptedMessages = messages.toReversed().map(adaptMessage).reverse();
  if (imageCount > MAX_IMAGE_COUNT || imageLength > MAX_TOTAL_IMAGE_LENGTH) removeSignatures(adaptedMessages);
  return adaptedMessages.map((message) => (message.role === 'assistant' ? untagProviderData(message, model) : message));
}
