import { execFile, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { createSqliteStore } from '../src/store/index.js';
import { createHostFixture } from './fixture.js';

const STORE_MODULE = new URL('../dist/store.js', import.meta.url);

/** Runs `script` in a process that has the store at `path`, after the shell command `setup`. Returns what it logs. */
async function runScript(path, script, setup = 'true') {
  const source = `import { createSqliteStore } from '${STORE_MODULE}';
    const store = createSqliteStore({ path: ${JSON.stringify(path)} });
    const write = (value) => store.update('notes', 'key', () => value).then(() => 'ok', ({ code }) => code);
    ${script}`;
  const args = ['-c', `${setup} && exec "$@"`, 'sh', process.execPath, '--input-type=module', '--eval', source];
  return (await promisify(execFile)('sh', args)).stdout.trim();
}

async function createDatabase() {
  const fixture = createHostFixture();
  const path = fixture.path('store #1/store.db');
  const store = createSqliteStore({ path });
  await store.update('notes', 'key', () => 'stored');
  await store.close();
  return { fixture, path, store };
}

const posixIt = it.skipIf(process.platform === 'win32');

posixIt('loses no write when processes create databases at once', async () => {
  const directory = createHostFixture().path();
  // The processes wait for each other before each database, so that they create it together.
  const script = `for (let round = 0; round < 20; round++) {
      await store.update('barrier', 'count', (count = 0) => count + 1);
      while ((await store.get('barrier', 'count')) < 3 * (round + 1)) await new Promise((resolve) => setTimeout(resolve, 1));
      await createSqliteStore({ path: ${JSON.stringify(directory)} + '/' + round + '/store.db' }).update('a', 'b', (count = 0) => count + 1);
    }`;
  await Promise.all([1, 2, 3].map(() => runScript(`${directory}/barrier.db`, script)));
  for (let round = 0; round < 20; round++) {
    const store = createSqliteStore({ path: `${directory}/${round}/store.db` });
    expect(await store.get('a', 'b')).toBe(3);
    await store.close();
  }
});

posixIt('reads a store in a read-only directory, and rejects a write', async () => {
  const { fixture, path } = await createDatabase();
  chmodSync(fixture.path(), 0o755);
  spawnSync('chmod', ['-R', 'a+rX,a-w', fixture.path('store #1')]);
  // File modes do not restrict root.
  const script = `if (process.getuid() === 0) process.setuid(65534);
    console.log(await write('new'), await store.get('notes', 'key'), (await store.changes('notes', 0)).revision);`;
  const output = await runScript(path, script).finally(() => chmodSync(fixture.path('store #1'), 0o700));
  expect(output).toBe('store-unwritable stored 1');
});

posixIt.each([
  ['before it is opened', 0, 'store-unwritable stored store-unwritable'],
  ['during a commit', 400, 'store-unwritable stored ok'],
])('keeps its documents when the disk is full %s', async (_, blockCount, expected) => {
  const { path } = await createDatabase();
  const script = `process.on('SIGXFSZ', () => {});
    console.log(await write('x'.repeat(1e6)), await store.get('notes', 'key'), await write('small'));`;
  expect(await runScript(path, script, `ulimit -f ${blockCount}`)).toBe(expected);
});

it.each([
  ['header', 0],
  ['pages', 4_096],
])('reports a database with corrupt %s, and leaves it unchanged', async (_, offset) => {
  const { path, store } = await createDatabase();
  const corrupt = readFileSync(path).fill(0x5a, offset);
  writeFileSync(path, corrupt);
  await expect(store.get('notes', 'key')).rejects.toMatchObject({ code: 'store-damaged' });
  await expect(store.commit({ clear: ['notes'] })).rejects.toMatchObject({ code: 'store-damaged' });
  await store.close();
  expect(readFileSync(path).equals(corrupt)).toBe(true);
});

it('rejects a newer schema', async () => {
  const { path, store } = await createDatabase();
  using database = new DatabaseSync(path);
  database.exec('PRAGMA user_version = 99');
  await expect(store.get('notes', 'key')).rejects.toThrow(/schema version 99.*Upgrade dev3d/);
});
