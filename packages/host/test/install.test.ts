import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBundle } from '@dev3d/bundle';
import { createSync } from 'tar';
import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import {
  createBrokenNotesPlugin,
  packPlugin,
  startHostWithInstall,
  createNotesPlugin,
  listVersionDirectories,
} from './bundles.js';
import { getToolContent, createHostFixture, createDataPlugin, startHost } from './fixture.js';
import { writeRawDocument } from './raw-documents.js';

const getVersion = (host) => getToolContent(host, 'acme_notes_version');

const createStatefulPlugin = (version) =>
  createNotesPlugin(version, {
    top: "import fs from 'node:fs'; import os from 'node:os';",
    settings: [{ key: 'title', label: 'Title', type: 'string', default: 'none' }],
    secrets: [{ key: 'token', label: 'Token' }],
    tools: {
      save: 'fs.writeFileSync(os.homedir() + "/note", args.text); api.state.set("count", 1);',
      recall:
        'return [api.settings.title, api.secrets.token?.length, fs.readFileSync(os.homedir() + "/note", "utf8"), api.state.get("count")];',
    },
  });

/** Creates a plugin whose `wait` tool returns once the workspace contains the file `go`. */
const createBlockingPlugin = (version) =>
  createNotesPlugin(version, {
    top: "import fs from 'node:fs';",
    access: { workspace: 'read' },
    tools: { wait: `while (!fs.existsSync('go')) await new Promise((r) => setTimeout(r, 10)); return '${version}';` },
  });

describe('installing', () => {
  it('serves a bundle immediately and after a restart', async () => {
    const { fixture, host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    expect(await getVersion(host)).toBe('1.0.0');
    expect(host.record('acme.notes')).toMatchObject({
      source: 'local',
      installedAt: expect.closeTo(Date.now(), -5),
      install: { origin: { kind: 'local' }, signer: null, rollbackTo: null },
      warnings: [],
    });
    expect(await getVersion(await fixture.host())).toBe('1.0.0');
  });

  it.each([
    ['a trailing comma', { 'plugin.json': '{ "id": "acme.b", }' }, /plugin\.json:1:\d+: .*comma/],
    ['a missing entry', createDataPlugin('acme.b', { entry: 'gone.js' }), /does not exist/],
    ['another API', createDataPlugin('acme.b', { apiVersion: '2' }), /implements API 1/],
    ['no manifest', { 'readme.txt': '' }, /has no plugin\.json/],
  ])("rejects %s with the validator's message, and leaves no files", async (_, files, cause) => {
    const fixture = createHostFixture();
    fixture.write('source', files);
    const bytes = Buffer.concat([...createSync({ cwd: fixture.path(), gzip: true }, ['source'])]);
    const { message } = await (await fixture.host()).install(bytes).catch((error) => error);
    expect(message).toMatch(cause);
    expect(message).toContain((await validateBundle(bytes)).diagnostics.at(-1).message);
    expect(
      readdirSync(fixture.path('home/installed'), { recursive: true }).filter((name) => name.includes('.json')),
    ).toEqual([]);
  });

  it('installs nothing that does not start, unless it is to stay disabled', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const bundle = await packPlugin(createBrokenNotesPlugin('1.0.0'));
    await expectHostError(host.install(bundle), 'plugin-failed', /did not start.*no notebook[^]*as disabled/);
    expect([host.records(), listVersionDirectories(fixture)]).toEqual([[], []]);
    expect(await host.install(bundle, { disabled: true })).toMatchObject({ status: 'disabled' });
  });

  it('does not replace or remove a bundled plugin', async () => {
    const { host } = await startHost({ notes: createNotesPlugin('1.0.0') });
    await expect(host.install(await packPlugin(createNotesPlugin('1.1.0')))).rejects.toThrow(/acme\.notes is bundled/);
    await expect(host.remove('acme.notes', { purge: true })).rejects.toThrow(/acme\.notes is bundled/);
    expect(await getVersion(host)).toBe('1.0.0');
  });

  it('installs a directory with its packages and no symlinks, and rejects a symlink that escapes it', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const library = { 'package.json': '{"name":"word"}', 'index.js': 'module.exports = "linked";' };
    fixture.write(
      'source',
      createNotesPlugin('1.0.0', { top: "import word from 'word';", tools: { word: 'return word;' } }),
    );
    fixture.write('source/node_modules/.pnpm/word', library);
    cpSync(fixture.path('source'), fixture.path('other'), { recursive: true });
    symlinkSync(fixture.path('source/node_modules/.pnpm/word'), fixture.path('source/node_modules/word'), 'junction');
    const { directory } = await host.install(fixture.path('source'));
    expect(await getToolContent(host, 'acme_notes_word')).toBe('linked');
    expect(
      readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isSymbolicLink()),
    ).toEqual([]);

    fixture.write('private/word', library);
    symlinkSync(fixture.path('private/word'), fixture.path('other/node_modules/word'), 'junction');
    await expect(host.install(fixture.path('other'))).rejects.toThrow(/imports from outside its directory/);
  });
});

