import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { copyStore, createSqliteStore } from '../src/store/index.js';
import { createNotesPlugin, packPlugin, startHostWithInstall, startReplicas } from './bundles.js';
import { getToolContent } from './fixture.js';
import { createVersion1, createVersion2 } from './migrating-plugins.js';

const add = (host, text) => getToolContent(host, 'acme_notes_add', { text });
const read = async (host) => JSON.parse(await getToolContent(host, 'acme_notes_read'));

describe('the trial start', () => {
  it('leaves state, files and databases unchanged when the new version migrates and then throws', async () => {
    const { fixture, host } = await startHostWithInstall([createVersion1()]);
    await add(host, 'a');
    await expect(host.install(await packPlugin(createVersion2('throw new Error("late");')))).rejects.toMatchObject({
      code: 'plugin-failed',
    });
    const expected = { version: 1, rows: ['a'], schemas: [1, 1] };
    expect([await read(host), await read(await fixture.host())]).toEqual([expected, expected]);
    expect(readdirSync(fixture.path('home/data')).filter((name) => name.startsWith('.trial'))).toEqual([]);
  });

  it('loses no acknowledged write of two hosts on one home, and serves no migrated schema to old code', async () => {
    const { fixture, host } = await startHostWithInstall([createVersion1()]);
    const other = await fixture.host();
    const acknowledged = [];
    const failures = [];
    const writeUntilUpgraded = async (writer, prefix) => {
      for (let index = 0; ; index++) {
        const { ok, content } = await writer.callTool('acme_notes_add', { text: prefix + index });
        if (ok) acknowledged.push(prefix + index);
        else failures.push(content);
        if (content === '2') return;
      }
    };
    const bundle = await packPlugin(createVersion2());
    await Promise.all([writeUntilUpgraded(host, 'a'), writeUntilUpgraded(other, 'b'), host.install(bundle)]);
    expect(failures).toEqual([]);
    expect((await read(other)).rows.sort()).toEqual(acknowledged.sort());
  });

  it('ends a long call of the old version before the new one migrates its files', async () => {
    const { host } = await startHostWithInstall([createVersion1()], { limits: { stopMs: 100 } });
    await add(host, 'a');
    const longCall = host.callTool('acme_notes_watch');
    await host.install(await packPlugin(createVersion2()));
    expect(await longCall).toMatchObject({ ok: false, fault: 'unavailable' });
    expect(await read(host)).toEqual({ version: 2, rows: ['a'], schemas: [2, 2] });
  });

  it.each([
    { name: "a user's process", processPerUser: true },
    { name: "a user's process of an onDemand plugin", processPerUser: true, activation: 'onDemand' },
    { name: 'an instance that a reload has replaced', processPerUser: false },
  ])('ends a long call of $name after stopMs', async ({ processPerUser, activation }) => {
    const createPlugin = (version) =>
      createNotesPlugin(version, {
        ...(activation && { activation }),
        top: "import fs from 'node:fs';",
        tools: {
          hang: `fs.writeFileSync(api.dataDir + '/file', ''); ctx.progress({ message: 'started' }); await new Promise(() => {});`,
        },
      });
    const { replicas } = await startReplicas(2, { processPerUser, limits: { stopMs: 100 } });
    await replicas[0].install(await packPlugin(createPlugin('1.0.0')));
    const caller = { userId: 'ada' };
    const readVersion = async (host) => (await host.callTool('acme_notes_version', {}, { caller })).content;
    const longCalls = [];
    for (const host of replicas) {
      await expect.poll(() => readVersion(host)).toBe('1.0.0');
      await new Promise((onProgress) => longCalls.push(host.callTool('acme_notes_hang', {}, { caller, onProgress })));
      if (!processPerUser) await host.reload('acme.notes');
    }
    await replicas[0].install(await packPlugin(createPlugin('2.0.0')));
    expect(await Promise.all(longCalls)).toMatchObject([{ fault: 'unavailable' }, { fault: 'unavailable' }]);
    expect(await Promise.all(replicas.map(readVersion))).toEqual(['2.0.0', '2.0.0']);
  });

  it("stops users' idle processes, which would keep the new version from its files", async () => {
    const { host } = await startHostWithInstall([createVersion1()], { processPerUser: true });
    await host.callTool('acme_notes_add', { text: 'a' }, { caller: { userId: 'ada' } });
    const upgrade = host.install(await packPlugin(createVersion2()));
    // These calls are queued by the drain, and outlive the old version.
    while ((await add(host, 'b')) !== '2');
    expect(await upgrade).toMatchObject({ status: 'loaded' });
  });

  it.each([
    { processPerUser: false, hasListedTools: true },
    { processPerUser: true, hasListedTools: true },
    { processPerUser: false, hasListedTools: false },
  ])('forwards a call whose version is replaced before it starts (%j)', async ({ processPerUser, hasListedTools }) => {
    const { fixture, store, replicas, startReplica } = await startReplicas(1, { processPerUser });
    const install = async (version) =>
      replicas[0].install(await packPlugin(createNotesPlugin(version, { activation: 'onDemand' })));
    await install('1.0.0');
    const partitioned = await startReplica({
      store: { ...store, subscribe: () => () => undefined },
      // In both cases, the data directory will not be prepared for 1.0.0.
      ...(hasListedTools ? { home: fixture.path('home-0') } : { start: 'lazy' }),
    });
    await install('2.0.0');
    const call = partitioned.callTool('acme_notes_version', {}, { caller: { userId: 'ada' } });
    await partitioned.refresh();
    expect(await call).toEqual({ ok: true, content: '2.0.0' });
  });

  it('denies state to a replica that has not heard of the upgrade', async () => {
    const { store, replicas, startReplica } = await startReplicas(1);
    const tools = { get: 'return api.state.get("schema");', set: 'api.state.set("schema", "overwritten");' };
    const createPlugin = (version) =>
      createNotesPlugin(version, { tools, setup: `api.state.set('schema', '${version}');` });
    await replicas[0].install(await packPlugin(createPlugin('1.0.0')));
    const partitioned = await startReplica({ store: { ...store, subscribe: () => () => undefined } });
    expect(await getToolContent(partitioned, 'acme_notes_get')).toBe('1.0.0');
    await replicas[0].install(await packPlugin(createPlugin('2.0.0')));
    for (const tool of ['acme_notes_set', 'acme_notes_get'])
      expect(await partitioned.callTool(tool)).toMatchObject({ ok: false });
    expect(await getToolContent(replicas[0], 'acme_notes_get')).toBe('2.0.0');
  });
});

