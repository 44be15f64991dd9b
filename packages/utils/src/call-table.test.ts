import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { CallTable } from './call-table.js';

it('behaves like a Map, with more entries than slots and with ids beyond 32 bits', () => {
  const operations = fc.array(fc.option(fc.nat(400), { freq: 2 }), { minLength: 600, maxLength: 900 });
  const property = fc.property(operations, fc.constantFrom(0, 2 ** 32 - 200), (removals, firstId) => {
    const table = new CallTable();
    const expected = new Map();
    let lastId = firstId;
    for (const offset of removals) {
      if (offset === null) {
        const entry = { id: ++lastId };
        table.add(lastId, entry);
        expected.set(lastId, entry);
      } else {
        const id = lastId - offset;
        expect(table.remove(id)).toBe(expected.get(id));
        expected.delete(id);
      }
    }
    expect(table.listEntries()).toEqual([...expected]);
    expect(table.size).toBe(expected.size);
    expect(table.some(({ id }) => id === lastId)).toBe(expected.has(lastId));
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

it.each([0, '1', 1.5, 129, NaN, null, JSON.rawJSON('1')])('finds no entry for the id %j', (id) => {
  const table = new CallTable();
  table.add(1, {});
  expect(table.remove(id)).toBeUndefined();
  expect(table.size).toBe(1);
});
