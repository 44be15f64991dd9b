import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectHostError } from './assertions.js';
import { EXPECTED_LAYER } from './sandbox-layers.js';
import { getToolContent, createCodePlugin, createHostFixture, startHost, createToolPlugin } from './fixture.js';

const top = `import fs from 'node:fs'; import { readFile } from 'node:fs/promises'; import { execFileSync, exec } from 'node:child_process';
  import { promisify } from 'node:util'; import { Worker } from 'node:worker_threads'; import { tmpdir, userInfo } from 'node:os';`;
const tools = {
  read: 'return fs.readFileSync(args.path, "utf8");',
  promise: 'return readFile(args.path, "utf8");',
  stream: 'for await (const chunk of fs.createReadStream(args.path)) return String(chunk);',
  quiet: 'try { fs.readFileSync(args.path); } catch { throw new Error("it went wrong"); }',
  write: 'fs.writeFileSync(args.path, "written");',
  list: 'return fs.readdirSync(args.path).join();',
  tree: `const names = (entries) => entries.map((entry) => String(entry.name ?? entry).replaceAll('\\\\', '/')).sort().join();
    return [
      fs.readdirSync('.', { recursive: true }),
      await promisify(fs.readdir)('.', { recursive: true }),
      fs.globSync(['*', '*/*']),
      await Array.fromAsync(fs.promises.glob(['*', '*/*'])),
      await fs.promises.readdir('.', { recursive: true, withFileTypes: true }),
    ].map(names);`,
  exists: 'return fs.existsSync(args.path);',
  own: 'fs.writeFileSync(api.dataDir + "/a", "1"); fs.mkdtempSync(tmpdir() + "/x"); return fs.readdirSync(import.meta.dirname).join();',
  ordinary: `const at = (name) => api.dataDir + '/' + name;
    fs.mkdirSync(at('a/b'), { recursive: true });
    fs.writeFileSync(at('a/b/c'), 'copied', { flush: true });
    await fs.promises.cp(at('a'), at('d'), { recursive: true });
    fs.cpSync(at('d'), at('e'), { recursive: true });
    const handle = await fs.promises.open(at('f'), 'w'); await handle.sync(); await handle.close();
    if (process.platform !== 'win32') fs.writeFileSync('/dev/null', '');
    structuredClone(process.env);
    return [fs.readFileSync(await promisify(fs.realpath)(at('e/b/c')), 'utf8'), typeof userInfo().username];`,
  blob: 'return (await fs.openAsBlob(args.path)).text();',
  copy: 'fs.cpSync(".", api.dataDir + "/copy", { recursive: true, dereference: true });',
  permitted: 'return process.permission?.has("fs.read", args.path) ?? "no permission model";',
  env: 'return process.env;',
  needs: 'if (!process.env.ACME_REGION) throw new Error("set ACME_REGION first"); return process.env.ACME_REGION;',
  run: 'return execFileSync(args.program, args.args, { encoding: "utf8" });',
  shell: 'return (await promisify(exec)("echo hi")).stdout.trim();',
  worker: 'new Worker("", { eval: true });',
  signal: 'process.kill(args.pid, 0);',
};
const createProbePlugin = (access) => createToolPlugin('acme.one', tools, { top, access });

async function startProbeHost(access, options) {
  const fixture = createHostFixture({ one: createProbePlugin(access) });
  fixture.write('', { 'work/note.txt': 'noted', 'outside/key.txt': 'private' });
  const host = await fixture.host(options);
  const call = async (tool, args) => (await host.callTool(`acme_one_${tool}`, args)).content;
  return { fixture, host, call, key: fixture.path('outside/key.txt') };
}

