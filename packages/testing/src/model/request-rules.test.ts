import { expect, it } from 'vitest';
import { scriptedModel } from './index.js';

const USER = { role: 'user', content: 'Hi' };
const OBJECT = { type: 'object', properties: {} };
const CHAT = '/chat/completions';
const GEMINI = '/models/gemini-3-pro:generateContent';

const createChatTool = (parameters, name = 'find') => ({ type: 'function', function: { name, parameters } });
const createChatImage = (url) => ({ role: 'user', content: [{ type: 'image_url', image_url: { url } }] });
const createAssistantBlock = (block) => ({ messages: [USER, { role: 'assistant', content: [block] }] });

async function sendRequest(path, fields, vendor) {
  await using model = await scriptedModel(['Accepted.'], { vendor });
  const body = JSON.stringify({ model: 'any', messages: [USER], ...fields });
  const response = await fetch(model.baseUrl + path, { method: 'POST', body });
  return { status: response.status, body: await response.json(), requestCount: model.requests.length };
}

it.each([
  ['array too long', { tools: Array.from({ length: 129 }, (_, index) => createChatTool(OBJECT, `t${index}`)) }],
  ['missing items', { tools: [createChatTool({ ...OBJECT, properties: { tags: { type: 'array' } } })] }],
  ['top level', { tools: [createChatTool({ ...OBJECT, oneOf: [] })] }],
  ['tool name', { tools: [createChatTool(OBJECT, 'a b')] }],
  ['surrogate', { messages: [{ role: 'user', content: '\ud83d' }] }],
  ['image type', { messages: [createChatImage('data:image/svg+xml;base64,AAAA')] }],
  ['does not match', { messages: [createChatImage('data:image/png;base64,AAAA')] }],
  ['No tool result', { messages: [USER, { role: 'assistant', tool_calls: [{ id: 'a' }] }, USER] }],
  ['max_completion_tokens', { model: 'gpt-5.4', max_tokens: 100 }],
  ['/v1/responses', { model: 'gpt-5.4', reasoning_effort: 'low', tools: [createChatTool(OBJECT)] }],
  ['passed back', { messages: [USER, { role: 'assistant', content: 'A' }, USER] }, 'deepseek'],
  ['unsupported', { messages: [USER, { role: 'assistant', reasoning_content: 'A' }, USER] }, 'groq'],
  ['thought_signature', { messages: [USER, { role: 'assistant', tool_calls: [{ id: 'a' }] }] }, 'openrouter'],
])('rejects a Chat Completions request with "%s"', async (message, fields, vendor = undefined) => {
  expect(await sendRequest(CHAT, fields, vendor)).toMatchObject({
    status: 400,
    body: { error: { type: 'invalid_request_error', message: expect.stringContaining(message) } },
    requestCount: 0,
  });
});

it.each([
  ['keys must match', { tools: [{ name: 'find', input_schema: { ...OBJECT, properties: { $filter: {} } } }] }],
  ['non-empty', { messages: [{ role: 'user', content: '' }] }],
  ['signature', createAssistantBlock({ type: 'thinking', thinking: 'A', signature: 'other' })],
  ['tool_use.id', createAssistantBlock({ type: 'tool_use', id: 'functions.find:0' })],
  ['5 MB', createAssistantBlock({ type: 'image', source: { media_type: 'image/png', data: 'A'.repeat(6e6) } })],
  ['effort', { model: 'claude-haiku-4-5', output_config: { effort: 'low' } }],
])('rejects an Anthropic request with "%s"', async (message, fields) => {
  expect(await sendRequest('/messages', fields)).toMatchObject({
    status: 400,
    body: { type: 'error', error: { type: 'invalid_request_error', message: expect.stringContaining(message) } },
  });
});

it.each([
  ['/responses', 'not persisted', { store: false, input: [USER, { type: 'reasoning', id: 'rs_1' }] }],
  ['/responses', 'No preceding', { input: [{ type: 'function_call_output', call_id: 'a', output: 'A' }] }],
  [
    GEMINI,
    'thought_signature',
    {
      contents: [
        { role: 'user', parts: [{ text: 'Hi' }] },
        { role: 'model', parts: [{ functionCall: { name: 'find' } }] },
        { role: 'user', parts: [{ functionResponse: { name: 'find', response: {} } }] },
      ],
    },
  ],
])('rejects a request to %s with "%s"', async (path, message, fields) => {
  const error = { message: expect.stringContaining(message) };
  expect(await sendRequest(path, fields)).toMatchObject({ status: 400, body: { error } });
});

it.each([
  [CHAT, {}],
  ['/messages', {}],
  ['/responses', { input: 'Hi' }],
])('accepts a valid request to %s', async (path, fields) => {
  expect(await sendRequest(path, fields)).toMatchObject({ status: 200, requestCount: 1 });
});
