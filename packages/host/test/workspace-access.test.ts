import { existsSync, globSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { EXPECTED_LAYER } from './sandbox-layers.js';
import { createHostFixture, createToolPlugin } from './fixture.js';

const top = `import fs from 'node:fs'; import { execFileSync } from 'node:child_process';`;
const tools = {
  read: 'return fs.readFileSync(args.path, "utf8");',
  write: 'fs.writeFileSync(args.path, "written");',
  list: 'return fs.readdirSync(args.path).join();',
  exists: 'return fs.existsSync(args.path);',
  ls: 'return execFileSync("ls", { encoding: "utf8" });',
};
const createFilePlugin = (access, version = '1.0.0') => createToolPlugin('acme.files', tools, { top, access, version });
const callTool = async (host, tool, path) => (await host.callTool(`acme_files_${tool}`, { path })).content;

function createFixture(plugins) {
  const fixture = createHostFixture(plugins);
  fixture.write('work', { '.env': 'KEY=value', 'docs/a.txt': 'text' });
  return fixture;
}

describe('a plugin that does not declare access.workspace', () => {
  it('is denied the workspace by relative and absolute path, until it is granted', async () => {
    const fixture = createFixture({ files: createFilePlugin() });
    const host = await fixture.host();
    const expected =
      'add "access": {"workspace":"read"} to plugin.json, or run: dev3d grant acme.files --workspace-access read';
    expect(await callTool(host, 'read', '.env')).toContain(expected);
    expect(await callTool(host, 'read', fixture.path('work/.env'))).toContain(expected);
    expect(await callTool(host, 'list', '.')).toContain(expected);
    expect(await callTool(host, 'write', 'out.txt')).toContain('--workspace-access write');
    expect(globSync('**/out.txt', { cwd: fixture.path() })).toEqual([]);
    await host.grant('acme.files', { workspace: 'read' });
    expect(await callTool(host, 'read', '.env')).toBe('KEY=value');
  });

  it('does not keep read access when a write grant is revoked', async () => {
    const host = await createFixture({ files: createFilePlugin() }).host();
    await host.grant('acme.files', { workspace: 'write' });
    await host.revoke('acme.files', { workspace: 'write' });
    expect(await callTool(host, 'read', '.env')).toContain('was denied');
  });

  it('logs the denial behind existsSync', async () => {
    const fixture = createFixture({ files: createFilePlugin() });
    expect(await callTool(await fixture.host(), 'exists', 'docs')).toBe('false');
    await vi.waitFor(() => expect(fixture.logText()).toContain(`denied reading ${fixture.path('work/docs')}`));
  });

  it('resolves a declared relative path against the workspace', async () => {
    const host = await createFixture({ files: createFilePlugin({ read: ['docs'] }) }).host();
    expect(await callTool(host, 'read', 'docs/a.txt')).toBe('text');
    expect(await callTool(host, 'read', '.env')).toContain('was denied');
  });

  it.runIf(EXPECTED_LAYER === 'bubblewrap')('does not show a child process an empty workspace', async () => {
    const host = await createFixture({ files: createFilePlugin({ spawn: true }) }).host();
    expect(await callTool(host, 'ls')).toContain('Permission denied');
  });
});

describe('an installed plugin', () => {
  async function installVersion(fixture, host, access, version) {
    fixture.write(version, createFilePlugin(access, version));
    await host.install(fixture.path(version), { approve: () => true });
  }

  it('keeps a workspace that was approved without a declaration, also after an upgrade', async () => {
    const fixture = createFixture();
    const installer = await fixture.host();
    await installVersion(fixture, installer, undefined, '1.0.0');
    expect(await callTool(installer, 'read', '.env')).toContain('was denied');
    // What a release with the workspace as default stored for this manifest.
    const approved = [
      { kind: 'code', value: '' },
      { kind: 'permission', value: 'tools' },
      { kind: 'permission', value: 'events' },
      { kind: 'workspace', value: 'read' },
    ];
    await installer.store.update('installs', 'acme.files', (install) => ({
      ...install,
      current: { ...install.current, approved },
    }));
    await installer.close();

    const host = await fixture.host();
    expect(await callTool(host, 'read', '.env')).toBe('KEY=value');
    await installVersion(fixture, host, undefined, '1.1.0');
    expect(await callTool(host, 'read', '.env')).toBe('KEY=value');
    await host.revoke('acme.files', { workspace: 'read' });
    expect(await callTool(host, 'read', '.env')).toContain('was denied');
  });

  it('loses the workspace when an upgrade removes the declaration', async () => {
    const fixture = createFixture();
    const host = await fixture.host();
    await installVersion(fixture, host, { workspace: 'read' }, '1.0.0');
    expect(await callTool(host, 'read', '.env')).toBe('KEY=value');
    await installVersion(fixture, host, undefined, '1.1.0');
    expect(await callTool(host, 'read', '.env')).toContain('was denied');
  });
});

describe('a workspace that contains', () => {
  it('the dev3d home is not replaced: access fails with the cause, and a narrower grant works', async () => {
    const fixture = createFixture({ files: createFilePlugin({ workspace: 'write' }) });
    const host = await fixture.host({ home: fixture.path('work/.dev3d') });
    expect(host.paths.workspaceRoot).toBe(fixture.path('work'));
    expect(host.record('acme.files').warnings).toEqual([expect.stringContaining('would expose the dev3d home')]);
    expect(await callTool(host, 'list', '.')).toContain('Move the home out of it');
    expect(await callTool(host, 'write', 'out.txt')).toContain('was denied');
    expect(existsSync(fixture.path('work/.dev3d/workspace'))).toBe(false);
    await expect(host.grant('acme.files', { workspace: 'read' })).rejects.toMatchObject({ code: 'invalid-grant' });
    expect(await callTool(host, 'list', 'docs')).toMatch(/dev3d grant acme\.files --read \S+docs/);
    await host.grant('acme.files', { read: ['docs'] });
    expect(await callTool(host, 'list', 'docs')).toBe('a.txt');
  });

  it("the user's home directory is withheld, as are paths relative to it", async () => {
    const fixture = createFixture({ files: createFilePlugin({ workspace: 'read', read: ['docs'] }) });
    for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, fixture.path('work'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const host = await fixture.host();
    expect(host.record('acme.files').access).toMatchObject({ workspace: 'none', read: [] });
    expect(await callTool(host, 'read', 'docs/a.txt')).toContain("would expose the user's home directory");
  });
});
