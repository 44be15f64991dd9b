import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, it } from 'vitest';
import { createApiPlugin, evaluateInPlugin, captureRejection, RUNTIMES } from './api-plugins.js';
import { packPlugin, startHostWithInstall } from './bundles.js';
import { createHostFixture } from './fixture.js';

const ID = 'acme.one';
const OPEN = `shared.db = api.storage.sqlite('db/notes.db'); shared.db.exec('CREATE TABLE IF NOT EXISTS t (n UNIQUE, body)');`;
const COUNT = `return shared.db.prepare('SELECT count(*) AS n FROM t').get().n`;
const createIncrementSource = (times) => `for (let i = 0; i < ${times}; i++) {
  shared.db.transaction(() => shared.db.prepare('INSERT INTO t (n) VALUES (?)').run(shared.db.prepare('SELECT count(*) AS n FROM t').get().n));
  await new Promise(setImmediate);
}`;
const getDatabasePath = (fixture, name = '') => fixture.path(`home/data/acme.one/db/notes.db${name}`);

describe.each(RUNTIMES)('SQLite in the %s runtime', (isolation) => {
  const startPlugin = async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID, OPEN) });
    return { fixture, host: await fixture.host({ isolation }) };
  };

  it('stores every kind of value in a private file, and searches with FTS5', async () => {
    const { host, fixture } = await startPlugin();
    const result = await evaluateInPlugin(
      host,
      ID,
      `const { db } = shared;
      const ran = db.prepare('INSERT INTO t VALUES (?, ?)').run(2n ** 60n, Uint8Array.of(1, 2));
      const { n, body } = db.prepare('SELECT * FROM t').get();
      db.exec("CREATE VIRTUAL TABLE f USING fts5(text, tokenize = porter); INSERT INTO f VALUES ('running é😀'), ('other')");
      return [ran, String(n), [...body], db.prepare('SELECT text FROM f WHERE f MATCH ?').all('run'), db.prepare('SELECT 1 WHERE 0').get() === undefined];`,
    );
    expect(result).toEqual([
      { changes: 1, lastInsertRowid: 1 },
      String(2n ** 60n),
      [1, 2],
      [{ text: 'running é😀' }],
      true,
    ]);
    if (process.platform === 'win32') return;
    for (const suffix of ['', '-wal', '-shm'])
      expect(statSync(getDatabasePath(fixture, suffix)).mode & 0o777).toBe(0o600);
  });

  it('rolls back a transaction that throws, nested ones included, and stays usable', async () => {
    const { host } = await startPlugin();
    const insert = `shared.db.prepare('INSERT INTO t (n) VALUES (?)').run`;
    expect(
      await captureRejection(
        host,
        ID,
        `shared.db.transaction(() => { shared.db.transaction(() => ${insert}(1)); ${insert}(1); })`,
      ),
    ).toContain('UNIQUE');
    expect(await captureRejection(host, ID, `shared.db.transaction(async () => ${insert}(1))`)).toContain(
      'returned a promise',
    );
    expect(await evaluateInPlugin(host, ID, `${insert}(1); ${COUNT}`)).toBe(1);
  });

  it('is shared by the old and the new version while they overlap', async () => {
    const { host, fixture } = await startPlugin();
    const oldVersionCall = evaluateInPlugin(
      host,
      ID,
      `let done = 0; while (!api.state.get('stop')) { ${createIncrementSource(1)} done++; } return done;`,
    );
    fixture.write(
      'plugins/one',
      createApiPlugin(ID, `${OPEN} shared.db.exec('ALTER TABLE t ADD COLUMN added');`, { version: '2.0.0' }),
    );
    expect((await host.reload(ID)).manifest.version).toBe('2.0.0');
    await evaluateInPlugin(host, ID, `${createIncrementSource(50)} api.state.set('stop', true);`);
    expect((await oldVersionCall) + 50).toBe(await evaluateInPlugin(host, ID, COUNT));
  });

  it('is closed when the plugin stops, with an open transaction rolled back', async () => {
    const { host, fixture } = await startPlugin();
    await evaluateInPlugin(host, ID, `shared.db.exec('BEGIN; INSERT INTO t (n) VALUES (1)')`);
    await host.disable(ID);
    expect(existsSync(getDatabasePath(fixture, '-wal'))).toBe(false);
    await host.enable(ID);
    expect(await evaluateInPlugin(host, ID, COUNT)).toBe(0);
  });
});

