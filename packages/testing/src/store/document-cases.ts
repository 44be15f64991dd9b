import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { DELETION_HISTORY_LENGTH } from '@dev3d/host/store';
import { createWrite, recordNotifications, waitUntil, type ContractCases } from './contract-case.js';

const VALUES = [
  null,
  false,
  0,
  1e21,
  '',
  'NULL',
  '123',
  '\0 \ud800 \u{1f600} \\u0000 "{a,b}" \\',
  { z: 1, a: [{ nested: null }] },
  new Uint8Array(),
  new Uint8Array([9, 0, 255, 92, 9]).subarray(1, 4),
  new TextEncoder().encode('{"json":true}'),
];

export const DOCUMENT_CASES: ContractCases = {
  async 'returns each kind of value unchanged'({ store }) {
    await store.commit({ writes: VALUES.map((value, index) => createWrite('values', String(index), value)) });
    for (const [index, value] of VALUES.entries()) {
      const stored = await store.get('values', String(index));
      assert.deepEqual(stored, value);
      assert.equal(JSON.stringify(stored), JSON.stringify(value));
    }
  },

  async 'stores large values, and the longest key in the longest collection name'({ store }) {
    // Random text, because a database may compress an index entry.
    const [collection, key] = [randomBytes(512).toString('hex'), randomBytes(512).toString('hex')];
    const bytes = randomBytes(3_000_000);
    const text = bytes.toString('base64');
    await store.commit({ writes: [createWrite(collection, key, bytes), createWrite(collection, 'text', text)] });
    assert.ok(bytes.equals((await store.get(collection, key)) as Uint8Array));
    assert.ok((await store.get(collection, 'text')) === text);
  },

  async 'rejects an invalid argument, and writes nothing'({ store }) {
    const invalidOption = { code: 'invalid-option' };
    const validWrite = createWrite('notes', 'valid', 1);
    for (const key of ['a\0', '\ud800', 'é'.repeat(513)]) {
      await assert.rejects(store.commit({ writes: [validWrite, createWrite('notes', key, 1)] }), invalidOption);
      assert.equal(await store.get('notes', key), undefined);
    }
    for (const value of [() => 1, Symbol(), 1n, Promise.resolve(1)])
      await assert.rejects(store.commit({ writes: [validWrite, createWrite('notes', 'key', value)] }), invalidOption);
    await assert.rejects(store.commit({ checks: [{ collection: 'notes', key: 'key', revision: NaN }] }), invalidOption);
    await assert.rejects(store.keys('notes', { limit: -1 }), invalidOption);
    await assert.rejects(store.changes('notes', 0.5), invalidOption);
    await assert.rejects(
      store.update('notes', 'key', () => assert.fail('The change failed.')),
      /The change failed/,
    );
    assert.deepEqual(await store.collections(), []);
  },

  async 'separates namespaces, also where one is a prefix of another'({ store, namespace, openStore }) {
    const otherStore = openStore(`${namespace}-other`);
    using notifications = await recordNotifications(store);
    await otherStore.commit({ clear: ['first'], writes: [createWrite('notes', 'key', 1)] });
    await store.commit({ writes: [createWrite('last', 'key', 1)] });
    await waitUntil('a notification', () => notifications.received.includes('last'));
    assert.deepEqual(notifications.received, ['last']);
    assert.deepEqual(await store.collections(), ['first', 'last', 'second']);
    assert.equal(await store.get('first', 'key'), 1);
  },

  async 'notifies subscribers, but not of a silent or rejected commit'({ store, openStore }) {
    const writer = openStore();
    using notifications = await recordNotifications(store);
    store.subscribe(() => assert.fail('A listener was called after it unsubscribed.'))();
    await writer.commit({ writes: [createWrite('silent', 'key', 1)], silent: true });
    const checks = [{ collection: 'rejected', key: 'key', revision: 7 }];
    await writer.commit({ checks, writes: [createWrite('rejected', 'key', 1)] });
    await writer.commit({ clear: ['cleared'], writes: [createWrite('written', 'key', 1)] });
    await waitUntil('two notifications', () => notifications.received.length >= 2);
    assert.deepEqual(notifications.received.toSorted(), ['cleared', 'written']);
  },

  async 'reports a deletion, or a snapshot once the deletion is too old'({ store }) {
    await store.commit({ writes: [createWrite('notes', 'deleted', 1), createWrite('notes', 'kept', 2)] });
    const deleteKey = (key: string) => store.commit({ writes: [createWrite('notes', key, undefined)], silent: true });
    await deleteKey('deleted');
    const deletion = { key: 'deleted', value: undefined, revision: 2 };
    assert.deepEqual(await store.changes('notes', 1), { revision: 2, entries: [deletion], isSnapshot: false });
    for (let count = 0; count <= DELETION_HISTORY_LENGTH; count++) await deleteKey('other');
    const { entries, isSnapshot, revision } = await store.changes('notes', 1);
    assert.ok(entries.some(({ key }) => key === (isSnapshot ? 'kept' : 'deleted')));
    assert.equal((await store.changes('notes', revision - DELETION_HISTORY_LENGTH)).isSnapshot, false);
    assert.equal((await store.changes('notes', revision + 1)).isSnapshot, true);
  },

  async 'opens again after it is closed'({ store }) {
    await store.update('notes', 'key', () => 1);
    await store.close();
    await store.close();
    assert.equal(await store.get('notes', 'key'), 1);
  },
};
