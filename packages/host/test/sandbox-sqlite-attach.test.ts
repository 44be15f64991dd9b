import { readdirSync, symlinkSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { expect, it } from 'vitest';
import { createApiPlugin, evaluateInPlugin, captureRejection } from './api-plugins.js';
import { packPlugin } from './bundles.js';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

const ID = 'acme.one';

/** The workspace is writable, and its symlink `out` points to a directory that is not granted. */
async function startHost() {
  const fixture = createHostFixture({ one: createApiPlugin(ID, `shared.sqlite = await import('node:sqlite');`) });
  fixture.write('outside', { 'sub/file': '' });
  symlinkSync(fixture.path('outside/sub'), fixture.path('work/out'), 'junction');
  const host = await fixture.host({ grants: { [ID]: { workspace: 'write' } } });
  const withDatabase = (code) => `const { Database, backup } = shared.sqlite, work = api.workspaceRoot;
    const db = new Database(':memory:'); db.exec('CREATE TABLE t (n)'); ${code}`;
  return { fixture, host, withDatabase };
}

const OPERATIONS = [
  (path) => `db.exec("ATTACH '" + ${path} + "' AS x; CREATE TABLE x.u (n)")`,
  (path) => `db.prepare('ATTACH DATABASE ? AS x').run(${path})`,
  (path) => `db.prepare('/* first */ attach :file as x').get({ file: ${path} })`,
  (path) => `db.prepare('VACUUM INTO ? || ?').run(${path}, '')`,
  (path) => `db.setAuthorizer(() => 0); db.setAuthorizer(null); db.prepare('VACUUM INTO ?').run(${path})`,
  (path) => `const tags = db.createTagStore(); db.close(); db.open(); tags.run\`VACUUM INTO \${${path}}\``,
  (path) => `api.storage.sqlite(':memory:').prepare('ATTACH ? AS x').run(${path})`,
  (path) => `new db.constructor(${path}).exec('CREATE TABLE u (n)')`,
  (path) => `new Database(new URL('file://' + ${path})).exec('CREATE TABLE u (n)')`,
  (path) => `await backup(db, ${path})`,
];

it('attaches, vacuums and backs up inside a grant, and follows no symlink out of it', async () => {
  const { fixture, host, withDatabase } = await startHost();
  for (const [index, toCode] of OPERATIONS.entries()) {
    await evaluateInPlugin(host, ID, withDatabase(toCode(`work + '/${index}.db'`)));
    expect(readdirSync(fixture.path('work'))).toContain(`${index}.db`);
    const message = await captureRejection(host, ID, withDatabase(toCode(`work + '/out/x.db'`)));
    expect(message, toCode('path')).toContain(`dev3d grant acme.one --write ${fixture.path('outside/sub/x.db')}`);
  }
  for (const path of [`'file:' + work + '/%6fut/x.db?mode=rwc'`, `work + '/out/../x.db'`]) {
    expect(await captureRejection(host, ID, withDatabase(OPERATIONS[0](path)))).toContain(
      'dev3d grant acme.one --write',
    );
  }
  const expression = withDatabase(`db.prepare("ATTACH ? || '/out/x.db' AS x").run(work)`);
  expect(await captureRejection(host, ID, expression)).toContain('must be a string literal or one parameter');
  expect(readdirSync(fixture.path('outside'), { recursive: true })).toHaveLength(2);
});

it('opens and attaches read-only files with a read grant, and writes nothing there', async () => {
  const { fixture, host, withDatabase } = await startHost();
  const path = fixture.path('outside/sub/x.db');
  using database = new DatabaseSync(path);
  database.exec('CREATE TABLE t (n); INSERT INTO t VALUES (7)');
  await host.grant(ID, { read: [fixture.path('outside')] });
  const open = `const reader = new Database(work + '/out/x.db', { readOnly: true });`;
  const read = `${open} reader.prepare('ATTACH ? AS x').run(${JSON.stringify(path)}); return reader.prepare('SELECT n FROM x.t').get()`;
  expect(await evaluateInPlugin(host, ID, withDatabase(read))).toEqual({ n: 7 });
  const write = `${open} reader.prepare('VACUUM INTO ?').run(work + '/out/copy.db')`;
  expect(await captureRejection(host, ID, withDatabase(write))).toContain('dev3d grant acme.one --write');
});

it("keeps the plugin's own authorizer", async () => {
  const { host, withDatabase } = await startHost();
  const code = `db.setAuthorizer(() => shared.sqlite.constants.SQLITE_DENY); db.exec("ATTACH ':memory:' AS x")`;
  expect(await captureRejection(host, ID, withDatabase(code))).toContain('not authorized');
});

it('packs, installs and runs a plugin that imports node:sqlite', async () => {
  const query = `return new Database(api.dataDir + '/own.db').prepare('SELECT 1 + 1 AS sum').get();`;
  const host = await createHostFixture().host();
  await host.install(
    await packPlugin(createToolPlugin(ID, { query }, { top: "import { Database } from 'node:sqlite';" })),
  );
  expect(await getToolContent(host, 'acme_one_query')).toBe('{"sum":2}');
});
