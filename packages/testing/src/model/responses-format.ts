import type { JsonSchema } from '@dev3d/core';
import { openAiFormat } from './openai-format.js';
import { requireRule, validateCallPairing, validateImageUrl, validateOpenAiTools } from './request-rules.js';
import {
  formatNamedEvent,
  SIGNATURE,
  splitIntoChunks,
  toSeenMessage,
  type Content,
  type ResolvedReply,
  type WireFormat,
} from './script.js';

interface Item {
  type?: string;
  role?: 'system' | 'developer' | 'user' | 'assistant';
  content?: Content;
  output?: Content;
  call_id?: string;
  encrypted_content?: string;
}

interface Body {
  input: string | Item[];
  store?: boolean;
  max_output_tokens?: number;
  tools?: { name: string; parameters: JsonSchema }[];
}

const MIN_OUTPUT_TOKENS = 16;
const RESPONSE = { id: 'resp_1', object: 'response', created_at: 0, model: 'scripted' };

const toItems = (input: Body['input']): Item[] =>
  typeof input === 'string' ? [{ role: 'user', content: input }] : input;

function createOutput({ id, reasoning, text, filtered, calls }: ResolvedReply) {
  const summary = [{ type: 'summary_text', text: reasoning }];
  const content = [filtered ? { type: 'refusal', refusal: text } : { type: 'output_text', text, annotations: [] }];
  return {
    reasoning:
      reasoning === ''
        ? []
        : [{ type: 'reasoning', id: `rs_${id}`, status: 'completed', encrypted_content: SIGNATURE, summary }],
    message: text === '' ? [] : [{ type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content }],
    calls: calls.map(({ id: callId, name, json }) => ({
      type: 'function_call',
      id: `fc_${callId}`,
      call_id: callId,
      name,
      arguments: json,
      status: 'completed',
    })),
  };
}

function createResponse(reply: ResolvedReply) {
  const { usage, truncated, filtered, text } = reply;
  const incompleteReason = truncated ? 'max_output_tokens' : filtered && text === '' && 'content_filter';
  return {
    ...RESPONSE,
    status: incompleteReason ? 'incomplete' : 'completed',
    incomplete_details: incompleteReason ? { reason: incompleteReason } : null,
    output: Object.values(createOutput(reply)).flat(),
    usage: usage && {
      input_tokens: usage.tokensIn,
      input_tokens_details: { cached_tokens: usage.cachedTokensIn ?? 0 },
      output_tokens: usage.tokensOut,
    },
  };
}

/** OpenAI's Responses API. */
export const responsesFormat: WireFormat = {
  read: ({ input, tools = [] }: Body) => ({
    system: toSeenMessage('user', toItems(input).find(({ role }) => role === 'system' || role === 'developer')?.content)
      .text,
    messages: toItems(input).flatMap(({ type, role, content, output }, index, items) => {
      if (type === 'function_call_output') return toSeenMessage('tool', output);
      if (role === 'user' || role === 'assistant') return toSeenMessage(role, content);
      const previous = items[index - 1];
      const startsMessage = type === 'function_call' && previous?.type !== type && previous?.role !== 'assistant';
      return startsMessage ? toSeenMessage('assistant') : [];
    }),
    tools: tools.map(({ name, parameters }) => ({ name, parameters })),
  }),
  validate({ input, store, max_output_tokens = Infinity }: Body, { tools }) {
    validateOpenAiTools(tools);
    requireRule(max_output_tokens >= MIN_OUTPUT_TOKENS, `'max_output_tokens' must be >= ${MIN_OUTPUT_TOKENS}.`);
    for (const { type, content, output, encrypted_content, call_id = '' } of toItems(input)) {
      const needsStoredItem = type === 'item_reference' || (type === 'reasoning' && encrypted_content !== SIGNATURE);
      requireRule(
        store !== false || !needsStoredItem,
        "Item not found. Items are not persisted when 'store' is false.",
      );
      requireRule(call_id.length <= 64, "Invalid 'call_id': string too long. The maximum length is 64.");
      for (const part of [content, output].flat() as ({ image_url?: string } | undefined)[])
        validateImageUrl(part?.image_url ?? '');
    }
    validateCallPairing(
      toItems(input).flatMap(({ type, role, call_id = '' }) => {
        if (type === 'function_call') return { call: call_id };
        if (type === 'function_call_output') return { result: call_id };
        return role === 'user' ? [undefined] : [];
      }),
    );
  },
  stream(reply) {
    let itemCount = 0;
    const formatItem = (item: { id: string }, deltaType: string, text: string): string[] => {
      const position = { output_index: itemCount++, item_id: item.id, summary_index: 0, content_index: 0 };
      return [
        formatNamedEvent('response.output_item.added', {
          ...position,
          item: { ...item, content: [], summary: [], arguments: '' },
        }),
        ...(deltaType === 'reasoning_summary_text'
          ? [
              formatNamedEvent('response.reasoning_summary_part.added', {
                ...position,
                part: { type: 'summary_text', text: '' },
              }),
            ]
          : []),
        ...splitIntoChunks(text).map((delta) =>
          formatNamedEvent(`response.${deltaType}.delta`, { ...position, delta }),
        ),
        formatNamedEvent('response.output_item.done', { ...position, item }),
      ];
    };
    const { reasoning, message, calls } = createOutput(reply);
    const response = createResponse(reply);
    return [
      [
        formatNamedEvent('response.created', { response: { ...RESPONSE, status: 'in_progress', output: [] } }),
        ...reasoning.flatMap((item) => formatItem(item, 'reasoning_summary_text', reply.reasoning)),
        ...message.flatMap((item) => formatItem(item, reply.filtered ? 'refusal' : 'output_text', reply.text)),
      ],
      [
        ...calls.flatMap((item) => formatItem(item, 'function_call_arguments', item.arguments)),
        formatNamedEvent(`response.${response.status}`, { response }),
      ],
    ];
  },
  whole: createResponse,
  failures: openAiFormat.failures,
  error: openAiFormat.error,
  streamError: (message) =>
    formatNamedEvent('error', { sequence_number: 0, code: 'server_error', message, param: null }),
};
