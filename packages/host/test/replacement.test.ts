import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PluginRunner } from '../src/runtime/plugin-runner.js';
import { findProcesses } from './processes.js';
import { getToolContent, createCodePlugin, createHostFixture, startHost, createToolPlugin } from './fixture.js';

const settings = [{ key: 'size', label: 'Size', type: 'number', default: 5 }];
const createSlowPlugin = (ms) =>
  createToolPlugin(
    'acme.one',
    { size: 'return api.settings.size;' },
    { settings, setup: `await new Promise((r) => setTimeout(r, ${ms}));` },
  );

describe('when one version replaces another', () => {
  it('data that the old version saves in deactivate is available when the new one activates', async () => {
    const top = `import fs from 'node:fs'; let file, notes; export const deactivate = () => fs.writeFileSync(file, notes);`;
    const setup = `file = api.dataDir + '/notes'; notes = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';`;
    const { host } = await startHost({
      a: createToolPlugin('acme.one', { add: 'return (notes += args.note);' }, { top, setup, settings }),
    });
    await getToolContent(host, 'acme_one_add', { note: 'a' });
    await host.configure('acme.one', { size: 1 });
    await getToolContent(host, 'acme_one_add', { note: 'b' });
    await host.reload('acme.one');
    expect(await getToolContent(host, 'acme_one_add', { note: 'c' })).toBe('abc');
  });

  it('calls during the replacement are handled by the new version', async () => {
    const { host } = await startHost({ a: createSlowPlugin(400) });
    const change = host.configure('acme.one', { size: 1 });
    await expect.poll(() => host.record('acme.one').running).toBe(false);
    expect(await getToolContent(host, 'acme_one_size')).toBe('1');
    await change;
  });

  it('a change of settings does not pick up a broken edit', async () => {
    const { host, fixture } = await startHost({ a: createSlowPlugin(0) });
    fixture.write('plugins/a', { 'index.mjs': 'export function activate( {', 'plugin.json': '{' });
    await host.configure('acme.one', { size: 1 });
    expect(await getToolContent(host, 'acme_one_size')).toBe('1');
  });

  it('disable does not wait for a version that never activates', async () => {
    const { host, fixture } = await startHost({ a: createSlowPlugin(0) }, { limits: { activationMs: 600_000 } });
    fixture.write(
      'plugins/a',
      createCodePlugin('acme.one', 'export const activate = (api) => new Promise(() => api.log("info", "stuck"));'),
    );
    const reload = host.reload('acme.one').catch(({ message }) => message);
    await expect.poll(fixture.logText).toContain('stuck');
    expect((await host.disable('acme.one')).status).toBe('disabled');
    expect(await reload).toContain('stopped while it started');
  });
});

describe('a lazy host', () => {
  it("applies a first call's timeout and signal while the plugin starts", async () => {
    const { host } = await startHost({ a: createSlowPlugin(600_000) }, { start: 'lazy', limits: { stopMs: 50 } });
    expect(await host.callTool('acme_one_size', {}, { timeoutMs: 50 })).toMatchObject({ fault: 'timeout' });
    expect(await host.callTool('acme_one_size', {}, { signal: AbortSignal.timeout(50) })).toMatchObject({
      fault: 'cancelled',
    });
  });

  it('starts nothing after it has closed', async () => {
    const fixture = createHostFixture({ a: createSlowPlugin(0) });
    // The second host reads the tool list from the cache, so its plugin has never started.
    await (await fixture.host()).close();
    const host = await fixture.host({ start: 'lazy', limits: { stopMs: 0 } });
    const callSpy = vi.spyOn(PluginRunner.prototype, 'call').mockImplementationOnce(function (call) {
      // The call has been routed, and reaches the plugin only after the host has closed.
      void host.close().then(() => this.call(call));
    });
    onTestFinished(() => callSpy.mockRestore());
    expect(await host.callTool('acme_one_size')).toMatchObject({ ok: false, fault: 'unavailable' });
    expect(findProcesses(fixture.path('home'))).toEqual([]);
  });
});

it('limits the total size of live registrations, and does not count disposed ones', async () => {
  const setup = `const add = (n) => api.registerTool({ name: 't' + n, description: 'x'.repeat(10000), parameters: {}, run() {} });
    for (let n = 0; n < 200; n++) add(n);`;
  const tools = {
    churn: 'for (let n = 0; n < 10000; n++) api.on("log", () => {})(); return "done";',
    accumulate: 'for (let n = 200; n < 500; n++) add(n);',
  };
  const { host } = await startHost(
    { a: createToolPlugin('acme.one', tools, { setup }) },
    { limits: { messageBytes: 3 * 2 ** 20 } },
  );
  expect(await getToolContent(host, 'acme_one_churn')).toBe('done');
  expect((await host.callTool('acme_one_accumulate')).content).toContain('larger than 3 MB in total');
});
