import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readJson } from './read-json.js';

const readText = (text, options?) => readJson(Buffer.from(text), 'a.json', options);
const listPositions = ({ diagnostics }) => diagnostics.map(({ code, line, column }) => `${line}:${column} ${code}`);

it('reads a BOM and CRLF as the clean file', () => {
  expect(readText('\ufeff{\r\n  "a": "é"\r\n}\r\n')).toMatchObject({ ok: true, value: { a: 'é' }, diagnostics: [] });
});

it.each([
  ['{\n  "a": 1,\n}', '2:9 json-trailing-comma', 'trailing comma'],
  ['\ufeff[1,]', '1:3 json-trailing-comma', 'trailing comma'],
  ['{\r\n  // why\r\n  "a": 1\r\n}', '2:3 json-comment', 'comment'],
  ['{} /* done */', '1:4 json-comment', 'comment'],
  ['{\n  "a": 1\n  "b": 2\n}', '3:3 json-syntax', 'missing comma'],
  ["{ 'a': 1 }", '1:3 json-syntax', 'double quotes'],
  ['{ “a”: 1 }', '1:3 json-syntax', 'straight double quotes'],
  ['{ a: 1 }', '1:3 json-syntax', 'key in double quotes'],
  ['{ "a": True }', '1:8 json-syntax', '"True"'],
  ['{\u00a0}', '1:2 json-syntax', '\\u00a0'],
  ['{ "a": "src\\index.js" }', '1:12 json-syntax', 'backslash'],
  ['{ "a": "b\n}', '1:10 json-syntax', 'not closed'],
  ['{ "a": [1', '1:10 json-syntax', 'ends'],
  ['```json\n{}\n```', '1:1 json-syntax', 'code fence'],
  ['', '1:1 json-syntax', 'empty'],
  ['{ "a": { "b": 1, "\\u0062": 2 } }', '1:18 json-duplicate-key', 'a.b is given more than once'],
  [Buffer.from('{\n "a": "café" }', 'latin1'), '2:11 json-encoding', 'UTF-8'],
  [Buffer.from([...Buffer.from('\ufeff"é\ufffd'), 0xef, 0xbf]), '1:4 json-encoding', 'UTF-8'],
  [Buffer.from('\ufeff{}', 'utf16le'), '1:1 json-encoding', 'UTF-16'],
  [Buffer.from('{}', 'utf16le'), '1:2 json-encoding', 'UTF-16'],
])('rejects %j with its position and cause', (text, position, cause) => {
  const result = readText(text);
  expect(listPositions(result)).toEqual([position]);
  expect(result).toMatchObject({
    ok: false,
    diagnostics: [{ file: 'a.json', message: expect.stringContaining(cause) }],
  });
});

it('accepts a document at the limits, and rejects one above them', () => {
  const createNestedArrays = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(readText(createNestedArrays(64)).ok).toBe(true);
  expect(listPositions(readText(createNestedArrays(65)))).toEqual(['1:65 json-depth']);
  expect(listPositions(readText(createNestedArrays(1_000_000)))).toEqual(['1:65 json-depth']);
  const maxSizeText = '0'.padEnd(4 * 1024 * 1024);
  expect(readText(maxSizeText).ok).toBe(true);
  expect(listPositions(readText(`${maxSizeText} `))).toEqual(['1:1 json-size']);
  expect(readText(`${maxSizeText} `, { maxBytes: 5_000_000 }).ok).toBe(true);
});

it('agrees with JSON.parse about corrupt documents', async () => {
  const corruption = fc.constantFrom('', ...'{}[]",:\\ \n0e-.tu');
  await fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), fc.nat(), fc.nat(2), corruption, (json, position, deleteCount, inserted) => {
      const index = position % json.length;
      const bytes = Buffer.from(json.slice(0, index) + inserted + json.slice(index + deleteCount));
      const result = readText(bytes);
      const parse = () => JSON.parse(bytes.toString());
      if (result.ok) expect(result.value).toEqual(parse());
      else if (result.diagnostics.at(-1)!.code !== 'json-duplicate-key') expect(parse).toThrow();
    }),
    { seed: 1, numRuns: 3000 },
  );
});