describe('snapshots', () => {
  it('are restored on every replica, survive plain rollbacks, and keep the data that they replace', async () => {
    const { replicas } = await startReplicas(2);
    const readAll = () => Promise.all(replicas.map((replica) => read(replica).catch(() => undefined)));
    await replicas[0].install(await packPlugin(createVersion1()));
    await expect.poll(readAll).not.toContain(undefined);
    await add(replicas[0], 'a');
    await add(replicas[1], 'b');
    await replicas[0].install(await packPlugin(createVersion2()));
    await add(replicas[0], 'c');
    const upgraded = [['a', 'c'], ['b']].map((rows) => ({ version: 2, rows, schemas: [2, 2] }));
    await expect.poll(readAll).toEqual(upgraded);

    await replicas[0].rollback('acme.notes');
    await replicas[0].rollback('acme.notes');
    await replicas[1].rollback('acme.notes', { restoreData: true });
    await expect.poll(readAll).toEqual([['a'], ['b']].map((rows) => ({ version: 1, rows, schemas: [1, 1] })));
    await replicas[0].rollback('acme.notes', { restoreData: true });
    await expect.poll(readAll).toEqual(upgraded);
  });

  it("survive a start on the home's own store after it was copied to a shared one", async () => {
    const encryptionKey = 'ab'.repeat(32);
    const { fixture, host } = await startHostWithInstall([createVersion1()], { encryptionKey });
    await add(host, 'a');
    const store = { ...createSqliteStore({ path: ':memory:' }), isShared: true };
    await copyStore(host.store, store, { encryptionKey });
    await host.close();
    const replica = await fixture.host({ store, encryptionKey, localData: 'shared-volume' });
    await replica.install(await packPlugin(createVersion2()));

    const staleHost = await fixture.host({ encryptionKey });
    const failure = { ok: false, content: expect.stringContaining('Set DEV3D_STORE') };
    expect(await staleHost.callTool('acme_notes_read', {})).toMatchObject(failure);
    await replica.rollback('acme.notes', { restoreData: true });
    expect(await read(replica)).toEqual({ version: 1, rows: ['a'], schemas: [1, 1] });
  });

  it('are restored for a disabled plugin', async () => {
    const { fixture, host } = await startHostWithInstall([createVersion1(), createVersion2()]);
    await host.disable('acme.notes');
    await host.rollback('acme.notes', { restoreData: true });
    expect(readFileSync(fixture.path('home/data/acme.notes/schema'), 'utf8')).toBe('1');
  });
});

