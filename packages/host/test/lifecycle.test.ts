import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import { findProcesses } from './processes.js';
import { readRawDocument, writeRawDocument } from './raw-documents.js';
import {
  getToolContent,
  createCodePlugin,
  createHostFixture,
  createDataPlugin,
  startHost,
  createToolPlugin,
} from './fixture.js';

const createVersionedPlugin = (version) =>
  createToolPlugin('acme.one', {
    version: `await new Promise((r) => setTimeout(r, args.ms ?? 0)); return '${version}';`,
  });
const size = { key: 'size', label: 'Size', type: 'number', default: 5, min: 1, max: 10 };
const createSizePlugin = (field = size) =>
  createToolPlugin('acme.one', { size: 'return api.settings;' }, { settings: [field] });

describe('disable and enable', () => {
  it('remove and restore every contribution, and are persisted', async () => {
    const skills = [{ id: 's', name: 'S', description: 'd', body: 'b' }];
    const { host, fixture } = await startHost({
      a: createDataPlugin('acme.data', { permissions: ['skills'], contributes: { skills } }),
    });
    expect(await host.disable('acme.data')).toMatchObject({
      enabled: false,
      status: 'disabled',
      contributions: { skills: 0 },
    });
    expect(host.contributions().skills).toEqual([]);
    const nextHost = await fixture.host();
    expect(nextHost.record('acme.data').status).toBe('disabled');
    await nextHost.enable('acme.data');
    expect(nextHost.contributions().skills).toHaveLength(1);
  });

  it('terminate the process and its in-flight calls', async () => {
    const { host, fixture } = await startHost({ a: createVersionedPlugin('1') });
    const call = host.callTool('acme_one_version', { ms: 60_000 });
    expect(findProcesses(fixture.path('home'))).not.toEqual([]);
    await host.disable('acme.one');
    expect((await call).content).toMatch(/acme\.one did not finish, because its plugin was disabled/);
    await expect.poll(() => findProcesses(fixture.path('home'))).toEqual([]);
  });

  it('reload a broken plugin from disk, and reject while it still fails', async () => {
    const { host, fixture } = await startHost({ a: { 'plugin.json': '{' } });
    await expect(host.enable('a')).rejects.toMatchObject({ code: 'plugin-failed' });
    fixture.write('plugins/a', createCodePlugin('acme.one', 'throw new Error("still broken");'));
    await expectHostError(host.enable('a'), 'plugin-failed', 'still broken');
    fixture.write('plugins/a', createVersionedPlugin('1'));
    expect(await host.enable('acme.one')).toMatchObject({ status: 'loaded', error: null });
    expect(await getToolContent(host, 'acme_one_version')).toBe('1');
  });

  it('apply in request order', async () => {
    const { host } = await startHost({ a: createVersionedPlugin('1') });
    await Promise.all([
      host.disable('acme.one'),
      host.enable('acme.one'),
      host.reload('acme.one'),
      host.disable('acme.one'),
    ]);
    expect(host.record('acme.one')).toMatchObject({ status: 'disabled', running: false });
  });
});

describe('reload', () => {
  it('lets calls in flight finish on the old code, and fails none', async () => {
    const { host, fixture } = await startHost({ a: createVersionedPlugin('1') });
    const slow = getToolContent(host, 'acme_one_version', { ms: 1_500 });
    fixture.write('plugins/a', createVersionedPlugin('2'));
    let reloaded = false;
    const reload = host.reload('acme.one').then(() => (reloaded = true));
    const observedVersions = new Set();
    while (!reloaded) observedVersions.add(await getToolContent(host, 'acme_one_version'));
    await reload;
    expect([await slow, await getToolContent(host, 'acme_one_version'), observedVersions.has('1')]).toEqual([
      '1',
      '2',
      true,
    ]);
  });

  it.each([
    ['index.mjs', 'export function activate( {'],
    ['index.mjs', 'export function activate() { throw new Error("no"); }'],
    ['plugin.json', '{'],
  ])('keeps the last working version when %s becomes %s', async (file, content) => {
    const { host, fixture } = await startHost({ a: createVersionedPlugin('1') });
    fixture.write('plugins/a', { [file]: content });
    await expect(host.reload('acme.one')).rejects.toMatchObject({ code: 'plugin-failed' });
    expect(await getToolContent(host, 'acme_one_version')).toBe('1');
    expect(host.record('acme.one')).toMatchObject({
      status: 'loaded',
      warnings: [expect.stringContaining('last working version')],
    });
  });
});

