import { PassThrough } from 'node:stream';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createMessageReader, MessageWriter } from './channel.js';

function readMessages(content, maxBytes = Infinity, chunkBytes = Infinity) {
  const received = [];
  const collect = (item) => received.push(item);
  const reader = createMessageReader(maxBytes, collect, collect);
  const bytes = Buffer.from(content);
  for (let offset = 0; offset < bytes.length; offset += chunkBytes) reader(bytes.subarray(offset, offset + chunkBytes));
  return received;
}

function readAllChunks(stream) {
  const chunks = [];
  for (let chunk = stream.read(); chunk !== null; chunk = stream.read()) chunks.push(chunk);
  return Buffer.concat(chunks);
}

it('round-trips any JSON message, including long strings in each encoding', () => {
  const long = fc
    .array(fc.constantFrom('a', '\n', '\0', '"', '\u0001', 'é', '😀', '\ud83d', '\r'), { maxLength: 4 })
    .map((characters) => characters.join('').repeat(2_100));
  const value = fc.oneof(long, fc.jsonValue({ maxDepth: 2 }));
  const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'constructor', '\0\n'));
  const message = fc.array(fc.oneof(value, fc.array(fc.tuple(key, value)).map(Object.fromEntries)), { maxLength: 4 });
  const property = fc.property(
    fc.array(message, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(7, 4_096, Infinity),
    (messages, chunkBytes) => {
      const stream = new PassThrough({ highWaterMark: 2 ** 30 });
      const writer = new MessageWriter(stream, Infinity);
      for (const item of messages) writer.send(item);
      writer.flush();
      expect(JSON.stringify(readMessages(readAllChunks(stream), Infinity, chunkBytes))).toBe(JSON.stringify(messages));
    },
  );
  return fc.assert(property, { seed: 1 });
});

it('rejects a raw string without a placeholder, and raw strings that exceed the limit', () => {
  const long = (...location) => `${JSON.stringify([2_048, false, ...location])}\u0001${'x'.repeat(2_048)}`;
  expect(readMessages(`${long('__proto__', 'x')}[{}]\n["pong"]\n`)).toEqual(['something that is not JSON']);
  expect(readMessages(`${long(0, 'a')}[{"a":"taken"}]\n`)).toEqual(['something that is not JSON']);
  expect(readMessages('[-1,false,0]\u0001')).toEqual(['a malformed string header']);
  expect(readMessages(long(0).repeat(10), 5_120)).toEqual(['a message of more than 5 KB']);
  expect(readMessages('[1e12,true,0]\u0001', 5_120)).toEqual(['a message of more than 5 KB']);
});

it('counts headers, long text and the line together against the limit', () => {
  const long = (key) => `${JSON.stringify([2_048, false, 0, key])}\u0001${'x'.repeat(2_048)}`;
  expect(readMessages(long('k'.repeat(4_000)).repeat(2), 10_240)).toEqual(['a message of more than 10 KB']);
  expect(readMessages(`${long('a')}[{"a":""}${',0'.repeat(4_500)}]\n`, 10_240)).toEqual([
    'a message of more than 10 KB',
  ]);
});

it('reads every message that a writer with the same limit accepts', () => {
  const outcomes = new Set();
  for (let length = 4_950; length < 5_120; length++) {
    const stream = new PassThrough();
    const message = ['result', { content: 'x'.repeat(length) }];
    try {
      new MessageWriter(stream, 5_120).send(message);
    } catch (error) {
      outcomes.add(error.name);
      continue;
    }
    expect(readMessages(readAllChunks(stream), 5_120)).toEqual([message]);
    outcomes.add('sent');
  }
  expect([...outcomes]).toEqual(['sent', 'RangeError']);
});
