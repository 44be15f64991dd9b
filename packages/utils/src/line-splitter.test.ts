import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createLineSplitter } from './line-splitter.js';

it('emits the same lines for any chunk size, and skips only those that are too long', async () => {
  const lines = fc.array(fc.string({ unit: 'grapheme', maxLength: 12 }));
  const property = fc.property(lines, fc.integer({ min: 1, max: 64 }), (sent, size) => {
    const received = [];
    const split = createLineSplitter(
      20,
      (line) => received.push(line),
      () => received.push(null),
    );
    const bytes = Buffer.from(sent.map((line) => `${line}\n`).join(''));
    for (let offset = 0; offset < bytes.length; offset += size) split(bytes.subarray(offset, offset + size));
    expect(received).toEqual(sent.map((line) => (Buffer.byteLength(line) > 20 ? null : line)));
  });
  await fc.assert(property, { seed: 1 });
});

it('merges single-byte chunks into few buffers', () => {
  let overflowParts;
  const split = createLineSplitter(100_000, expect.unreachable, (start) => (overflowParts = start));
  for (let count = 0; count <= 100_000; count++) split(Buffer.from('x'));
  expect(Buffer.concat(overflowParts).toString()).toBe('x'.repeat(100_001));
  expect(overflowParts.length).toBeLessThan(50);
});