describe('purging', () => {
  it("deletes users' values, snapshots, and other replicas' files before the id is used again", async () => {
    const { store, replicas, startReplica } = await startReplicas(2);
    const settings = [{ key: 'title', label: 'Title', type: 'string', default: '', scope: 'user' }];
    const secrets = [{ key: 'token', label: 'Token', scope: 'user' }];
    const createPlugin = (version) =>
      createNotesPlugin(version, {
        settings,
        secrets,
        tools: { set: 'ctx.state.set("a", 1); api.state.set("a", 1);' },
      });
    const [first, second] = replicas;
    await first.install(await packPlugin(createPlugin('1.0.0')));
    await first.configure('acme.notes', { title: 'Mine' }, { userId: 'ada' });
    await first.setSecret('acme.notes', 'token', 'twelve-chars', { userId: 'ada' });
    expect(await first.callTool('acme_notes_set', {}, { caller: { userId: 'ada' } })).toMatchObject({ ok: true });
    await first.install(await packPlugin(createPlugin('2.0.0')));
    await expect.poll(() => second.callTool('acme_notes_version')).toMatchObject({ content: '2.0.0' });
    await second.close();
    const file = join(second.paths.dataDir, 'acme.notes/private');
    writeFileSync(file, '');

    await first.remove('acme.notes', { purge: true });
    for (const collection of (await store.collections()).filter((name) => /state|settings|values/.test(name)))
      expect([collection, await store.keys(collection)]).toEqual([collection, []]);
    await first.install(await packPlugin(createPlugin('2.0.0')));
    await startReplica({ home: second.paths.home });
    expect(existsSync(file)).toBe(false);
  });
});

it('runs the migration example of the manual', async () => {
  const page = readFileSync(new URL('../../../docs/plugin-api.md', import.meta.url), 'utf8');
  const [, example] = /## Migrations[^]*?```ts\n([^]*?)```/.exec(page);
  const createPlugin = (version, source) =>
    createNotesPlugin(version, {
      entry: 'index.ts',
      top: source.replace('export function activate', 'function migrate'),
      setup: "migrate(api); const database = api.storage.sqlite('notes.db');",
      tools: {
        add: "database.prepare('INSERT INTO notes (text) VALUES (?)').run(args.text);",
        read: "return database.prepare('SELECT * FROM notes').all();",
      },
    });
  const { host } = await startHostWithInstall([createPlugin('1.0.0', example.replace(/^ +'ALTER.*\n/m, ''))]);
  await add(host, 'a');
  await host.install(await packPlugin(createPlugin('2.0.0', example)));
  expect(await read(host)).toEqual([{ id: 1, text: 'a', pinned: 0 }]);
  await expect(host.rollback('acme.notes')).rejects.toMatchObject({
    code: 'plugin-failed',
    problems: expect.arrayContaining([
      expect.objectContaining({ remediation: { action: 'change-option', option: 'restoreData' } }),
    ]),
  });
  await host.rollback('acme.notes', { restoreData: true });
  expect(await read(host)).toEqual([{ id: 1, text: 'a' }]);
});
