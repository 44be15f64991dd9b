import { expect, it } from 'vitest';
import { createPluginHost } from '../src/index.js';
import { copyStore, createSqliteStore, importDocuments, tryAcquireLease, withEncryption } from '../src/store/index.js';
import { createHostFixture } from './fixture.js';
import { RELEASED_DOCUMENTS } from './released-home/index.js';

const SOURCE_KEY = '1'.repeat(64);
const DESTINATION_KEY = '2'.repeat(64);
const createMemoryStore = () => createSqliteStore({ path: ':memory:' });
const putDocument = (store, collection, key, value) => store.commit({ writes: [{ collection, key, value }] });

async function createSource(documentCount = 3) {
  const source = withEncryption(createMemoryStore(), { encryptionKey: SOURCE_KEY });
  const numbers = Array.from({ length: documentCount }, (_, value) => ({
    collection: 'numbers',
    key: `${value}`,
    value,
  }));
  await source.commit({ writes: [...numbers, { collection: 'secrets', key: 'a', value: 'plain-value' }] });
  return source;
}

it("encrypts secrets with the destination's key, omits leases, and writes nothing when repeated", async () => {
  const source = await createSource(450);
  await using lease = await tryAcquireLease(source, 'run', 60_000);
  const destination = createMemoryStore();
  const options = { encryptionKey: DESTINATION_KEY };
  expect(await copyStore(source, destination, options)).toEqual({
    documentCount: 451,
    changedCount: 451,
    corruptDocuments: [],
  });
  expect(await withEncryption(destination, options).get('secrets', 'a')).toBe('plain-value');
  expect(await destination.keys(lease.fence.collection)).toEqual([]);
  expect(await copyStore(source, destination, options)).toMatchObject({ documentCount: 451, changedCount: 0 });
});

it('commits large values in bounded batches, and resumes after an interruption', async () => {
  const source = createMemoryStore();
  for (let index = 0; index < 10; index++)
    await putDocument(source, 'chunks', `${index}`, new Uint8Array(2 ** 20).fill(index));
  const destination = createMemoryStore();
  let commitCount = 0;
  const commit = (transaction) =>
    commitCount++ === 0 ? destination.commit(transaction) : Promise.reject(new Error('Disconnected.'));
  await expect(copyStore(source, { ...destination, commit })).rejects.toThrow('Disconnected.');
  expect(await copyStore(source, destination)).toMatchObject({ documentCount: 10, changedCount: 6 });
});

it.each([
  ['numbers', '1'],
  ['numbers', 'extra'],
  ['unrelated', 'a'],
])('changes a destination with another document %s/%s only with overwrite', async (collection, key) => {
  const source = await createSource();
  const destination = createMemoryStore();
  await putDocument(destination, collection, key, 'other');
  await expect(copyStore(source, destination)).rejects.toMatchObject({ code: 'store-conflict' });
  expect(await destination.collections()).toEqual([collection]);
  expect(await destination.list(collection)).toMatchObject([{ key, value: 'other' }]);
  await copyStore(source, destination, { overwrite: true });
  expect(await destination.get(collection, key)).toBe(await source.get(collection, key));
});

it.each(['numbers', 'added'])('fails verification if the source writes to "%s" during the copy', async (collection) => {
  const source = await createSource();
  const destination = createMemoryStore();
  const commit = async (transaction) =>
    (await putDocument(source, collection, '0', 'changed')) && destination.commit(transaction);
  await expect(copyStore(source, { ...destination, commit })).rejects.toMatchObject({ code: 'store-conflict' });
});

it('copies the other documents of a home with a corrupt file, and reports that one', async () => {
  const fixture = createHostFixture();
  fixture.write('home/store/notes', { 'a.json': '{', 'b.json': '{"version":1,"value":2}' });
  const destination = createMemoryStore();
  const { corruptDocuments } = await copyStore((await fixture.host()).store, destination);
  expect(corruptDocuments).toEqual([expect.stringContaining(fixture.path('home/store/notes/a.json'))]);
  expect(await destination.list('notes')).toMatchObject([{ key: 'b', value: 2 }]);
});

it('rejects a five-method store, and imports its documents', async () => {
  const listDocuments = (collection) => RELEASED_DOCUMENTS.filter(([name]) => name === collection);
  const oldStore = {
    keys: async (collection) => listDocuments(collection).map(([, key]) => key),
    get: async (collection, key) => listDocuments(collection).find((document) => document[1] === key)?.[2],
    update: () => expect.unreachable(),
    revision: async () => '1',
    locate: (collection, key) => `${collection}/${key}`,
  };
  const error = { code: 'invalid-option', message: expect.stringContaining('importDocuments') };
  expect(() => createPluginHost({ store: oldStore })).toThrow(expect.objectContaining(error));

  const store = createMemoryStore();
  await importDocuments(oldStore, store, { collections: ['Invoices/2026'], encryptionKey: DESTINATION_KEY });
  expect(await store.get('secrets', 'acme.notes')).toBeInstanceOf(Uint8Array);
  const host = createPluginHost({ store, encryptionKey: DESTINATION_KEY });
  for (const [collection, key, value] of RELEASED_DOCUMENTS)
    expect(await host.store.get(collection, key)).toEqual(value);
});
