import type { JsonSchema } from '@dev3d/core';
import {
  requireRule,
  validateCallPairing,
  validateImageUrl,
  validateOpenAiTools,
  type CallEvent,
} from './request-rules.js';
import {
  formatDataEvent,
  SIGNATURE,
  splitInHalf,
  splitIntoChunks,
  toSeenMessage,
  type Content,
  type SeenMessage,
  type ResolvedReply,
  type WireError,
  type WireFormat,
} from './script.js';
import type { Vendor } from './vendors.js';

interface Message {
  role: SeenMessage['role'] | 'system' | 'developer';
  content: Content;
  tool_calls?: { id: string }[];
  tool_call_id?: string;
  reasoning_content?: string;
  reasoning_details?: { data?: string }[];
}

interface Body {
  messages: Message[];
  tools?: { function: { name: string; parameters: JsonSchema } }[];
  max_tokens?: number;
  reasoning_effort?: string;
}

const COMPLETION = { id: 'chatcmpl-1', created: 0, model: 'scripted' };
const OPENAI_REASONING_MODEL = /^(?:gpt-[5-9]|o\d)/;
const RESPONSES_ONLY_REASONING_MODEL = /^gpt-(?:5\.[4-9]|[6-9])/;

const formatEvent = (fields: object): string =>
  formatDataEvent({ ...COMPLETION, object: 'chat.completion.chunk', ...fields });
const formatDelta = (content: object, reason: string | null = null): string =>
  formatEvent({ choices: [{ index: 0, delta: content, finish_reason: reason }] });

function getFinishReason({ filtered, truncated, calls }: ResolvedReply): string {
  if (filtered) return 'content_filter';
  return truncated ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
}

function toWireUsage({ usage, vendor }: ResolvedReply): object | null {
  if (!usage) return null;
  const { tokensIn, tokensOut, cachedTokensIn = 0 } = usage;
  return {
    prompt_tokens: tokensIn,
    completion_tokens: tokensOut,
    total_tokens: tokensIn + tokensOut,
    prompt_tokens_details: { cached_tokens: cachedTokensIn },
    ...(vendor === 'deepseek' && { prompt_cache_hit_tokens: cachedTokensIn }),
  };
}

/** Usage follows in its own chunk, except with Groq and Mistral. */
function formatFinalEvents(reply: ResolvedReply): string[] {
  const choices = [{ index: 0, delta: {}, finish_reason: getFinishReason(reply) }];
  const usage = toWireUsage(reply);
  if (reply.vendor === 'groq') return [formatEvent({ choices, x_groq: { usage } })];
  if (reply.vendor === 'mistral') return [formatEvent({ choices, usage })];
  return [formatEvent({ choices }), ...(usage ? [formatEvent({ choices: [], usage })] : [])];
}

function toReasoningFields(text: string, vendor: Vendor | undefined): object {
  if (vendor === 'groq' || vendor === 'cerebras') return { reasoning: text };
  if (vendor === 'mistral') return { content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] };
  if (vendor !== 'openrouter') return { reasoning_content: text };
  return { reasoning: text, reasoning_details: [{ type: 'reasoning.summary', summary: text }] };
}

/** OpenRouter relays Gemini's signature of a response's calls. */
const toSignatureFields = ({ vendor, calls: [call] }: ResolvedReply): object | undefined =>
  vendor === 'openrouter' && call
    ? { reasoning_details: [{ type: 'reasoning.encrypted', id: call.id, data: `${SIGNATURE}-${call.id}` }] }
    : undefined;

function validateReasoning(message: Message, vendor: Vendor | undefined): void {
  const hasContent = message.reasoning_content !== undefined;
  if (vendor === 'deepseek') requireRule(hasContent, 'The `reasoning_content` must be passed back to the API.');
  if (vendor === 'groq' || vendor === 'cerebras' || vendor === 'mistral')
    requireRule(!hasContent, "messages: property 'reasoning_content' is unsupported.");
  const isSigned = message.reasoning_details?.some(({ data }) => data?.startsWith(SIGNATURE)) === true;
  if (vendor === 'openrouter' && message.tool_calls)
    requireRule(isSigned, 'Function call is missing a thought_signature.');
}

function listCallEvents({ role, tool_calls = [], tool_call_id = '' }: Message): CallEvent[] {
  return role === 'tool' ? [{ result: tool_call_id }] : [undefined, ...tool_calls.map(({ id }) => ({ call: id }))];
}

function createError({ status, message, code }: WireError): object {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { error: { message, type: status === 429 ? (code ?? 'requests') : type, param: null, code: code ?? null } };
}

/** Chat Completions, with the differences of the vendors that copy it. */
export const openAiFormat: WireFormat = {
  read: ({ messages, tools = [] }: Body) => ({
    system: toSeenMessage('user', messages.find(({ role }) => role === 'system' || role === 'developer')?.content).text,
    messages: messages.flatMap(({ role, content }) =>
      role === 'system' || role === 'developer' ? [] : toSeenMessage(role, content),
    ),
    tools: tools.map(({ function: { name, parameters } }) => ({ name, parameters })),
  }),
  validate({ messages, max_tokens, reasoning_effort = 'none' }: Body, { model, tools }, vendor) {
    validateOpenAiTools(tools);
    if (OPENAI_REASONING_MODEL.test(model))
      requireRule(max_tokens === undefined, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.");
    if (RESPONSES_ONLY_REASONING_MODEL.test(model) && tools.length > 0)
      requireRule(reasoning_effort === 'none', `${model} supports tools with reasoning_effort only in /v1/responses.`);
    for (const message of messages) {
      if (message.role === 'assistant') validateReasoning(message, vendor);
      for (const part of [message.content].flat() as ({ image_url?: { url?: string } } | null | undefined)[])
        validateImageUrl(part?.image_url?.url ?? '');
    }
    validateCallPairing(messages.flatMap(listCallEvents));
  },
  stream: (reply) => [
    [
      formatDelta({ role: 'assistant', content: '' }),
      ...splitIntoChunks(reply.reasoning).map((text) => formatDelta(toReasoningFields(text, reply.vendor))),
      formatDelta(toSignatureFields(reply) ?? {}),
      ...splitIntoChunks(reply.text).map((text) => formatDelta({ content: text })),
    ],
    [
      ...reply.calls.flatMap(({ id, name, json }, index) => [
        formatDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
        ...splitInHalf(json).map((part) => formatDelta({ tool_calls: [{ index, function: { arguments: part } }] })),
      ]),
      ...formatFinalEvents(reply),
      'data: [DONE]\n\n',
    ],
  ],
  whole(reply) {
    const calls = reply.calls.map(({ id, name, json }) => ({
      id,
      type: 'function',
      function: { name, arguments: json },
    }));
    const message = {
      role: 'assistant',
      ...toReasoningFields(reply.reasoning, reply.vendor),
      ...toSignatureFields(reply),
      content: reply.text,
      tool_calls: calls,
    };
    return {
      ...COMPLETION,
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason: getFinishReason(reply) }],
      usage: toWireUsage(reply),
    };
  },
  failures: {
    'rate-limit': { status: 429, code: 'rate_limit_exceeded', message: 'Rate limit reached.' },
    quota: { status: 429, code: 'insufficient_quota', message: 'You exceeded your current quota.' },
    'context-length': { status: 400, code: 'context_length_exceeded', message: 'The input has too many tokens.' },
    overloaded: { status: 503, message: 'The engine is currently overloaded.' },
  },
  error: createError,
  streamError: (message) => formatDataEvent(createError({ status: 500, message })),
};
