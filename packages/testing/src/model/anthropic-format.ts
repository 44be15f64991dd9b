import type { JsonSchema } from '@dev3d/core';
import { requireRule, validateCallPairing, validateImage, type CallEvent } from './request-rules.js';
import {
  formatNamedEvent,
  SIGNATURE,
  splitInHalf,
  splitIntoChunks,
  toSeenMessage,
  type Content,
  type ResolvedReply,
  type WireError,
  type WireFormat,
} from './script.js';

interface Block {
  type: string;
  text?: string;
  content?: string | Block[];
  id?: string;
  tool_use_id?: string;
  is_error?: boolean;
  signature?: string;
  source?: { media_type?: string; data?: string };
}

interface Body {
  system?: Content;
  messages: { role: 'user' | 'assistant'; content: string | Block[] }[];
  tools?: { name: string; input_schema: JsonSchema }[];
  output_config?: { effort?: string };
}

const MESSAGE = { id: 'msg_1', type: 'message', role: 'assistant', model: 'scripted', stop_sequence: null };
const PROPERTY_KEY = /^[\w.-]{1,64}$/;
const MAX_IMAGES = 100;
const ERROR_TYPES: Record<number, string | undefined> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

function getStopReason({ filtered, truncated, calls }: ResolvedReply): string {
  if (filtered) return 'refusal';
  return truncated ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
}

/** In this format, `input_tokens` excludes the tokens that were read from the cache or written to it. */
function toWireUsage({ usage }: ResolvedReply): object {
  const { tokensIn = 0, tokensOut = 0, cachedTokensIn = 0, cacheWriteTokensIn = 0 } = usage ?? {};
  return {
    input_tokens: tokensIn - cachedTokensIn - cacheWriteTokensIn,
    cache_read_input_tokens: cachedTokensIn,
    cache_creation_input_tokens: cacheWriteTokensIn,
    output_tokens: tokensOut,
  };
}

const toBlocks = (content: string | Block[] = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const createError = ({ status, message }: WireError): object => ({
  type: 'error',
  error: { type: ERROR_TYPES[status] ?? 'api_error', message },
});

function validateBlock({ type, text = '', id = '', signature, source, is_error, content }: Block): void {
  if (type === 'text') requireRule(text.trim() !== '', 'messages: text content blocks must be non-empty.');
  if (type === 'thinking') requireRule(signature === SIGNATURE, 'messages: invalid `signature` in `thinking` block.');
  if (type === 'tool_use') requireRule(/^[\w-]+$/.test(id), "tool_use.id: must match '^[a-zA-Z0-9_-]+$'.");
  if (source?.data !== undefined && type === 'image') validateImage(source.media_type ?? '', source.data, 5);
  if (type !== 'tool_result') return;
  requireRule(!is_error || Boolean(content?.length), 'tool_result: content cannot be empty if `is_error` is true.');
  if (Array.isArray(content)) content.forEach(validateBlock);
}

function listCallEvents({ role, content }: Body['messages'][number]): CallEvent[] {
  return toBlocks(content).flatMap(({ type, id = '', tool_use_id = '' }): CallEvent[] => {
    if (type === 'tool_use') return [{ call: id }];
    if (type === 'tool_result') return [{ result: tool_use_id }];
    return role === 'user' ? [undefined] : [];
  });
}

export const anthropicFormat: WireFormat = {
  read: ({ system, messages, tools = [] }: Body) => ({
    system: toSeenMessage('user', system).text,
    // This format joins the messages that follow each other into one.
    messages: messages.flatMap(({ role, content }) =>
      role === 'assistant'
        ? toSeenMessage(role, content)
        : toBlocks(content).map((part) =>
            part.type === 'tool_result' ? toSeenMessage('tool', part.content) : toSeenMessage(role, [part]),
          ),
    ),
    tools: tools.map(({ name, input_schema }) => ({ name, parameters: input_schema })),
  }),
  validate({ messages, output_config }: Body, { model, tools }) {
    const sendsEffort = output_config?.effort !== undefined;
    requireRule(!sendsEffort || !model.includes('haiku-4-5'), 'This model does not support the effort parameter.');
    for (const { name, parameters } of tools) {
      const hasValidKeys = Object.keys(parameters.properties ?? {}).every((key) => PROPERTY_KEY.test(key));
      requireRule(hasValidKeys, `${name}.input_schema.properties: keys must match '^[a-zA-Z0-9_.-]{1,64}$'.`);
    }
    const blocks = messages.flatMap(({ content }) => toBlocks(content));
    blocks.forEach(validateBlock);
    const callIds = blocks.flatMap(({ type, id }) => (type === 'tool_use' ? [id] : []));
    requireRule(new Set(callIds).size === callIds.length, 'messages: `tool_use` ids must be unique.');
    const imageCount = blocks.filter(({ type }) => type === 'image').length;
    requireRule(imageCount <= MAX_IMAGES, `messages: a request may have at most ${MAX_IMAGES} images.`);
    validateCallPairing(messages.flatMap(listCallEvents));
  },
  stream(reply) {
    let blocks = 0;
    const block = (start: object, deltas: object[], index = blocks++): string[] => [
      formatNamedEvent('content_block_start', { index, content_block: start }),
      ...deltas.map((delta) => formatNamedEvent('content_block_delta', { index, delta })),
      formatNamedEvent('content_block_stop', { index }),
    ];
    const thoughts = splitIntoChunks(reply.reasoning).map((thinking) => ({ type: 'thinking_delta', thinking }));
    const words = splitIntoChunks(reply.text).map((text) => ({ type: 'text_delta', text }));
    const usage = toWireUsage(reply);
    return [
      [
        formatNamedEvent('message_start', {
          message: { ...MESSAGE, content: [], usage: { ...usage, output_tokens: 0 } },
        }),
        ...(thoughts.length > 0
          ? block({ type: 'thinking', thinking: '' }, [...thoughts, { type: 'signature_delta', signature: SIGNATURE }])
          : []),
        ...(words.length > 0 ? block({ type: 'text', text: '' }, words) : []),
      ],
      [
        ...reply.calls.flatMap(({ id, name, json }) =>
          block(
            { type: 'tool_use', id, name, input: {} },
            splitInHalf(json).map((part) => ({ type: 'input_json_delta', partial_json: part })),
          ),
        ),
        formatNamedEvent('message_delta', { delta: { stop_reason: getStopReason(reply), stop_sequence: null }, usage }),
        formatNamedEvent('message_stop'),
      ],
    ];
  },
  whole: (reply) => ({
    ...MESSAGE,
    content: [
      ...(reply.reasoning === '' ? [] : [{ type: 'thinking', thinking: reply.reasoning, signature: SIGNATURE }]),
      { type: 'text', text: reply.text },
      ...reply.calls.map(({ id, name, json }) => ({ type: 'tool_use', id, name, input: JSON.parse(json) as unknown })),
    ],
    stop_reason: getStopReason(reply),
    usage: toWireUsage(reply),
  }),
  failures: {
    'rate-limit': { status: 429, message: 'This request would exceed your rate limit.' },
    quota: { status: 400, message: 'Your credit balance is too low to access the Anthropic API.' },
    'context-length': { status: 400, message: 'prompt is too long: 200001 tokens > 200000 maximum' },
    overloaded: { status: 529, message: 'Overloaded' },
  },
  error: createError,
  streamError: (message) => formatNamedEvent('error', createError({ status: 529, message })),
};
