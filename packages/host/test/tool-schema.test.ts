import { toJsonSchema } from '@dev3d/guest/plugin-api/tool-schema';
import { expect, it } from 'vitest';
import { z } from 'zod';

it.each([
  ['a shape', { city: z.string() }],
  ['properties', { type: 'object', properties: { city: z.string() } }],
])('rejects a zod schema in %s', (_name, schema) => {
  expect(() => toJsonSchema('forecast', schema, 'input')).toThrow(/"forecast".*"parameters".*"city".*z\.object/);
});

it.each([
  [{ city: { type: 'string' } }],
  [{ city: 'string' }],
  [{ description: 'A city.', city: { enum: ['Oslo'] } }],
  [{ type: 'object', city: { type: 'string' }, required: ['city'] }],
])('rejects the map of properties %j', (schema) => {
  expect(() => toJsonSchema('forecast', schema, 'input')).toThrow(/"forecast".*"parameters".*"city".*properties:/);
});

it.each([
  [{}],
  [{ properties: { city: { type: 'string' } }, strict: true }],
  [{ type: 'object', nullable: false }],
  [{ $ref: '#/$defs/a', $defs: { a: { type: 'object' } }, 'x-order': 1 }],
  [{ anyOf: [{ required: ['a'] }], additionalProperties: { type: 'string' } }],
])('accepts the schema %j', (schema) => {
  expect(toJsonSchema('forecast', schema, 'input')).toEqual(schema);
});

it('accepts a nested JSON Schema that zod generated', () => {
  const schema = { type: 'object', properties: { city: z.toJSONSchema(z.string()) } };
  expect(toJsonSchema('forecast', schema, 'input')).toMatchObject({ properties: { city: { type: 'string' } } });
});

it('names the tool and the field whose schema cannot be converted', () => {
  expect(() => toJsonSchema('forecast', z.object({ day: z.date() }), 'output')).toThrow(
    /"forecast".*"outputSchema".*Date/,
  );
});
