import { execFile } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it, vi } from 'vitest';
import { createSqliteStore } from '../src/store/index.js';
import { packPlugin, startHostWithInstall, startReplicas, createNotesPlugin } from './bundles.js';
import { getToolContent, createDataPlugin, createHostFixture } from './fixture.js';
import { writeRawDocument } from './raw-documents.js';

const createConfigurablePlugin = (version, fields = {}) =>
  createNotesPlugin(version, {
    settings: [{ key: 'title', label: 'Title', type: 'string', default: 'none' }],
    secrets: [{ key: 'token', label: 'Token' }],
    top: 'const run = Math.random();',
    tools: {
      config: 'return [api.settings.title, api.secrets.token?.length];',
      hang: 'await new Promise(() => {});',
      run: 'return run;',
    },
    ...fields,
  });

const getContent = async (host, tool) => (await host.callTool(`acme_notes_${tool}`)).content;

it("applies another host's install, upgrade, rollback and removal", async () => {
  const { fixture, host: running } = await startHostWithInstall([]);
  const operator = await fixture.host({ start: 'lazy' });
  await operator.install(await packPlugin(createNotesPlugin('1.0.0')));
  await expect.poll(() => getContent(running, 'version')).toBe('1.0.0');
  await operator.install(await packPlugin(createNotesPlugin('1.1.0')));
  await expect.poll(() => getToolContent(running, 'acme_notes_version')).toBe('1.1.0');
  await operator.rollback('acme.notes');
  await expect.poll(() => getToolContent(running, 'acme_notes_version')).toBe('1.0.0');
  await operator.remove('acme.notes');
  await expect.poll(() => running.records()).toEqual([]);
});

it('stores an install although the host has not yet seen that another host removed the plugin', async () => {
  const { store, startReplica } = await startReplicas(0);
  const lagging = await startReplica({ store: { ...store, subscribe: () => () => undefined } });
  await lagging.install(await packPlugin(createNotesPlugin('1.0.0')));
  await (await startReplica()).remove('acme.notes');
  expect(await getToolContent(lagging, 'acme_notes_version')).toBe('1.0.0');

  await lagging.install(await packPlugin(createNotesPlugin('2.0.0')));
  expect(await getToolContent(lagging, 'acme_notes_version')).toBe('2.0.0');
  expect(await getContent(await startReplica(), 'version')).toBe('2.0.0');
});

it.each([
  ['callTool', (host) => host.callTool('acme_notes_version'), { content: '1.0.0' }],
  ['configure', (host) => host.configure('acme.notes', { title: 'Mine' }), { settings: { title: 'Mine' } }],
  ['remove', (host) => host.remove('acme.notes').then(host.records), []],
  ['getUserRecord', (host) => host.getUserRecord('acme.notes', 'ada'), { status: 'loaded' }],
])("%s finds another host's install before its notification arrives", async (_, usePlugin, expected) => {
  const { store, replicas, startReplica } = await startReplicas(1);
  const lagging = await startReplica({ store: { ...store, subscribe: () => () => undefined }, start: 'lazy' });
  await replicas[0].install(await packPlugin(createConfigurablePlugin('1.0.0')));
  expect(lagging.records()).toEqual([]);
  expect(await usePlugin(lagging)).toMatchObject(expected);
  await expect(lagging.disable('acme.absent')).rejects.toMatchObject({ code: 'unknown-plugin' });
});

it('reports state-unavailable for an uncaught state error of a version that another host has replaced', async () => {
  const { store, replicas, startReplica } = await startReplicas(1);
  const tools = { get: "return api.state.get('count');", update: "return api.state.update('other', () => 1);" };
  await replicas[0].install(await packPlugin(createNotesPlugin('1.0.0', { tools })));
  const lagging = await startReplica({ store: { ...store, subscribe: () => () => undefined } });
  await replicas[0].install(await packPlugin(createNotesPlugin('1.1.0', { setup: "api.state.set('count', 1);" })));
  for (const name of ['acme_notes_get', 'acme_notes_update'])
    expect(await lagging.callTool(name), name).toMatchObject({ fault: 'state-unavailable' });
});

it('applies changes to settings, secrets, grants and enabled state, also for a bundled plugin', async () => {
  const fixture = createHostFixture({ notes: createConfigurablePlugin('1.0.0') });
  const [running, operator] = [await fixture.host(), await fixture.host({ start: 'lazy' })];
  await operator.configure('acme.notes', { title: 'Mine' });
  await operator.setSecret('acme.notes', 'token', 'twelve-chars');
  await expect.poll(() => getContent(running, 'config')).toBe('["Mine",12]');
  await operator.grant('acme.notes', { network: ['a.example.com'] });
  await expect.poll(() => running.record('acme.notes').access.network).toEqual(['a.example.com']);

  for (const [removeAccess, reason] of [
    [() => operator.revoke('acme.notes', { network: ['a.example.com'] }), 'its access was revoked'],
    [() => operator.removeSecret('acme.notes', 'token'), 'its secret was removed'],
    [() => operator.disable('acme.notes'), 'its plugin was disabled'],
  ]) {
    await getToolContent(running, 'acme_notes_version');
    const inFlight = getContent(running, 'hang');
    await removeAccess();
    expect(await inFlight).toContain(reason);
  }
  await operator.enable('acme.notes');
  await expect.poll(() => getContent(running, 'config')).toBe('["Mine",null]');
});

