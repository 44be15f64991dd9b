// The MCP server that the conformance suite's server scenarios describe.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const resolveById = new Map();
const requestClient = (method, params) =>
  new Promise((resolve) => {
    const id = `s${resolveById.size}`;
    resolveById.set(id, resolve);
    send({ id, method, params });
  });

const createText = (text) => ({ type: 'text', text });
const IMAGE = { type: 'image', mimeType: 'image/png', data: 'AAAA' };
const createResource = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } });
const createOptions = (values) => values.map((value) => ({ const: value, title: value.toUpperCase() }));
const elicit = async (properties) => [
  createText(
    JSON.stringify(
      await requestClient('elicitation/create', {
        message: 'Fill in.',
        requestedSchema: { type: 'object', properties },
      }),
    ),
  ),
];

async function notifyThreeTimes(method, createParams) {
  for (const step of [0, 50, 100]) {
    send({ method, params: createParams(step) });
    await sleep(50);
  }
  return [createText('Done.')];
}

const TOOLS = {
  test_simple_text: () => [createText('Some text.')],
  test_image_content: () => [IMAGE],
  test_audio_content: () => [{ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }],
  test_embedded_resource: () => [createResource('test://embedded-resource')],
  test_multiple_content_types: () => [createText('Mixed.'), IMAGE, createResource('test://mixed')],
  test_error_handling: () => [createText('On purpose.')],
  test_reconnection: () => [createText('Done.')],
  json_schema_2020_12_tool: () => [],
  test_tool_with_logging: () => notifyThreeTimes('notifications/message', (step) => ({ level: 'info', data: step })),
  test_tool_with_progress: ({ progressToken }) =>
    notifyThreeTimes('notifications/progress', (progress) => ({ progressToken, progress, total: 100 })),
  async test_sampling() {
    const messages = [{ role: 'user', content: createText('Hello.') }];
    return [(await requestClient('sampling/createMessage', { messages, maxTokens: 10 })).content];
  },
  test_elicitation: () => elicit({ username: { type: 'string' }, email: { type: 'string' } }),
  test_elicitation_sep1034_defaults: () =>
    elicit({
      name: { type: 'string', default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  test_elicitation_sep1330_enums: () =>
    elicit({
      untitledSingle: { type: 'string', enum: ['option1', 'option2'] },
      titledSingle: { type: 'string', oneOf: createOptions(['value1', 'value2']) },
      legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
      untitledMulti: { type: 'array', items: { type: 'string', enum: ['option1', 'option2'] } },
      titledMulti: { type: 'array', items: { anyOf: createOptions(['value1', 'value2']) } },
    }),
};

const INPUT_SCHEMAS = {
  json_schema_2020_12_tool: {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    $defs: { address: { type: 'object', properties: { city: { type: 'string' } } } },
    properties: { address: { $ref: '#/$defs/address' } },
    additionalProperties: false,
  },
};

const PROMPTS = {
  test_simple_prompt: () => createText('A prompt.'),
  test_prompt_with_arguments: ({ arg1, arg2 }) => createText(`${arg1} ${arg2}`),
  test_prompt_with_embedded_resource: ({ resourceUri }) => createResource(resourceUri),
  test_prompt_with_image: () => IMAGE,
};

const describeEntry = (name) => ({ name, description: 'For the suite.' });
const METHODS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {}, prompts: {}, resources: { subscribe: true }, logging: {}, completions: {} },
    serverInfo: { name: 'conformance', version: '1' },
  }),
  'tools/list': () => ({
    tools: Object.keys(TOOLS).map((name) => ({
      ...describeEntry(name),
      inputSchema: INPUT_SCHEMAS[name] ?? { type: 'object' },
    })),
  }),
  'tools/call': async ({ name, _meta }) => ({
    content: await TOOLS[name](_meta),
    isError: name === 'test_error_handling',
  }),
  'prompts/list': () => ({ prompts: Object.keys(PROMPTS).map(describeEntry) }),
  'prompts/get': ({ name, arguments: args }) => ({ messages: [{ role: 'user', content: PROMPTS[name](args) }] }),
  'completion/complete': () => ({ completion: { values: ['test'] } }),
  'resources/list': () => ({
    resources: ['static-text', 'static-binary', 'watched-resource'].map((name) => ({
      ...describeEntry(name),
      uri: `test://${name}`,
    })),
  }),
  'resources/templates/list': () => ({
    resourceTemplates: [{ name: 'data', uriTemplate: 'test://template/{id}/data' }],
  }),
  'resources/read': ({ uri }) => ({
    contents: [
      uri.endsWith('binary')
        ? { uri, mimeType: 'image/png', blob: 'AAAA' }
        : { uri, mimeType: 'text/plain', text: uri },
    ],
  }),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (method === undefined) resolveById.get(id)(result);
  else if (id !== undefined) send({ id, result: (await METHODS[method]?.(params)) ?? {} });
});
