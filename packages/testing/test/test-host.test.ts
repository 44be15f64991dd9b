import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buildEvent, createTestHost } from '../src/index.js';
import { createCodePlugin, createDataPlugin, createPluginDirectory, pingServer, createToolPlugin } from './plugins.js';

const FS = `import fs from 'node:fs';`;
const greeting = { key: 'greeting', label: 'Greeting', type: 'string', default: 'Hello' };
const token = { key: 'token', label: 'Token', required: true };
const startTestHost = (files, options = {}) => createTestHost(createPluginDirectory(files), options);

describe('a test host', () => {
  it('takes the access token of an OAuth secret as a plain value', async () => {
    const oauth = { authorizationUrl: 'https://auth.example/a', tokenUrl: 'https://auth.example/t' };
    const secrets = [
      { key: 'shared', label: 'Shared', oauth },
      { key: 'own', label: 'Own', scope: 'user', oauth },
    ];
    const read = 'return [ctx.secrets.shared.length, ctx.secrets.own.length, api.secrets];';
    const host = await startTestHost(createToolPlugin('acme.a', { read }, { secrets }), {
      secrets: { shared: 'shared-token' },
      users: { ada: { secrets: { own: 'ada-token' } } },
    });
    expect(await host.callTool('read', {}, { caller: { userId: 'ada' } })).toEqual({ ok: true, content: '[12,9,{}]' });
    expect(await host.callTool('read', {}, { caller: { userId: 'bob' } })).toMatchObject({ fault: 'not-connected' });
  });

  it('runs the plugin with the given settings, secrets and files, and removes its temporary files', async () => {
    const read = `return [api.settings.greeting, api.secrets.token.length, fs.readFileSync('a/b.txt', 'utf8')];`;
    const directory = createPluginDirectory(
      createToolPlugin(
        'acme.a',
        { read },
        { top: FS, settings: [greeting], secrets: [token], access: { workspace: 'read' } },
      ),
    );
    const host = await createTestHost(pathToFileURL(directory), {
      settings: { greeting: 'Hi' },
      secrets: { token: 'a-real-secret' },
      files: { 'a/b.txt': 'text' },
    });
    expect(await host.callTool('read')).toEqual({ ok: true, content: '["Hi",13,"text"]' });
    expect(await host.callTool('acme_a_read')).toMatchObject({ ok: true });
    expect(await host.callTool('raed')).toMatchObject({ ok: false, fault: 'unknown-tool' });
    expect(host.plugin.sandbox.layers).toContain('node-permissions');
    const onDisk = readdirSync(host.paths.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
    expect(onDisk.join()).not.toContain('a-real-secret');

    await host.close();
    expect([host.workspace, host.paths.home].filter(existsSync)).toEqual([]);
  });

  it('loads a plugin without code', async () => {
    const skills = [{ id: 'tidy', name: 'Tidy', description: 'Tidies.', body: 'Be tidy.' }];
    await using host = await startTestHost(
      createDataPlugin('acme.a', { permissions: ['skills'], contributes: { skills } }),
    );
    expect(host.contributions().skills).toMatchObject(skills);
  });

  it('delivers built events to an onDemand plugin, and captures its log', async () => {
    const setup = `api.on('run.created', ({ run }) => console.log('saw', run.brief));`;
    await using host = await startTestHost(
      createToolPlugin('acme.a', {}, { setup, activation: 'onDemand', permissions: ['tools', 'events', 'agents'] }),
    );
    host.emit(buildEvent('run.created', { run: { brief: 'this' } }));
    expect(await host.waitForLog(/^saw/)).toMatchObject({ scope: 'plugin:acme.a', message: 'saw this' });
    expect(await host.waitForLog('saw this')).toBe(host.logs[0]);
    await expect(host.waitForLog('other', { timeoutMs: 1 })).rejects.toThrow(/No log line matched other[^]*saw this/);
  });

  it("reaches the test's own servers, and no other", async () => {
    const [own, other] = [await pingServer(), await pingServer()];
    const get = `return (await fetch(args.url)).text();`;
    await using host = await startTestHost(createToolPlugin('acme.a', { get }), { servers: [own.server] });
    expect(await host.callTool('get', { url: own.url })).toEqual({ ok: true, content: 'pong' });
    expect(await host.callTool('get', { url: other.url })).toMatchObject({ ok: false });
    expect(other.seen.requests).toBe(0);
  });

  it("withholds the machine's files and environment variables even if they are declared", async () => {
    vi.stubEnv('ACME_KEY', 'of-the-machine');
    vi.stubEnv('DEV3D_PLUGIN_INSTALL_DIR', createPluginDirectory(createDataPlugin('acme.installed')));
    onTestFinished(vi.unstubAllEnvs);
    const outside = join(createPluginDirectory(createDataPlugin('acme.unused')), 'notes');
    const access = { write: [outside, 'out'], env: ['ACME_KEY', 'ACME_GIVEN'] };
    const env = `return [process.env.ACME_KEY, process.env.ACME_GIVEN?.length];`;
    await using host = await startTestHost(createToolPlugin('acme.a', { env }, { access }), {
      secrets: { ACME_GIVEN: 'given' },
    });
    expect((await host.callTool('env')).content).toBe('[null,5]');
    expect(host.records()).toMatchObject([{ access: { write: [join(host.workspace, 'out')] } }]);
    expect(existsSync(outside)).toBe(false);
  });

  it.each([
    ['an invalid manifest', createDataPlugin('Not An Id'), {}, /plugin\.json:1:7/],
    [
      'a failed start',
      createCodePlugin('acme.a', `\nthrow new Error('no');`),
      {},
      /acme\.a failed: no[^]*index\.mjs:2:7/,
    ],
    ['a missing secret', createDataPlugin('acme.a', { secrets: [token] }), {}, "{ secrets: { token: '...' } }"],
    [
      'a misspelt setting',
      createDataPlugin('acme.a', { settings: [greeting] }),
      { settings: { greting: '' } },
      'Did you mean',
    ],
    ['a file outside the workspace', createDataPlugin('acme.a'), { files: { '../x': '' } }, 'outside the workspace'],
  ])('rejects with the cause of %s', async (_, files, options, cause) => {
    await expect(startTestHost(files, options)).rejects.toThrow(cause);
  });
});

describe('closing', () => {
  const limits = { stopMs: 200 };

  it('fails on a call that the test did not wait for, once', async () => {
    const host = await startTestHost(createToolPlugin('acme.a', { wait: 'await new Promise(() => {});' }), { limits });
    void host.callTool('wait');
    await expect(host.close()).rejects.toThrow('a call of acme_a_wait was still running');
    await expect(host.close()).resolves.toBeUndefined();
    expect(existsSync(host.workspace)).toBe(false);
  });

  it.each([
    [`throw new Error('stuck');`, 'deactivate() threw: Error: stuck'],
    ['return new Promise(() => {});', 'deactivate() did not finish'],
  ])('fails on a deactivate that does %s', async (body, leak) => {
    const files = createToolPlugin('acme.a', {}, { top: `export function deactivate() { ${body} }` });
    await expect((await startTestHost(files, { limits })).close()).rejects.toThrow(leak);
    await expect((await startTestHost(files, { limits, allowLeaks: true })).close()).resolves.toBeUndefined();
  });

  it('fails on a crash that no call result reported', async () => {
    const tools = { stray: `setTimeout(() => Promise.reject(new Error('late')), 20);`, exit: 'process.exit(3);' };
    const host = await startTestHost(createToolPlugin('acme.a', tools));
    expect(await host.callTool('exit')).toMatchObject({ fault: 'unavailable' });
    expect(await host.callTool('stray')).toMatchObject({ ok: true });
    await host.waitForLog('crashed: an unhandled');
    await expect(host.close()).rejects.toThrow(/cleanly:\n- the plugin crashed outside any call: [^\n]*late$/);
  });

  it.each([
    ['a timer', 'setTimeout(() => {}, 3000)', 'clearTimeout(handle)'],
    ['a file watcher', 'watch(api.directory, { signal: AbortSignal.timeout(3000) })', 'handle.close()'],
    ['a child process', `spawn(process.execPath, ['-e', 'setTimeout(() => {}, 3000)'])`, 'handle.unref()'],
  ])('fails on %s that an inline plugin leaves, and says where it is from', async (kind, open, cleanUp) => {
    const source = (body) => `import { watch } from 'node:fs'; import { spawn } from 'node:child_process';
      let handle;
      export function activate(api) { handle = ${open}; }
      export function deactivate() { ${body} }`;
    const close = async (body) =>
      (await startTestHost(createCodePlugin('acme.a', source(body)), { isolation: 'inline' })).close();
    await expect(close('')).rejects.toThrow(
      new RegExp(`cleanly:\\n- ${kind} is still open, from .*index.mjs:3:\\d+.$`),
    );
    await expect(close(cleanUp)).resolves.toBeUndefined();
  });
});
