import { createServer } from 'node:http';
import { expect, it } from 'vitest';
import { createCodePlugin, listen, startHost } from './fixture.js';

const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

const wrapSchema = (schema, rest = {}) => ({ type: 'object', properties: { value: schema }, ...rest });

/** Each schema, with a value that it accepts and one that it rejects. */
const CASES = {
  price: [wrapSchema({ multipleOf: 0.01 }), 19.99, 19.995],
  empty_enum: [wrapSchema({ anyOf: [{ enum: [] }, { type: 'string' }] }), 'a', 1],
  meta_schema: [
    wrapSchema({ $ref: 'https://json-schema.org/draft/2020-12/schema' }),
    { minLength: 1 },
    { minLength: -1 },
  ],
  contains: [wrapSchema({ contains: { type: 'string' }, unevaluatedItems: false }), ['a', 'b'], ['a', 1]],
  ref_siblings: [
    wrapSchema(
      { $ref: '#/definitions/list', maxItems: 1 },
      { $schema: DRAFT_7, definitions: { list: { type: 'array' } } },
    ),
    [1, 2],
    'a',
  ],
};

function createSchemaPlugin(schemasByName) {
  const source = `export function activate(api) {
    for (const [name, parameters] of Object.entries(${JSON.stringify(schemasByName)}))
      api.registerTool({ name, description: 'Under test.', parameters, run: () => 'ran' });
  }`;
  return createCodePlugin('acme.s', source, { contributes: { toolNames: Object.keys(schemasByName) } });
}

it('follows the specification where ajv does not, and loses only a tool whose schema refers to a URL', async () => {
  const requests = [];
  const port = await listen(createServer(({ url }, response) => response.end(requests.push(url) && '{}')));
  const schemas = Object.fromEntries(Object.entries(CASES).map(([name, [schema]]) => [name, schema]));
  const plugin = createSchemaPlugin({
    ...schemas,
    remote: wrapSchema({ $ref: `http://127.0.0.1:${port}/a.schema.json` }),
  });
  const { host } = await startHost({ plugin });
  for (const [name, [, valid, invalid]] of Object.entries(CASES)) {
    expect(await host.callTool(`acme_s_${name}`, { value: valid }), name).toEqual({ ok: true, content: 'ran' });
    expect(await host.callTool(`acme_s_${name}`, { value: invalid }), name).toMatchObject({
      fault: 'invalid-arguments',
      content: expect.stringContaining('"value'),
    });
  }
  expect(host.record('acme.s').warnings).toContainEqual(expect.stringContaining('"remote" is not available'));
  expect(await host.callTool('acme_s_remote')).toMatchObject({ fault: 'unknown-tool' });
  expect(requests).toEqual([]);
});
