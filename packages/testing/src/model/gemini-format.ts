import type { JsonSchema } from '@dev3d/core';
import { requireRule, validateCallPairing, validateImage, type CallEvent } from './request-rules.js';
import {
  formatDataEvent,
  SIGNATURE,
  splitIntoChunks,
  type ResolvedReply,
  type SeenMessage,
  type WireFormat,
} from './script.js';

interface Part {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  inlineData?: { mimeType: string; data: string };
  functionCall?: { name: string };
  functionResponse?: { name: string; response: { content?: string } };
}

interface Body {
  systemInstruction?: { parts: Part[] };
  contents: { role: 'user' | 'model'; parts: Part[] }[];
  tools?: { functionDeclarations: { name: string; parametersJsonSchema: JsonSchema }[] }[];
}

const STATUS_NAMES: Record<number, string | undefined> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

const joinText = (parts: Part[] = []): string =>
  parts.flatMap(({ text, thought }) => (thought ? [] : (text ?? []))).join('\n');

function toSeenMessages({ role, parts }: Body['contents'][number]): SeenMessage[] {
  const results = parts.flatMap(({ functionResponse }) => functionResponse ?? []);
  if (results.length > 0)
    return results.map(({ response }) => ({ role: 'tool', text: response.content ?? '', images: 0 }));
  const images = parts.filter(({ inlineData }) => inlineData).length;
  return [{ role: role === 'model' ? 'assistant' : 'user', text: joinText(parts), images }];
}

/** Calls are matched to their results by position. */
function listCallEvents({ role, parts }: Body['contents'][number]): CallEvent[] {
  const calls = parts.flatMap(({ functionCall }) => functionCall ?? []);
  if (role === 'model') return calls.map(({ name }, index) => ({ call: `${name} #${index}` }));
  const results = parts.flatMap(({ functionResponse }) => functionResponse ?? []);
  return [...results.map(({ name }, index) => ({ result: `${name} #${index}` })), undefined];
}

function createResponse(parts: object[], fields: object = {}): object {
  return { candidates: [{ index: 0, content: { role: 'model', parts }, ...fields }] };
}

function createFinalResponse({ calls, usage, truncated, filtered }: ResolvedReply, leadingParts: Part[]): object {
  const callParts = calls.map(({ name, json }, index) => ({
    functionCall: { name, args: JSON.parse(json) as unknown },
    ...(index === 0 && { thoughtSignature: SIGNATURE }),
  }));
  const finishReason = filtered ? 'SAFETY' : truncated ? 'MAX_TOKENS' : 'STOP';
  const usageMetadata = usage && {
    promptTokenCount: usage.tokensIn,
    candidatesTokenCount: usage.tokensOut,
    cachedContentTokenCount: usage.cachedTokensIn,
  };
  return { ...createResponse([...leadingParts, ...callParts], { finishReason }), usageMetadata };
}

const listTextParts = ({ reasoning, text }: ResolvedReply): Part[] => [
  ...splitIntoChunks(reasoning).map((chunk) => ({ text: chunk, thought: true })),
  ...splitIntoChunks(text).map((chunk) => ({ text: chunk })),
];

const createError = (status: number, message: string): object => ({
  error: { code: status, message, status: STATUS_NAMES[status] ?? 'INTERNAL' },
});

/** Gemini's `generateContent` API. */
export const geminiFormat: WireFormat = {
  read: ({ systemInstruction, contents, tools = [] }: Body) => ({
    system: joinText(systemInstruction?.parts),
    messages: contents.flatMap(toSeenMessages),
    tools: tools
      .flatMap(({ functionDeclarations }) => functionDeclarations)
      .map(({ name, parametersJsonSchema }) => ({ name, parameters: parametersJsonSchema })),
  }),
  validate({ contents }: Body) {
    validateCallPairing(contents.flatMap(listCallEvents));
    for (const { inlineData } of contents.flatMap(({ parts }) => parts))
      if (inlineData) validateImage(inlineData.mimeType, inlineData.data, 20);
    const turnStart = contents.findLastIndex(({ role, parts }) => role === 'user' && joinText(parts) !== '');
    for (const { parts } of contents.slice(turnStart)) {
      const firstCall = parts.find(({ functionCall }) => functionCall);
      requireRule(
        !firstCall || firstCall.thoughtSignature !== undefined,
        'Function call is missing a thought_signature.',
      );
    }
  },
  stream: (reply) => [
    listTextParts(reply).map((part) => formatDataEvent(createResponse([part]))),
    [formatDataEvent(createFinalResponse(reply, []))],
  ],
  whole: (reply) => createFinalResponse(reply, listTextParts(reply)),
  failures: {
    'rate-limit': { status: 429, message: 'Resource has been exhausted.' },
    quota: { status: 402, message: 'Your prepayment credits are depleted.' },
    'context-length': { status: 400, message: 'The input token count exceeds the maximum number of tokens allowed.' },
    overloaded: { status: 503, message: 'The model is overloaded.' },
  },
  error: ({ status, message }) => createError(status, message),
  streamError: (message) => formatDataEvent(createError(500, message)),
};
