import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { HostError } from '../src/index.js';
import { withFileMigration } from '../src/store/file-migration/migrating-store.js';
import { createSqliteStore } from '../src/store/index.js';
import {
  createReleasedFixture,
  findFilesContaining,
  RELEASED_DOCUMENTS,
  RELEASED_HOME,
} from './released-home/index.js';

const formatDocument = (value) => JSON.stringify({ version: 1, value });

/** `intercept` receives the database and returns methods that replace its own. */
function openStore(fixture, intercept = () => ({})) {
  const database = createSqliteStore({ path: fixture.path('home/store/store.db') });
  onTestFinished(() => database.close());
  return withFileMigration({ ...database, ...intercept(database) }, fixture.path('home/store'));
}

function expectFilesUnchanged(fixture) {
  for (const [path, text] of Object.entries(RELEASED_HOME.files))
    expect(readFileSync(fixture.path('home', path), 'utf8')).toBe(text);
}

it.each(['{"version":1,"value":{"enab', '', '[]', '{"version":2,"value":{}}'])(
  'reports a file containing %j, leaves it unchanged, and migrates it once it is repaired',
  async (text) => {
    const fixture = createReleasedFixture();
    const path = fixture.path('home/store/plugins/acme.other.json');
    fixture.write('home/store/plugins', { 'acme.other.json': text });
    const store = openStore(fixture);
    const error = { code: 'store-damaged', message: expect.stringContaining(path) };
    expect(await store.keys('plugins')).toEqual(['acme.notes', 'acme.other']);
    expect(await store.keys('plugins', { reverse: true, limit: 1 })).toEqual(['acme.other']);
    await expect(store.get('plugins', 'acme.other')).rejects.toMatchObject(error);
    await expect(store.update('plugins', 'acme.other', () => ({}))).rejects.toMatchObject(error);
    await expect(store.commit({ clear: ['plugins'] })).rejects.toMatchObject(error);
    for (const [collection, key, value] of RELEASED_DOCUMENTS) expect(await store.get(collection, key)).toEqual(value);
    expect(readdirSync(fixture.path('home/store/plugins'))).toEqual(['acme.other.json']);
    expect(readFileSync(path, 'utf8')).toBe(text);

    fixture.write('home/store/plugins', { 'acme.other.json': formatDocument({ enabled: false }) });
    expect(await store.get('plugins', 'acme.other')).toEqual({ enabled: false });
    expect(existsSync(path)).toBe(false);
  },
);

it('removes no file if a copy is read back with another value', async () => {
  const fixture = createReleasedFixture();
  const store = openStore(fixture, (database) => ({
    commit: ({ writes, ...transaction }) =>
      database.commit({
        ...transaction,
        writes: writes.map((write) => (write.collection === 'state' ? { ...write, value: {} } : write)),
      }),
  }));
  await expect(store.update('plugins', 'acme.notes', () => ({}))).rejects.toMatchObject({ code: 'store-unwritable' });
  expectFilesUnchanged(fixture);
});

it('serves the files while the database is unwritable, acknowledges no write, and recovers', async () => {
  const fixture = createReleasedFixture();
  let isDiskFull = true;
  const store = openStore(fixture, (database) => ({
    commit: (transaction) =>
      isDiskFull ? Promise.reject(new HostError('store-unwritable', 'Full.')) : database.commit(transaction),
  }));
  for (const [collection, key, value] of RELEASED_DOCUMENTS) expect(await store.get(collection, key)).toEqual(value);
  const transaction = { writes: [{ collection: 'notes', key: 'a', value: 1 }] };
  await expect(store.commit(transaction)).rejects.toMatchObject({ code: 'store-unwritable' });
  expectFilesUnchanged(fixture);

  isDiskFull = false;
  await store.commit(transaction);
  expect(await openStore(fixture).get('notes', 'a')).toBe(1);
  expect(existsSync(fixture.path('home/store/plugins'))).toBe(false);
});

it('applies the files that a released host writes after the migration to the stored documents', async () => {
  const fixture = createReleasedFixture();
  await openStore(fixture).update('secrets', 'acme.notes', (secrets) => ({ ...secrets, newer: { value: 'b' } }));
  fixture.write('home/store', {
    'secrets/acme.notes.json': formatDocument({ late: { value: 'c' } }),
    'plugins/acme.notes.json': formatDocument({ grants: { network: ['late.example'] } }),
    'state/acme.notes.json': formatDocument({ notes: '["late"]' }),
  });
  const store = openStore(fixture);
  expect(Object.keys(await store.get('secrets', 'acme.notes'))).toEqual(['token', 'newer', 'late']);
  expect(await store.get('plugins', 'acme.notes')).toMatchObject({
    settings: { title: 'Field notes' },
    grants: { network: ['notes.example', 'late.example'] },
  });
  expect(await store.get('state', 'acme.notes')).toEqual({ notes: '["late"]' });
  expect(await store.list('secrets/file-migration/replaced')).toMatchObject([
    { value: { collection: 'state', value: { notes: '["first","second"]' } } },
  ]);
});

it('migrates a file that is replaced between its verification and its removal', async () => {
  const fixture = createReleasedFixture();
  let isReplaced = false;
  const store = openStore(fixture, (database) => ({
    commit(transaction) {
      if (!isReplaced && transaction.writes.some(({ collection }) => collection.endsWith('receipts'))) {
        isReplaced = true;
        fixture.write('home/store', { 'secrets/acme.notes.json': formatDocument({ other: { value: 'c' } }) });
      }
      return database.commit(transaction);
    },
  }));
  expect(await store.get('secrets', 'acme.notes')).toEqual({ other: { value: 'c' } });
  expect(existsSync(fixture.path('home/store/secrets'))).toBe(false);
});

it("removes a killed writer's temporary file, and keeps the files that are not documents", async () => {
  const fixture = createReleasedFixture();
  const temporaryFile = `secrets/acme.notes.json.${crypto.randomUUID()}.tmp`;
  fixture.write('home/store', {
    [temporaryFile]: 'abandoned',
    'signing-key.pem': 'kept',
    'state/Read me.json': 'kept',
  });
  utimesSync(fixture.path('home/store', temporaryFile), 0, 0);
  await openStore(fixture).collections();
  expect(findFilesContaining(fixture.path('home/store'), ['abandoned'])).toEqual([]);
  expect(findFilesContaining(fixture.path('home/store'), ['kept'])).toHaveLength(2);
});

it('creates no file in a new home', async () => {
  const fixture = createReleasedFixture();
  rmSync(fixture.path('home'), { recursive: true });
  expect(await openStore(fixture).collections()).toEqual([]);
  expect(existsSync(fixture.path('home'))).toBe(false);
});