describe('SQLite between processes', () => {
  it('loses no write among three concurrent processes', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID, OPEN) });
    const hosts = await Promise.all([fixture.host(), fixture.host(), fixture.host()]);
    await Promise.all(hosts.map((host) => evaluateInPlugin(host, ID, createIncrementSource(60))));
    expect(await evaluateInPlugin(hosts[0], ID, COUNT)).toBe(180);
  });

  it('keeps rows through an upgrade and a rollback while the old version is writing', async () => {
    const version = (number) => createApiPlugin(ID, `${OPEN} ${createIncrementSource(10)}`, { version: number });
    const { host } = await startHostWithInstall([version('1.0.0')]);
    await Promise.all([
      evaluateInPlugin(host, ID, createIncrementSource(200)),
      host.install(await packPlugin(version('2.0.0'))),
    ]);
    await host.rollback(ID);
    // Each version's start counts once, since a trial start writes to a copy.
    expect(await evaluateInPlugin(host, ID, COUNT)).toBe(230);
  });

  /** Changes more pages than fit in the cache, so that the file is half written when `action` runs. */
  const createPartialWriteSource = (action) => `shared.db.exec('PRAGMA cache_size = 5');
    shared.db.transaction(() => { shared.db.exec("UPDATE t SET body = printf('%.2000c', 'n')"); ${action} });`;
  const FILL = `shared.db.exec("WITH c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 500) INSERT INTO t SELECT n, printf('%.2000c', 'o') FROM c")`;
  const CHECK = `return [shared.db.prepare('PRAGMA integrity_check').get(), shared.db.prepare("SELECT count(*) AS old FROM t WHERE body LIKE 'o%'").get()]`;
  const INTACT_RESULT = [{ integrity_check: 'ok' }, { old: 500 }];

  it('rolls back what a killed process left half written', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID, OPEN) });
    const host = await fixture.host();
    await evaluateInPlugin(host, ID, FILL);
    const code = createPartialWriteSource(`api.log('info', 'half way'); for (;;);`);
    // The host terminates an unresponsive process with SIGKILL.
    const call = host.callTool('acme_one_run', { code });
    await expect.poll(() => fixture.logText()).toContain('half way');
    await host.disable(ID);
    expect((await call).ok).toBe(false);
    expect(statSync(getDatabasePath(fixture, '-wal')).size).toBeGreaterThan(1_500_000);
    await host.enable(ID);
    expect(await evaluateInPlugin(host, ID, CHECK)).toEqual(INTACT_RESULT);
  });

  it.skipIf(process.platform === 'win32')(
    'keeps the lock of a blocked writer, also after it opens the file again',
    async () => {
      const fixture = createHostFixture({ one: createApiPlugin(ID, OPEN) });
      const host = await fixture.host();
      await evaluateInPlugin(host, ID, FILL);
      const block = `api.storage.sqlite('db/notes.db').close(); api.log('info', 'half way');
      while (!process.getBuiltinModule('node:fs').existsSync(api.dataDir + '/resume'))
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);`;
      const writing = evaluateInPlugin(host, ID, createPartialWriteSource(block));
      await expect.poll(() => fixture.logText()).toContain('half way');

      using other = new DatabaseSync(getDatabasePath(fixture));
      const countOldRows = () => other.prepare("SELECT count(*) AS n FROM t WHERE body LIKE 'o%'").get().n;
      expect(countOldRows()).toBe(500);
      expect(() => other.exec('DELETE FROM t')).toThrow('database is locked');
      fixture.write('home/data/acme.one', { resume: '' });
      await writing;
      expect(countOldRows()).toBe(0);
      expect(await evaluateInPlugin(host, ID, CHECK)).toEqual([{ integrity_check: 'ok' }, { old: 0 }]);
    },
  );

  it('switches to WAL while another process holds a write lock', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    const host = await fixture.host();
    fixture.write('home/data/acme.one', { 'db/notes.db': '' });
    using other = new DatabaseSync(getDatabasePath(fixture), { timeout: 8_000 });
    other.exec('CREATE TABLE t (n); BEGIN IMMEDIATE; INSERT INTO t VALUES (1)');
    const opening = evaluateInPlugin(host, ID, `api.log('info', 'opening'); ${OPEN} ${COUNT}`);
    await expect.poll(() => fixture.logText()).toContain('opening');
    other.exec('COMMIT');
    expect(await opening).toBe(1);
  });

  it('lets three processes create the same databases at once', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    const hosts = await Promise.all([fixture.host(), fixture.host(), fixture.host()]);
    const forEachDatabase = (body) => `return Array.from({ length: 20 }, (_, index) => {
      const db = api.storage.sqlite('new/' + index);
      try { ${body} } finally { db.close(); }
    })`;
    const insert = forEachDatabase(`db.exec('CREATE TABLE IF NOT EXISTS t (n); INSERT INTO t VALUES (1)');`);
    await Promise.all(hosts.map((host) => evaluateInPlugin(host, ID, insert)));
    const read = forEachDatabase(
      `return db.prepare('SELECT count(*) AS n, journal_mode FROM t, pragma_journal_mode').get();`,
    );
    expect(await evaluateInPlugin(hosts[0], ID, read)).toEqual(Array(20).fill({ n: 3, journal_mode: 'wal' }));
  });

  it("stays inside the plugin's grants, by ATTACH and VACUUM INTO too", async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID, OPEN) });
    const host = await fixture.host();
    const outside = `api.workspaceRoot + '/x.db'`;
    expect(await captureRejection(host, ID, `api.storage.sqlite(${outside})`)).toContain('dev3d grant acme.one');
    expect(await captureRejection(host, ID, `shared.db.prepare('ATTACH ? AS x').run(${outside})`)).toContain(
      'dev3d grant acme.one',
    );
    expect(await captureRejection(host, ID, `shared.db.prepare('VACUUM INTO ?').run(${outside})`)).toContain(
      'dev3d grant acme.one',
    );
    expect(readdirSync(fixture.path('work'))).toEqual([]);
    await host.grant(ID, { workspace: 'write' });
    await evaluateInPlugin(
      host,
      ID,
      `api.storage.sqlite(${outside}).exec('CREATE TABLE t (n)'); shared.db.exec('VACUUM');`,
    );
    expect(statSync(fixture.path('work/x.db')).size).toBeGreaterThan(0);
  });
});

