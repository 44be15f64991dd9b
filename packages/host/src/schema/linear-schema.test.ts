import { expect, it } from 'vitest';
import { isLinearSchema } from './linear-schema.js';

const refer = (name) => ({ $ref: `#/$defs/${name}` });
const doublingDefinitions = Object.fromEntries(
  Array.from({ length: 40 }, (_, index) => [`n${index}`, { anyOf: [refer(`n${index + 1}`), refer(`n${index + 1}`)] }]),
);

it.each([
  ['a property named pattern', { properties: { pattern: { type: 'string' } } }],
  [
    'a definition that is used twice',
    { properties: { a: refer('A'), b: refer('A') }, $defs: { A: { type: 'string' } } },
  ],
])('accepts %s', (_, schema) => {
  expect(isLinearSchema(schema)).toBe(true);
});

it.each([
  ['a pattern', { properties: { a: { pattern: '(a+)+$' } } }],
  ['a pattern in a definition', { items: refer('A'), $defs: { A: { pattern: '(a+)+$' } } }],
  ['patternProperties', { patternProperties: { '(a+)+$': true } }],
  ['uniqueItems', { properties: { a: { uniqueItems: true } } }],
  ['a recursive definition', { items: refer('A'), $defs: { A: { items: refer('A') } } }],
  ['a reference to the root', { items: { $ref: '#' } }],
  ['an escaped reference', { items: refer('%41'), $defs: { '%41': {}, A: { items: refer('%41') } } }],
  ['a nested $id', { items: { $id: 'inner', items: refer('A') }, $defs: { A: {} } }],
  ['references that expand exponentially', { items: refer('n0'), $defs: { ...doublingDefinitions, n40: {} } }],
])('rejects %s', (_, schema) => {
  expect(isLinearSchema(schema)).toBe(false);
});
