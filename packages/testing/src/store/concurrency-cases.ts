import assert from 'node:assert/strict';
import { createWrite, type ContractCases } from './contract-case.js';

const WRITER_COUNT = 8;
const ROUND_COUNT = 25;

const runConcurrently = <Result>(count: number, task: (index: number) => Promise<Result>): Promise<Result[]> =>
  Promise.all(Array.from({ length: count }, (_, index) => task(index)));

export const CONCURRENCY_CASES: ContractCases = {
  async 'loses no concurrent update'({ store, openStore }) {
    await runConcurrently(WRITER_COUNT, async () => {
      const writer = openStore();
      await runConcurrently(10, () => writer.update('counters', 'count', (count = 0) => Number(count) + 1));
    });
    assert.equal(await store.get('counters', 'count'), WRITER_COUNT * 10);
  },

  async 'lets one writer create an absent document, also in a new collection'({ store }) {
    for (let round = 0; round < ROUND_COUNT; round++) {
      const document = { collection: `round-${round}`, key: 'winner' };
      const results = await runConcurrently(WRITER_COUNT, (value) =>
        store.commit({ checks: [{ ...document, revision: 0 }], writes: [{ ...document, value }] }),
      );
      assert.equal(results.filter(Boolean).length, 1);
      assert.equal(await store.get(document.collection, document.key), results.findIndex(Boolean));
    }
  },

  async 'enforces a check on a collection that the commit does not write'({ store }) {
    for (let round = 0; round < ROUND_COUNT; round++) {
      const key = String(round);
      const results = await runConcurrently(2, (index) =>
        store.commit({
          checks: [{ collection: `side-${1 - index}`, key, revision: 0 }],
          writes: [createWrite(`side-${index}`, key, true)],
        }),
      );
      assert.equal(results.filter(Boolean).length, 1);
    }
  },

  async 'serializes commits that write collections in opposite orders'({ store }) {
    const collections = ['a', 'b', 'c', 'd'];
    const results = await runConcurrently(WRITER_COUNT * ROUND_COUNT, (index) => {
      const ordered = index % 2 === 0 ? collections : collections.toReversed();
      return store.commit({ writes: ordered.map((collection) => createWrite(collection, 'key', index)) });
    });
    for (const revisions of results) assert.equal(new Set(revisions?.values()).size, 1);
    assert.equal(new Set(results.map((revisions) => revisions?.get('a'))).size, results.length);
  },

  async 'reports every concurrent write to a reader of changes'({ store, openStore }) {
    const writer = openStore();
    const writeCount = WRITER_COUNT * ROUND_COUNT;
    const readAllChanges = async (): Promise<number> => {
      const keys = new Set<string>();
      for (let since = 0; since < writeCount;) {
        await new Promise(setImmediate);
        const { revision, entries } = await store.changes('log', since);
        for (const { key } of entries) keys.add(key);
        since = revision;
      }
      return keys.size;
    };
    const writing = runConcurrently(writeCount, (index) =>
      writer.commit({ writes: [createWrite('log', String(index), 1)] }),
    );
    const [keyCount] = await Promise.all([readAllChanges(), writing]);
    assert.equal(keyCount, writeCount);
  },
};