describe('with no access declared, a plugin', () => {
  it('reads its own directory and writes its data directory', async () => {
    const { call } = await startProbeHost();
    expect(await call('own')).toBe('index.mjs,plugin.json');
  });

  it('copies, flushes and resolves its own files as any program would', async () => {
    const { call } = await startProbeHost();
    expect(await call('ordinary')).toBe('["copied","string"]');
  });

  it('is denied other files through every API, with the manifest hint and the grant command', async () => {
    const { call, key, fixture } = await startProbeHost();
    for (const tool of ['read', 'promise', 'stream', 'quiet']) {
      const content = await call(tool, { path: key });
      expect(content).toContain(`acme.one was denied reading ${key}`);
      expect(content).toContain(`"access": ${JSON.stringify({ read: [key] })}`);
      expect(content).toMatch(/dev3d grant acme\.one --read '?\S+key\.txt/);
    }
    expect(await call('read', { path: '../outside/key.txt' })).toContain('denied');
    expect(await call('list', { path: fixture.path('home') })).toContain('denied');
    expect(await call('exists', { path: key })).toBe('false');
    expect(await call('write', { path: 'new.txt' })).toContain('dev3d grant acme.one --workspace-access write');
    expect(await call('write', { path: fixture.path('plugins/one/index.mjs') })).toContain('denied writing');
  });

  it("is confined by Node's permission model, and not only by the guest runtime", async () => {
    const { call, key, fixture } = await startProbeHost({ workspace: 'read' });
    expect([
      await call('permitted', { path: key }),
      await call('permitted', { path: fixture.path('work/note.txt') }),
    ]).toEqual(['false', 'true']);
  });

  it('cannot follow a link out of the workspace, even one that dangles', async () => {
    const { call, key, fixture } = await startProbeHost({ workspace: 'write' });
    symlinkSync(fixture.path('outside'), fixture.path('work/out'), 'junction');
    symlinkSync(fixture.path('outside/new'), fixture.path('work/dangling'), 'junction');
    expect(await call('read', { path: 'out/key.txt' })).toContain(`which leads to ${key}`);
    expect(await call('blob', { path: 'out/key.txt' })).toContain('denied');
    expect(await call('copy')).toMatch(/denied|ENOENT/);
    expect(await call('write', { path: 'dangling' })).toContain('denied');
    expect(await call('read', { path: 'out/../outside/key.txt' })).not.toContain('private');
    expect(existsSync(fixture.path('outside/new'))).toBe(false);
  });

  it('does not follow a symlink out of the workspace in a recursive listing', async () => {
    const { call, fixture } = await startProbeHost({ workspace: 'read' });
    fixture.write('work', { 'sub/a': '' });
    symlinkSync(fixture.path('outside'), fixture.path('work/out'), 'junction');
    const paths = 'note.txt,out,sub,sub/a';
    expect(JSON.parse(await call('tree'))).toEqual([paths, paths, paths, paths, 'a,note.txt,out,sub']);
  });

  it("inherits none of the host's environment, and an error about a variable includes the grant command", async () => {
    vi.stubEnv('ACME_REGION', 'north');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { call, host } = await startProbeHost();
    const pluginEnv = JSON.parse(await call('env'));
    expect(
      ['ACME_REGION', 'HOME', 'NODE_EXTRA_CA_CERTS'].filter(
        (name) => name in pluginEnv && pluginEnv[name] === process.env[name],
      ),
    ).toEqual([]);
    expect(await call('needs')).toContain('dev3d grant acme.one --env ACME_REGION');
    await host.grant('acme.one', { env: ['ACME_REGION'] });
    expect(await call('needs')).toBe('north');
  });

  it('cannot spawn a process, start a thread or send a signal', async () => {
    const { call } = await startProbeHost();
    expect(await call('run', { program: process.execPath })).toMatch(/"spawn":true.*dev3d grant acme\.one --spawn/);
    expect(await call('shell')).toContain('--spawn');
    expect(await call('worker')).toMatch(/denied starting a worker thread.*--(native|trust)/);
    expect(await call('signal', { pid: process.pid })).toContain('denied signalling');
  });
});

describe('access', () => {
  it('is added by grant and removed by revoke, for each kind', async () => {
    const { call, host, key, fixture } = await startProbeHost();
    const [out, report] = [fixture.path('out/deep'), fixture.path('report.txt')];
    const grants = { read: [fixture.path('outside')], write: [out, report], workspace: 'write', spawn: true };
    const attemptAll = () =>
      Promise.all([
        call('read', { path: key }),
        call('write', { path: `${out}/a` }),
        call('write', { path: report }),
        call('write', { path: 'b' }),
        call('shell'),
      ]);
    expect((await host.grant('acme.one', grants)).access).toMatchObject(grants);
    expect(await attemptAll()).toEqual(['private', 'null', 'null', 'null', 'hi']);
    expect(readFileSync(report, 'utf8')).toBe('written');
    await host.revoke('acme.one', grants);
    expect((await attemptAll()).filter((content) => content.includes('was denied'))).toHaveLength(5);
    await host.revoke('acme.one', { workspace: 'read' });
    expect(await call('read', { path: fixture.path('work/note.txt') })).toContain('--workspace-access read');
  });

  it('that the manifest declares can be revoked, and granted again', async () => {
    const { call, host, key, fixture } = await startProbeHost({ read: ['../outside'] });
    expect(await call('read', { path: key })).toBe('private');
    await expectHostError(
      host.revoke('acme.one', { read: [key] }),
      'invalid-grant',
      `Revoke one of: ${fixture.path('outside')}`,
    );
    await host.revoke('acme.one', { read: ['../outside'] });
    expect(await call('read', { path: key })).toContain('denied');
    await host.grant('acme.one', { read: [fixture.path('outside')] });
    expect(await call('read', { path: key })).toBe('private');
  });

  it('works for directories that are nested, repeated, linked or share a prefix, and opens no other', async () => {
    const { call, host, fixture } = await startProbeHost();
    fixture.write('', { 'work-data/a': '', 'work-more/b': '', 'work-/c': '', 'work/sub/d': '' });
    symlinkSync(fixture.path('outside'), fixture.path('shortcut'), 'junction');
    await host.grant('acme.one', {
      read: ['work-data', 'work-more', 'work', 'work/sub', 'shortcut'].map((name) => fixture.path(name)),
    });
    const listings = await Promise.all(
      ['work', 'work-data', 'work-more', 'shortcut', 'work-'].map((name) => call('list', { path: fixture.path(name) })),
    );
    expect(listings).toEqual(['note.txt,sub', 'a', 'b', 'key.txt', expect.stringContaining('denied')]);
  });

  it('works for a file whose path is a prefix of another grant', async () => {
    const { call, host, fixture } = await startProbeHost();
    const paths = [fixture.path('outside/out.txt'), fixture.path('outside/out.txt.bak')];
    await host.grant('acme.one', { write: paths });
    for (const path of paths) {
      await call('write', { path });
      expect(await call('read', { path })).toBe('written');
    }
  });

  it('never includes the home, or write access to a plugins directory', async () => {
    const { call, host, fixture } = await startProbeHost({ read: ['..', '../home/store'], write: ['../plugins/one'] });
    expect(host.record('acme.one').warnings.filter((warning) => warning.includes('is withheld'))).toHaveLength(3);
    expect(await call('list', { path: fixture.path('home') })).toContain('denied');
    await expectHostError(
      host.grant('acme.one', { read: [fixture.path()] }),
      'invalid-grant',
      /would expose the dev3d home.*--trust/,
    );
    await expectHostError(
      host.grant('acme.one', { write: [fixture.path('plugins')] }),
      'invalid-grant',
      /rewrite the plugins/,
    );
    await expectHostError(host.grant('acme.one', { read: ['*.txt'] }), 'invalid-grant', /without "\*"/);
    await expectHostError(host.grant('acme.one', { network: ['https://example.com'] }), 'invalid-grant', /no scheme/);
  });

  it('is withheld for a declared path that is a link out of the workspace', async () => {
    const fixture = createHostFixture({ one: createProbePlugin({ read: ['docs'] }) });
    fixture.write('outside', { 'key.txt': 'private' });
    symlinkSync(fixture.path('outside'), fixture.path('work/docs'), 'junction');
    const host = await fixture.host();
    expect((await host.callTool('acme_one_read', { path: 'docs/key.txt' })).content).toContain('denied');
  });

  it('is unrestricted for a trusted plugin, as its record reports', async () => {
    const { call, host, key } = await startProbeHost();
    expect((await host.grant('acme.one', { trust: true })).sandbox).toMatchObject({ layers: [], files: 'open' });
    expect([await call('read', { path: key }), await call('permitted'), JSON.parse(await call('env')).HOME]).toEqual([
      'private',
      'no permission model',
      process.env.HOME,
    ]);
    await host.revoke('acme.one', { trust: true });
    expect(await call('read', { path: key })).toContain('denied');
  });
});

describe('code', () => {
  it('is rejected when the entry or an import resolves outside the plugin directory', async () => {
    const fixture = createHostFixture({
      a: createCodePlugin('acme.a', '', { entry: 'index.mjs' }),
      b: createCodePlugin('acme.b', 'import key from "../../outside/key.json"; export const activate = () => key;'),
    });
    fixture.write('outside', { 'key.json': '1', 'index.mjs': 'export function activate() {}' });
    fixture.write('plugins/a', {
      'plugin.json': createCodePlugin('acme.a', '', { entry: 'lib/index.mjs' })['plugin.json'],
    });
    symlinkSync(fixture.path('outside'), fixture.path('plugins/a/lib'), 'junction');
    expect((await fixture.host()).records().map(({ error }) => error)).toEqual([
      expect.stringContaining('outside'),
      expect.stringContaining('outside'),
    ]);
  });
});

const EXPECTED_REPORTS = {
  bubblewrap: {
    layers: ['node-permissions', 'bubblewrap'],
    byDefault: { files: 'enforced', network: 'enforced', processes: 'enforced' },
    withSpawn: { files: 'enforced', network: 'enforced', processes: 'open' },
    spawnedRead: /No such file/,
  },
  unshare: {
    layers: ['node-permissions', 'unshare'],
    byDefault: { files: 'partial', network: 'enforced', processes: 'enforced' },
    withSpawn: { files: 'unenforced', network: 'partial', processes: 'open' },
    spawnedRead: /^private$/,
  },
  none: {
    layers: ['node-permissions'],
    byDefault: { files: 'partial', network: 'enforced', processes: 'partial' },
    withSpawn: { files: 'unenforced', network: 'unenforced', processes: 'open' },
    spawnedRead: /^private$/,
  },
};

describe('the sandbox report', () => {
  const { layers, byDefault, withSpawn, spawnedRead } = EXPECTED_REPORTS[EXPECTED_LAYER];

  it(`comes from a probe, and matches the layer ${EXPECTED_LAYER}`, async () => {
    const { host } = await startHost({ one: createProbePlugin() });
    expect(host.record('acme.one').sandbox).toMatchObject({ layers, ...byDefault });
    expect(await host.probeSandbox()).toMatchObject({ layers, ...byDefault });
  });

  it.skipIf(process.platform === 'win32')("reports whether a plugin's child processes are confined", async () => {
    const { call, host, key } = await startProbeHost({ spawn: true, workspace: 'read' });
    expect(await call('run', { program: 'cat', args: [key] })).toMatch(spawnedRead);
    expect(await getToolContent(host, 'acme_one_run', { program: 'cat', args: ['note.txt'] })).toBe('noted');
    expect(host.record('acme.one').sandbox).toMatchObject({ layers, ...withSpawn });
  });
});
