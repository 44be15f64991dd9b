import { describe, expect, it } from 'vitest';
import { pluginTools } from '../src/ai/index.js';
import {
  anthropicTools,
  openAiTools,
  restoreArgumentNames,
  runAnthropicCalls,
  runOpenAiCalls,
  toModelResult,
  toProviderTool,
} from '../src/llm/index.js';
import { createCodePlugin, startHost } from './fixture.js';

const normalizeSchema = (parameters) => toProviderTool({ name: 'a', description: '', parameters }).parameters;

describe('a schema', () => {
  it('gets unique aliases for invalid property names, which its arguments lose again', () => {
    const properties = { $top: {}, _top: {}, '@top': {}, copy: { $ref: '#/properties/$top' } };
    const parameters = { properties, required: ['$top'] };
    expect(normalizeSchema(parameters)).toEqual({
      type: 'object',
      properties: { _top_2: {}, _top: {}, _top_3: {}, copy: { $ref: '#/properties/_top_2' } },
      required: ['_top_2'],
    });
    expect(restoreArgumentNames(parameters, { _top_2: 1, _top: 2, _top_3: 3 })).toEqual({
      $top: 1,
      _top: 2,
      '@top': 3,
    });
  });

  it.each([
    [{ anyOf: [{ type: ['array', 'null'] }] }, { anyOf: [{ type: ['array', 'null'], items: {} }] }],
    [
      { type: 'array', items: [{ type: 'string' }] },
      { type: 'array', prefixItems: [{ type: 'string' }], items: {} },
    ],
    [
      { minimum: 0, exclusiveMinimum: true, required: true },
      { minimum: 0, exclusiveMinimum: 0 },
    ],
    [{ properties: null, default: null }, { default: null }],
    [{ const: { type: 'array' } }, { const: { type: 'array' } }],
  ])('has the property %j converted to %j', (property, expected) => {
    expect(normalizeSchema({ properties: { required: property } }).properties.required).toEqual(expected);
  });
});

describe('a result', () => {
  it.each([
    ['Found 1 row.', { rows: ['tea'] }, 'Found 1 row.\n{"rows":["tea"]}'],
    ['{ "note": "a\\nb" }', { note: 'a\nb' }, '{ "note": "a\\nb" }'],
    ['', { id: JSON.rawJSON('7205759403792793601') }, '{"id":7205759403792793601}'],
  ])('with the text %j gets the structured data that it omits', (content, structured, expected) => {
    expect(toModelResult({ ok: true, content, structured }).text).toBe(expected);
  });

  it('is truncated with a note', () => {
    const { text } = toModelResult({ ok: true, content: 'x'.repeat(5_700_000) });
    expect(text).toMatch(/^x{20000}\n\[5660000 characters left out\]\nx{20000}$/);
  });

  it('loses an image that is too tall', () => {
    const header = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ', 'base64');
    header.writeUInt32BE(9000, 20);
    const images = [{ mimeType: 'image/png', data: header.toString('base64') }];
    expect(toModelResult({ ok: true, content: 'Page.', images })).toEqual({
      text: expect.stringContaining('1 x 9000 pixels'),
      images: [],
    });
  });
});

it('switches to tool search above 128 tools, and restores aliased arguments in each adapter', async () => {
  const source = `export function activate(api) {
    for (let i = 0; i < 129; i++) api.registerTool({ name: 't' + i, description: 'Under test.', effect: 'read',
      parameters: { properties: { $filter: { type: 'string' } }, required: ['$filter'] },
      run: ({ $filter }) => ({ ok: true, content: $filter }) });
  }`;
  const { host } = await startHost({ many: createCodePlugin('acme.many', source, { permissions: ['tools'] }) });
  expect((await openAiTools(host)).map((tool) => tool.function.name)).toEqual([
    'search_tools',
    'call_read_tool',
    'call_tool',
  ]);
  const indirectArgs = { name: 'acme_many_t128', arguments: { $filter: 'a' } };
  const call = { id: '1', function: { name: 'call_read_tool', arguments: JSON.stringify(indirectArgs) } };
  expect(await runOpenAiCalls(host, [call])).toMatchObject([{ content: 'a' }]);

  expect(await anthropicTools(host)).toHaveLength(129);
  const block = { type: 'tool_use', id: '1', name: 'acme_many_t0', input: { _filter: 'b' } };
  expect(await runAnthropicCalls(host, [block])).toMatchObject([{ content: [{ text: 'b' }] }]);

  const tools = await pluginTools(host, { toolSearch: false });
  expect(await tools.acme_many_t0.execute({ _filter: 'c' }, { toolCallId: '1', messages: [] })).toMatchObject({
    content: 'c',
  });
});
