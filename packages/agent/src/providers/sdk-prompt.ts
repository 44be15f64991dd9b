import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import type { AssistantMessage, ModelRequest, ToolImage } from '@dev3d/core';
import { argumentsOf } from '@dev3d/host/llm';

/** What a provider requires with a replayed message: its reasoning, and the signatures of its text and calls. */
export interface ReplayData {
  reasoning: { text: string; providerOptions?: SharedV4ProviderMetadata }[];
  text?: SharedV4ProviderMetadata;
  calls: Record<string, SharedV4ProviderMetadata | undefined>;
}

const toImagePart = ({ mimeType, data }: ToolImage): LanguageModelV4FilePart => ({
  type: 'file',
  mediaType: mimeType,
  data: { type: 'data', data },
});

const STRICT_CALL_ID = /^[\w-]{1,40}$/;

function toAssistantMessage(
  { text, calls, providerData }: AssistantMessage,
  callIds: string[],
): LanguageModelV4Message {
  const replayData = providerData as ReplayData | undefined;
  return {
    role: 'assistant',
    content: [
      ...(replayData?.reasoning ?? []).map((part) => ({ type: 'reasoning' as const, ...part })),
      ...(text.trim() === '' ? [] : [{ type: 'text' as const, text, providerOptions: replayData?.text }]),
      ...calls.map((call, index) => ({
        type: 'tool-call' as const,
        toolCallId: callIds[index] ?? call.id,
        toolName: call.name,
        input: argumentsOf(call).args ?? {},
        providerOptions: replayData?.calls[call.id],
      })),
    ],
  };
}

/** With `hasStrictCallIds`, it replaces another provider's call ids that are long, repeated or have punctuation. */
export function toSdkPrompt(
  { system, messages }: ModelRequest,
  { hasStrictCallIds }: { hasStrictCallIds: boolean },
): LanguageModelV4Prompt {
  const prompt: LanguageModelV4Prompt = system === '' ? [] : [{ role: 'system', content: system }];
  const usedIds = new Set<string>();
  const assignCallId = (id: string): string => {
    const isAccepted = !hasStrictCallIds || (STRICT_CALL_ID.test(id) && !usedIds.has(id));
    const assignedId = isAccepted ? id : `replayed_${usedIds.size}`;
    usedIds.add(assignedId);
    return assignedId;
  };
  /** The calls whose results follow, in the same order. */
  let pendingCalls: { toolCallId: string; toolName: string }[] = [];
  const images: ToolImage[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === 'user') {
      prompt.push({
        role: 'user',
        content: [{ type: 'text', text: message.text }, ...(message.images ?? []).map(toImagePart)],
      });
    } else if (message.role === 'assistant') {
      pendingCalls = message.calls.map(({ id, name }) => ({ toolCallId: assignCallId(id), toolName: name }));
      const callIds = pendingCalls.map(({ toolCallId }) => toolCallId);
      if (message.text.trim() !== '' || callIds.length > 0) prompt.push(toAssistantMessage(message, callIds));
    } else {
      const { ok, content } = message.result;
      const output = { type: ok ? ('text' as const) : ('error-text' as const), value: content };
      const call = pendingCalls.shift() ?? { toolCallId: message.callId, toolName: '' };
      const part = { type: 'tool-result' as const, ...call, output };
      const previous = prompt.at(-1);
      // Gemini requires the results of one response in one message.
      if (previous?.role === 'tool') previous.content.push(part);
      else prompt.push({ role: 'tool', content: [part] });
      images.push(...(message.result.images ?? []));
      // The OpenAI format has no images in tool results, so they follow the last result as the user's.
      if (images.length > 0 && messages[index + 1]?.role !== 'tool') {
        const note = { type: 'text' as const, text: 'The tools above returned these images.' };
        prompt.push({ role: 'user', content: [note, ...images.splice(0).map(toImagePart)] });
      }
    }
  }
  return prompt;
}