describe('upgrading', () => {
  it('keeps the old version when the new one fails to start', async () => {
    const { fixture, host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    await expectHostError(
      host.install(await packPlugin(createBrokenNotesPlugin('1.1.0'))),
      'plugin-failed',
      /acme\.notes 1\.1\.0 did not start, so 1\.0\.0 stays/,
    );
    expect([await getVersion(host), await getVersion(await fixture.host())]).toEqual(['1.0.0', '1.0.0']);
    expect(listVersionDirectories(fixture)).toHaveLength(1);
  });

  it('fails no call during the switch, and lets one in flight finish on the old version', async () => {
    const { fixture, host } = await startHostWithInstall([createBlockingPlugin('1.0.0')]);
    const inFlight = getToolContent(host, 'acme_notes_wait');
    const observedVersions = new Set();
    const caller = async () => {
      while (!observedVersions.has('1.1.0')) observedVersions.add(await getVersion(host));
    };
    await Promise.all([caller(), caller(), host.install(await packPlugin(createBlockingPlugin('1.1.0')))]);
    writeFileSync(fixture.path('work/go'), '');
    expect([await inFlight, ...observedVersions]).toEqual(['1.0.0', '1.0.0', '1.1.0']);
  });

  it('keeps settings, secrets, state and data through an upgrade, a rollback and a removal', async () => {
    const { host } = await startHostWithInstall([createStatefulPlugin('1.0.0')]);
    await host.configure('acme.notes', { title: 'Mine' });
    await host.setSecret('acme.notes', 'token', 'twelve-chars');
    await getToolContent(host, 'acme_notes_save', { text: 'kept' });
    const readStoredData = async () => [await getVersion(host), await getToolContent(host, 'acme_notes_recall')];

    expect((await host.install(await packPlugin(createStatefulPlugin('2.0.0')))).install.rollbackTo).toBe('1.0.0');
    expect(await readStoredData()).toEqual(['2.0.0', '["Mine",12,"kept",1]']);
    expect((await host.rollback('acme.notes')).install.rollbackTo).toBe('2.0.0');
    expect(await readStoredData()).toEqual(['1.0.0', '["Mine",12,"kept",1]']);
    await host.remove('acme.notes');
    expect(host.records()).toEqual([]);
    const bundle = await packPlugin(createStatefulPlugin('3.0.0'));
    expect((await host.previewInstall(bundle, { transferData: true })).inherited).toEqual([
      'receive the secret "token"',
    ]);
    await host.install(bundle, { transferData: true });
    expect(await readStoredData()).toEqual(['3.0.0', '["Mine",12,"kept",1]']);
  });

  it('has no rollback target after the first install, and keeps it across a repeated install', async () => {
    const { host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    await expectHostError(host.rollback('acme.notes'), 'not-installed', /no previous version/);
    const bundle = await packPlugin(createNotesPlugin('1.1.0'));
    await host.install(bundle);
    expect((await host.install(bundle)).install.rollbackTo).toBe('1.0.0');
  });

  it('installs a plugin with a missing secret, but does not replace a working version with it', async () => {
    const createPluginRequiringSecret = (version) =>
      createNotesPlugin(version, { secrets: [{ key: 'token', label: 'Token', required: true }] });
    const first = await startHostWithInstall([createPluginRequiringSecret('1.0.0')]);
    expect(first.host.record('acme.notes').error).toContain('dev3d secret set acme.notes token');

    const { host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    const upgrade = async () =>
      host.install(await packPlugin(createPluginRequiringSecret('1.1.0')), { approve: ['new-access'] });
    await expectHostError(upgrade(), 'secret-needed', /1\.0\.0 stays.*dev3d secret set acme\.notes token/);
    await host.setSecret('acme.notes', 'token', 'a-long-token');
    expect(await getVersion(host)).toBe('1.0.0');
    await upgrade();
    expect(await getVersion(host)).toBe('1.1.0');
  });

  it('prunes an old version and its builds, but not while another host still uses it', async () => {
    const { fixture, host } = await startHostWithInstall([createBlockingPlugin('1.0.0')]);
    const other = await fixture.host();
    const { directory } = other.record('acme.notes');
    const inFlight = getToolContent(other, 'acme_notes_wait');
    for (const version of ['1.1.0', '1.2.0']) await host.install(await packPlugin(createBlockingPlugin(version)));
    await expect.poll(() => getVersion(other)).toBe('1.2.0');
    expect(existsSync(directory)).toBe(true);
    writeFileSync(fixture.path('work/go'), '');
    expect(await inFlight).toBe('1.0.0');
    await expect.poll(() => listVersionDirectories(fixture)).toHaveLength(2);
    expect([existsSync(directory), readdirSync(fixture.path('home/cache/builds')).length]).toEqual([false, 2]);
  });

  it("never prunes another home's versions from a shared install directory", async () => {
    const { fixture, host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    await host.close();
    const other = await fixture.host({ home: fixture.path('other'), installDir: fixture.path('home/installed') });
    await other.install(await packPlugin(createNotesPlugin('2.0.0')));
    await other.remove('acme.notes');
    expect(await getVersion(await fixture.host())).toBe('1.0.0');
  });

  it('reports a corrupt install record as an error, and prunes nothing', async () => {
    const { fixture, host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    await host.close();
    await writeRawDocument(fixture, 'installs', 'acme.notes', '{');
    const next = await fixture.host();
    expect(next.record('acme.notes').error).toMatch(/"acme\.notes" .* is corrupt/);
    await next.install(await packPlugin(createDataPlugin('acme.other')));
    expect([listVersionDirectories(fixture).length, (await next.store.keys('bundles')).length]).toEqual([2, 2]);
  });
});

describe('removing', () => {
  it.each([true, false])('purges tool switches and schedules (without a prior removal: %s)', async (isDirectPurge) => {
    const plugin = createNotesPlugin('1.0.0', {
      setup: "api.schedules.register({ name: 'sync', intervalMs: 3_600_000, run() {} });",
    });
    const { host } = await startHostWithInstall([plugin]);
    const listKeys = async () => [
      ...(await host.store.keys('disabled-tools')),
      ...(await host.store.keys('schedules')),
    ];
    await host.disableTool('acme_notes_version');
    await host.runSchedule('acme.notes', 'sync');
    expect(await listKeys()).toHaveLength(2);
    if (!isDirectPurge) await host.remove('acme.notes');
    await host.remove('acme.notes', { purge: true });
    expect(await listKeys()).toEqual([]);
  });

  it.each([true, false])('purges every document and file (without a prior removal: %s)', async (isDirectPurge) => {
    const { fixture, host } = await startHostWithInstall([
      createStatefulPlugin('1.0.0'),
      createStatefulPlugin('1.1.0'),
    ]);
    await host.configure('acme.notes', { title: 'Mine' });
    await host.setSecret('acme.notes', 'token', 'twelve-chars');
    await getToolContent(host, 'acme_notes_save', { text: 'kept' });
    const other = await fixture.host();
    if (!isDirectPurge) await host.remove('acme.notes');
    await host.remove('acme.notes', { purge: true });
    await expect.poll(() => [other.records(), listVersionDirectories(fixture)]).toEqual([[], []]);
    expect(readdirSync(fixture.path('home'), { recursive: true }).filter((name) => /acme|builds./.test(name))).toEqual(
      [],
    );
    await expect(host.remove('acme.notes', { purge: true })).rejects.toMatchObject({ code: 'unknown-plugin' });
  });
});

describe('images', () => {
  it('starts no code and installs nothing when it is read-only', async () => {
    const { fixture } = await startHostWithInstall([createNotesPlugin('1.0.0'), createNotesPlugin('1.1.0')]);
    const host = await fixture.host({ readOnly: true });
    const bundle = await packPlugin(createNotesPlugin('2.0.0'));
    for (const change of [
      () => host.install(bundle),
      () => host.rollback('acme.notes'),
      () => host.remove('acme.notes'),
    ])
      await expect(change()).rejects.toMatchObject({ code: 'read-only' });
    expect(await host.callTool('acme_notes_version')).toMatchObject({
      ok: false,
      content: expect.stringContaining('read-only'),
    });
    expect(await host.reload('acme.notes')).toMatchObject({ running: false, toolNames: [] });
    expect(await host.previewInstall(bundle)).toMatchObject({ installed: { version: '1.1.0' } });
  });

  it("denies the application's own tools when a guard cannot start", async () => {
    const guard = createNotesPlugin('1.0.0', {
      permissions: ['tools', 'agents'],
      setup: "api.hook('tool.before', () => ({ deny: 'no' }));",
    });
    const { fixture, host } = await startHostWithInstall([guard]);
    const applicationTool = { name: 'read', effect: 'read', run: () => ({ ok: true, content: 'read' }) };
    expect(await (await fixture.host({ readOnly: true })).callOwnTool(applicationTool, {})).toMatchObject({
      fault: 'denied',
    });
    await host.disable('acme.notes');
    expect(await (await fixture.host({ readOnly: true })).callOwnTool(applicationTool, {})).toMatchObject({ ok: true });
  });

  it('exports plugins that a host with a new home serves from a read-only directory', async () => {
    const { fixture, host } = await startHostWithInstall([createNotesPlugin('1.0.0'), createNotesPlugin('1.1.0')]);
    const image = fixture.path('image');
    expect(await host.exportInstalled(image)).toEqual(['acme.notes']);
    const readSnapshot = () =>
      readdirSync(image, { recursive: true }).join() + readFileSync(join(image, 'acme.notes/plugin.json'));
    const before = readSnapshot();
    const setMode = (mode) => [image, join(image, 'acme.notes')].forEach((directory) => chmodSync(directory, mode));
    setMode(0o555);
    const served = await getVersion(await fixture.host({ home: fixture.path('volume'), pluginsDir: image })).finally(
      () => setMode(0o755),
    );
    expect([served, readSnapshot()]).toEqual(['1.1.0', before]);
    await expectHostError(host.exportInstalled(image), 'invalid-option', /not empty/);
  });
});