it('restarts nothing for its own changes, or for a document that is corrupt', async () => {
  const { fixture, host } = await startHostWithInstall([createConfigurablePlugin('1.0.0')]);
  await host.configure('acme.notes', { title: 'Mine' });
  const run = await getToolContent(host, 'acme_notes_run');
  await host.refresh();
  await writeRawDocument(fixture, 'plugins', 'acme.notes', '{');
  await host.store.update('plugins', 'acme.other', () => ({}));
  await expect.poll(fixture.logText).toMatch(/not picked up.*is corrupt/);
  expect(await getToolContent(host, 'acme_notes_run')).toBe(run);
});

it('stops its version when the new one fails to start, and serves it again after a rollback', async () => {
  const { fixture, host: operator } = await startHostWithInstall([createConfigurablePlugin('1.0.0')]);
  fixture.write('elsewhere', { file: '' });
  const running = await fixture.host({ workspaceRoot: fixture.path('elsewhere') });
  await operator.install(
    await packPlugin(
      createConfigurablePlugin('1.1.0', {
        setup: 'if (process.cwd().endsWith("elsewhere")) throw new Error("not here");',
      }),
    ),
  );
  await expect.poll(() => running.record('acme.notes').error).toContain('not here');
  await operator.configure('acme.notes', { title: 'Mine' });
  await operator.rollback('acme.notes');
  await expect.poll(() => getContent(running, 'config')).toBe('["Mine",null]');
  expect(await getToolContent(running, 'acme_notes_version')).toBe('1.0.0');
});

it('reads only the changed plugin after a change', async () => {
  const ids = Array.from({ length: 40 }, (_, index) => `acme.p${index}`);
  const fixture = createHostFixture(Object.fromEntries(ids.map((id) => [id, createDataPlugin(id)])));
  const store = createSqliteStore({ path: ':memory:' });
  await store.commit({ writes: ids.map((key) => ({ collection: 'plugins', key, value: { enabled: true } })) });
  const get = vi.fn(store.get);
  const keys = vi.fn(store.keys);
  const host = await fixture.host({ store: { ...store, get, keys } });
  get.mockClear();
  keys.mockClear();
  await store.update('plugins', 'acme.p7', () => ({ enabled: false }));
  await expect.poll(() => host.record('acme.p7').status).toBe('disabled');
  expect(get.mock.calls.map(([, key]) => key).filter((key) => ids.includes(key) && key !== 'acme.p7')).toEqual([]);
  expect(keys).not.toHaveBeenCalled();
});

it('finds a directory that is copied into an install directory that did not exist, file by file', async () => {
  const fixture = createHostFixture();
  const host = await fixture.host({ installDir: fixture.path('a/b/installed') });
  const listIds = () => host.records().map(({ manifest }) => manifest.id);
  fixture.write('a/b/installed/copy', { 'plugin.json': '{"id": "acme' });
  await expect.poll(listIds).toHaveLength(1);
  fixture.write('a/b/installed/copy', createDataPlugin('acme.copy'));
  await expect.poll(listIds).toEqual(['acme.copy']);
  rmSync(fixture.path('a'), { recursive: true });
  await expect.poll(listIds).toEqual([]);
  fixture.write('a/b/installed/other', createDataPlugin('acme.other'));
  await expect.poll(listIds).toEqual(['acme.other']);
});

it('finds added, renamed and removed directories with refresh, and restarts no other plugin', async () => {
  const fixture = createHostFixture({
    notes: createConfigurablePlugin('1.0.0'),
    removed: createDataPlugin('acme.removed'),
    renamed: createDataPlugin('acme.renamed'),
  });
  const host = await fixture.host();
  const run = await getToolContent(host, 'acme_notes_run');
  fixture.write('plugins/added', createDataPlugin('acme.added'));
  rmSync(fixture.path('plugins/removed'), { recursive: true });
  renameSync(fixture.path('plugins/renamed'), fixture.path('plugins/moved'));
  await host.refresh();
  expect(Object.fromEntries(host.records().map(({ manifest, status }) => [manifest.id, status]))).toEqual({
    'acme.notes': 'loaded',
    'acme.added': 'loaded',
    'acme.renamed': 'loaded',
  });
  expect(await getToolContent(host, 'acme_notes_run')).toBe(run);
});

it('keeps no process alive', async () => {
  const { fixture } = await startHostWithInstall([createNotesPlugin('1.0.0', { activation: 'onDemand' })]);
  const source = `const { createPluginHost } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
    const host = createPluginHost({ ...${JSON.stringify(fixture.options)}, start: 'lazy' });
    await host.load();
    console.log(host.records()[0].id);`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', source], {
    timeout: 30_000,
  });
  expect(stdout).toBe('acme.notes\n');
});