// Version 0.1.0 wrote these files, and was killed during an UPDATE of every row of killed.db.
describe.each(RUNTIMES)('databases of version 0.1.0 in the %s runtime', (isolation) => {
  async function queryFixture(name, queries) {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    cpSync(join(import.meta.dirname, 'fixtures/sqlite-0.1.0'), fixture.path('home/data/acme.one'), { recursive: true });
    expect(readFileSync(fixture.path('home/data/acme.one/killed.db'), 'latin1')).toContain('n'.repeat(200));
    const code = `const db = api.storage.sqlite('${name}');
      db.exec('CREATE TABLE added (n)');
      return ${JSON.stringify(queries)}.map((sql) => db.prepare(sql).all().flatMap(Object.values));`;
    return evaluateInPlugin(await fixture.host({ isolation }), ID, code);
  }

  it('reads every value and the full-text index', async () => {
    const queries = ['SELECT quote(body) FROM t ORDER BY n', "SELECT text FROM f WHERE f MATCH 'run'"];
    expect(await queryFixture('closed.db', queries)).toEqual([
      ['1', '1099511627776', '1152921504606846976', '1.5', "'é😀'", "X'00FF'", 'NULL', '1'],
      ['running'],
    ]);
  });

  it('rolls back a hot journal and ignores the lock directory', async () => {
    const queries = ['PRAGMA integrity_check', "SELECT count(*) FROM t WHERE body LIKE 'o%'", 'PRAGMA journal_mode'];
    expect(await queryFixture('killed.db', queries)).toEqual([['ok'], [40], ['wal']]);
  });
});
