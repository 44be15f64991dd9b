import { expect, it } from 'vitest';
import { parseExactJson } from './exact-json.js';

it.each([
  '7205759403792793601',
  '-9007199254740993',
  '18446744073709551615',
  '1000000000000000000000',
  '0.12345678901234567890',
  '12345678901234567.89',
  '1e400',
  '1.5E-400',
])('keeps the digits of %s', (literal) => {
  expect(JSON.stringify(parseExactJson(`{"id":\n ${literal},"ids":[${literal}]}`))).toBe(
    `{"id":${literal},"ids":[${literal}]}`,
  );
});

it.each([
  '9007199254740991',
  '1000000000000000000',
  '0.30000000000000004',
  '0.10000000000000001',
  '1.500000000000000000000',
  '0.00000000000000000000',
  '1e300',
  '"a,7205759403792793601"',
])('parses %s as JSON.parse does', (literal) => {
  expect(parseExactJson(`[${literal}]`)).toEqual([JSON.parse(literal)]);
});

it('keeps the digits of a number that follows long doubles and number-like text', () => {
  const json = '[0.30000000000000004,"a,1234567890123456",1e300,9007199254740993,0.30000000000000004]';
  expect(JSON.stringify(parseExactJson(json))).toBe(json.replace('1e300', '1e+300'));
});
