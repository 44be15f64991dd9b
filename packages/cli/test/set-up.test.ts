import { describe, expect, it } from 'vitest';
import { BINARY, createEchoPlugin, createCliFixture, createToolPlugin } from './fixture.js';

const failingPlugin = {
  ...createEchoPlugin('acme.broken'),
  'plugins/acme.broken/index.mjs': `export function activate() { throw new Error('no luck'); }`,
};

describe('list', () => {
  it('shows plugins, tools and problems', async () => {
    const { run, json } = createCliFixture({ ...createEchoPlugin('acme.echo'), ...failingPlugin });
    const { status, stdout, stderr } = await run('list');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/acme\.echo +1\.0\.0 +loaded .* 1 tool\n[^]*acme_echo_run[^]*error: .*no luck/);
    expect(await json('list')).toMatchObject([
      { id: 'acme.broken', status: 'error' },
      { id: 'acme.echo', format: 'dev3d', warnings: [], toolNames: ['acme_echo_run'], sandbox: {} },
    ]);
  });

  it('prints the searched directories when there are no plugins', async () => {
    const { run, json, path } = createCliFixture();
    expect((await run('list')).stdout).toContain(path('plugins'));
    expect(await json('list')).toEqual([]);
  });
});

describe('enable and disable', () => {
  it('persist across commands', async () => {
    const { run } = createCliFixture(createEchoPlugin('acme.echo'));
    expect((await run('disable', 'acme.echo')).stdout).toBe('acme.echo is disabled.\n');
    expect((await run('call', 'acme_echo_run')).status).toBe(1);
    expect((await run('enable', 'acme.echo')).stdout).toBe('acme.echo is enabled.\n');
    expect((await run('call', 'acme_echo_run')).status).toBe(0);
  });

  it('reject a plugin that still fails, and an unknown id', async () => {
    const { run, json } = createCliFixture(failingPlugin);
    const { status, stderr } = await run('enable', 'acme.broken');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error: .*no luck/);
    expect(await json('disable', 'acme.brokne')).toEqual({
      ok: false,
      error: { code: expect.any(String), message: expect.stringContaining('Did you mean "acme.broken"?') },
    });
  });
});

describe('config', () => {
  const plugin = createToolPlugin('acme.set', 'return { ok: true, content: JSON.stringify(ctx.settings) };', {
    settings: [
      { key: 'title', label: 'Title', type: 'string', default: 'none' },
      { key: 'limit', label: 'Limit', type: 'number', default: 5, min: 0, max: 100 },
      { key: 'loud', label: 'Loud', type: 'boolean', default: false },
    ],
  });

  it("reads each value as its field's type, and resets", async () => {
    const { run, json } = createCliFixture(plugin);
    await run('config', 'acme.set', 'title=007', 'limit=2.5', 'loud=Yes');
    expect(JSON.parse((await run('call', 'acme_set_run')).stdout)).toEqual({ title: '007', limit: 2.5, loud: true });
    const { settings } = await json('config', 'acme.set', 'title=a=b', '--reset', 'limit');
    expect(settings).toEqual({ title: 'a=b', limit: 5, loud: true });
    expect((await run('config', 'acme.set')).stdout).toMatch(/loud +true +false +boolean +Loud/);
  });

  it.each(['limit=', 'limit=0x10', 'limit=1,5', 'limit=101', 'loud=maybe', 'limt=3'])(
    'rejects %s by its key and stores nothing',
    async (pair) => {
      const { run, json } = createCliFixture(plugin);
      const { status, stderr } = await run('config', 'acme.set', 'title=new', pair);
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(pair.split('=')[0]) });
      expect((await json('config', 'acme.set')).settings.title).toBe('none');
    },
  );
});

describe('grant and revoke', () => {
  it('allow and deny a directory specified by a relative path', async () => {
    const body = `return { ok: true, content: (await import('node:fs')).readFileSync(args.text, 'utf8') };`;
    const { run, path } = createCliFixture({ ...createToolPlugin('acme.cat', body), 'notes/a.txt': 'private' });
    const read = () => run('call', 'acme_cat_run', JSON.stringify({ text: path('notes/a.txt') }));
    expect(await read()).toMatchObject({ status: 1, stderr: expect.stringContaining('dev3d grant acme.cat --read') });
    expect((await run('grant', 'acme.cat', '--read', '../notes')).stdout).toContain(path('notes'));
    expect((await read()).stdout).toBe('private\n');
    await run('revoke', 'acme.cat', '--read', '../notes');
    expect((await read()).status).toBe(1);
  });

  it('cover each kind of access', async () => {
    const { json, path } = createCliFixture({ ...createEchoPlugin('acme.echo'), 'out/keep': '' });
    const flags =
      '--write ../out --network a.example --network b.example:443 --env LANG --spawn --native --sampling --trust'.split(
        ' ',
      );
    const { access: before } = await json('grant', 'acme.echo');
    expect((await json('grant', 'acme.echo', ...flags, '--workspace-access', 'write')).access).toEqual({
      workspace: 'write',
      read: [],
      write: [path('out')],
      network: ['a.example', 'b.example:443'],
      env: ['LANG'],
      spawn: true,
      native: true,
      sampling: true,
      trust: true,
    });
    expect((await json('revoke', 'acme.echo', ...flags, '--workspace-access', 'write')).access).toEqual(before);
  });

  it('reject an empty path, or a revoke without flags, as a usage error', async () => {
    const { run } = createCliFixture(createEchoPlugin('acme.echo'));
    expect((await run('grant', 'acme.echo', '--write', '')).status).toBe(2);
    expect((await run('revoke', 'acme.echo')).status).toBe(2);
  });
});

describe('doctor', () => {
  it('names a missing secret until it is set', async () => {
    const secrets = [{ key: 'token', label: 'Token', required: true }];
    const { run, pipe, json, path } = createCliFixture(createEchoPlugin('acme.api', { secrets }));
    expect(await run('doctor')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('dev3d secret set acme.api token'),
    });
    await pipe('a-long-token', 'secret', 'set', 'acme.api', 'token');
    expect(await json('doctor')).toMatchObject({
      ok: true,
      versions: { node: process.versions.node },
      paths: { home: path('home'), workspaceRoot: path('work') },
      store: { driver: 'sqlite', location: path('home/store/store.db') },
      sandbox: { layers: expect.arrayContaining(['node-permissions']) },
    });
  });

  it('prints the error for a wrong encryption key once', async () => {
    const { startProgram } = createCliFixture(createEchoPlugin('acme.api'));
    const runWithKey = (digit, ...args) =>
      startProgram(process.execPath, [BINARY, ...args], { DEV3D_ENCRYPTION_KEY: digit.repeat(64) }).ended;
    expect(await runWithKey('a', 'disable', 'acme.api')).toMatchObject({ status: 0 });
    const { status, stderr } = await runWithKey('b', 'doctor');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: The store needs the encryption key.*\n$/)]);
  });
});