describe('settings', () => {
  it('restart the plugin, are persisted, and can be reset', async () => {
    const { host, fixture } = await startHost({ a: createSizePlugin() });
    await host.configure('acme.one', { size: 7 });
    expect(await getToolContent(host, 'acme_one_size')).toBe('{"size":7}');
    const nextHost = await fixture.host({ settings: { 'acme.one': { size: 2 } } });
    expect(nextHost.record('acme.one').settings).toEqual({ size: 7 });
    expect((await nextHost.configure('acme.one', { size: null })).settings).toEqual({ size: 2 });
  });

  it('are validated by key, and nothing is written if one is invalid', async () => {
    const { host } = await startHost({ a: createSizePlugin() });
    await expectHostError(host.configure('acme.one', { size: '7' }), 'invalid-setting', /"size".*must be a number/);
    await expectHostError(host.configure('acme.one', { size: 11 }), 'invalid-setting', /at most 10/);
    await expectHostError(host.configure('acme.one', { size: 7, sise: 1 }), 'invalid-setting', /Did you mean "size"/);
    expect(await getToolContent(host, 'acme_one_size')).toBe('{"size":5}');
  });

  it('that became invalid are ignored, but kept for an earlier version', async () => {
    const { host, fixture } = await startHost({ a: createSizePlugin() });
    await host.configure('acme.one', { size: 7 });
    fixture.write('plugins/a', createSizePlugin({ key: 'size', label: 'Size', type: 'string', default: 'big' }));
    expect(await host.reload('acme.one')).toMatchObject({
      settings: { size: 'big' },
      warnings: [expect.stringContaining('"size" must be a string')],
    });
    await host.disable('acme.one');
    fixture.write('plugins/a', createSizePlugin());
    expect((await host.enable('acme.one')).settings).toEqual({ size: 7 });
  });
});

describe('a corrupt document', () => {
  it.each(['{"enab', '', '[]', '{"grants":{"read":"/"}}'])(
    'containing %j is reported, is never overwritten, and affects only its plugin',
    async (content) => {
      const fixture = createHostFixture({ a: createSizePlugin(), b: createDataPlugin('acme.two') });
      await writeRawDocument(fixture, 'plugins', 'acme.one', content);
      const host = await fixture.host();
      expect(host.records()).toMatchObject([
        { status: 'error', running: false, error: expect.stringContaining(host.store.locate('plugins', 'acme.one')) },
        { status: 'loaded' },
      ]);
      await expect(host.configure('acme.one', { size: 2 })).rejects.toMatchObject({ code: 'store-damaged' });
      await expect(host.enable('acme.one')).rejects.toMatchObject({ code: 'store-damaged' });
      expect(await readRawDocument(fixture, 'plugins', 'acme.one')).toBe(content);
    },
  );
});

describe('close', () => {
  it('waits for a call in flight, leaves no process, and can be repeated', async () => {
    const { host, fixture } = await startHost({ a: createVersionedPlugin('1') });
    const call = getToolContent(host, 'acme_one_version', { ms: 200 });
    await Promise.all([host.close(), host.close()]);
    expect(await call).toBe('1');
    await expect.poll(() => findProcesses(fixture.path('home'))).toEqual([]);
    expect((await host.callTool('acme_one_version')).content).toContain('the host is closed');
    await expect(host.reload('acme.one')).rejects.toMatchObject({ code: 'closed' });
  });

  it('terminates a plugin that is still starting, or whose deactivate hangs', async () => {
    const top = 'export const deactivate = () => new Promise(() => {});';
    const { host, fixture } = await startHost(
      { a: createToolPlugin('acme.one', {}, { top }) },
      { limits: { stopMs: 200 } },
    );
    fixture.write(
      'plugins/a',
      createCodePlugin('acme.one', 'export function activate(api) { api.log("info", "looping"); for (;;); }'),
    );
    const reload = host.reload('acme.one').catch(() => {});
    await expect.poll(fixture.logText).toContain('looping');
    await host.close();
    await reload;
    expect(fixture.logText()).toContain('deactivate() did not finish within 200 ms');
    await expect.poll(() => findProcesses(fixture.path('home'))).toEqual([]);
  });
});
