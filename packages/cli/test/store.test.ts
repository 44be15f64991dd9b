import { rmSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { findFilesContaining, RELEASED_CREDENTIALS, RELEASED_HOME } from '../../host/test/released-home/index.js';
import { runSql, startPostgresServer } from '../../store-postgres/test/postgres-server.js';
import { BINARY, createCliFixture } from './fixture.js';

const OLD_KEY = '1'.repeat(64);
const NEW_KEY = '2'.repeat(64);
let server;

beforeAll(async () => {
  server = await startPostgresServer();
  return () => server.close();
});

/** Returns a fixture whose `runJson` resolves to the exit status and the printed JSON. */
function createFixture(homeFiles = {}) {
  const fixture = createCliFixture(
    Object.fromEntries(Object.entries(homeFiles).map(([path, text]) => [`home/${path}`, text])),
  );
  async function runJson(env, ...args) {
    const { status, stdout } = await fixture.startProgram(process.execPath, [BINARY, ...args, '--json'], env).ended;
    return { status, ...JSON.parse(stdout) };
  }
  return { ...fixture, runJson };
}

it('moves a released home to PostgreSQL, where a replica with an empty disk runs both versions after a key rotation', async () => {
  const url = await server.createDatabase();
  const { runJson, path } = createFixture(RELEASED_HOME.files);
  const env = { DEV3D_ENCRYPTION_KEY: OLD_KEY };
  expect(await runJson(env, 'store', 'copy', url)).toMatchObject({ status: 0, ok: true });
  expect(await runJson(env, 'store', 'copy', url)).toMatchObject({ status: 0, changedCount: 0 });
  expect(findFilesContaining(path('home'), RELEASED_CREDENTIALS)).toEqual([]);
  const rows = await runSql(url, 'SELECT json, bytes FROM dev3d_documents');
  expect(rows.map(({ json, bytes }) => `${json}${bytes}`).join()).not.toMatch(
    new RegExp(RELEASED_CREDENTIALS.join('|')),
  );

  const replica = createFixture();
  const runWithKey = (key, ...args) => replica.runJson({ DEV3D_STORE: url, DEV3D_ENCRYPTION_KEY: key }, ...args);
  expect(await runWithKey(NEW_KEY, 'list')).toMatchObject({ status: 1, error: { code: 'wrong-encryption-key' } });
  expect(await runWithKey(`${NEW_KEY},${OLD_KEY}`, 'store', 'rotate-key')).toMatchObject({ status: 0, ok: true });
  const { host, pathname } = new URL(url);
  const location = expect.stringMatching(`://${RegExp.escape(host + pathname)}$`);
  expect((await runWithKey(NEW_KEY, 'doctor')).store).toEqual({ driver: 'postgres', location, namespace: 'default' });
  const inspectPlugin = async () => JSON.parse((await runWithKey(NEW_KEY, 'call', 'acme_notes_inspect')).content);
  const data = { title: 'Field notes', notes: ['first', 'second'], reversedToken: 'terces-desaeler' };
  expect(await inspectPlugin()).toEqual({ version: '1.1.0', ...data });
  await runWithKey(NEW_KEY, 'rollback', 'acme.notes');
  expect(await inspectPlugin()).toEqual({ version: '1.0.0', ...data });

  const bothKeys = { DEV3D_ENCRYPTION_KEY: `${OLD_KEY},${NEW_KEY}` };
  expect(await runJson(bothKeys, 'store', 'copy', url)).toMatchObject({ status: 1, error: { code: 'store-conflict' } });
  expect(await runJson(bothKeys, 'store', 'copy', url, '--overwrite')).toMatchObject({ status: 0 });
  expect(await inspectPlugin()).toEqual({ version: '1.1.0', ...data });
});

it('leaves the home unchanged without the key of the destination, and reports missing files', async () => {
  const url = await server.createDatabase();
  await createFixture().runJson({ DEV3D_ENCRYPTION_KEY: OLD_KEY }, 'store', 'copy', url);
  const { runJson, path } = createFixture(RELEASED_HOME.files);
  for (const key of ['', NEW_KEY]) {
    const result = await runJson({ DEV3D_ENCRYPTION_KEY: key }, 'store', 'copy', url);
    expect(result).toMatchObject({ status: 1, error: { code: 'wrong-encryption-key' } });
  }
  expect(findFilesContaining(path('home'), ['released-secret'])).toEqual(['store/secrets/acme.notes.json']);

  rmSync(path('home/installed'), { recursive: true });
  const { status, failures } = await runJson({ DEV3D_ENCRYPTION_KEY: OLD_KEY }, 'store', 'copy', url);
  expect([status, failures.length]).toEqual([1, 2]);
});
