import { copyFileSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import { startHostWithInstall, createNotesPlugin } from './bundles.js';
import { createRepository } from './git-repository.js';
import { startPrivateRegistry } from './private-registry.js';
import { getToolContent } from './fixture.js';

const getVersion = (host) => getToolContent(host, 'acme_notes_version');

/** Lifecycle scripts that would each leave a file in the workspace. */
function createLifecycleScripts(fixture) {
  const script = `node -e "fs.writeFileSync(process.argv[1], '')" "${fixture.path('work/script-ran')}"`;
  return Object.fromEntries(
    ['preinstall', 'install', 'postinstall', 'prepare', 'prepack'].map((name) => [name, script]),
  );
}

const createPluginWithDependency = (version) =>
  createNotesPlugin(version, { top: "import word from 'word';", tools: { word: 'return word;' } });

describe('npm', { timeout: 180_000 }, () => {
  it("installs with the user's registry and credentials and with its dependencies, and runs no script", async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url, publish, logIn } = await startPrivateRegistry(fixture);
    const scripts = createLifecycleScripts(fixture);
    await publish(
      { name: 'word', version: '1.0.0', scripts, bin: 'index.js' },
      { 'index.js': 'module.exports = "from npm";' },
    );
    const dependencies = { word: '^1.0.0', '@dev3d/core': '*' };
    await publish(
      { name: '@acme/notes', version: '1.0.0', scripts, dependencies },
      createPluginWithDependency('1.0.0'),
    );
    await publish({ name: '@acme/notes', version: '2.0.0', scripts }, createNotesPlugin('2.0.0'));

    const { fingerprint } = await host.previewInstall('npm:@acme/notes@^1');
    const { install, directory } = await host.install('npm:@acme/notes@^1', { approve: fingerprint });
    expect(install.origin).toEqual({
      kind: 'npm',
      location: '@acme/notes',
      registry: url.slice(0, -1),
      range: '^1',
      revision: '1.0.0',
    });
    expect(await getToolContent(host, 'acme_notes_word')).toBe('from npm');
    expect(readdirSync(directory)).not.toContain('node_modules');
    await host.upgrade('acme.notes', { latest: true });
    expect([await getVersion(host), existsSync(fixture.path('work/script-ran'))]).toEqual(['2.0.0', false]);

    await expect(host.install('npm:@acme/notes@9')).rejects.toThrow(/No (version|match)/);
    logIn(false);
    expect((await host.outdated()).failures[0].error).toMatch(/E401/);
  });

  it('rejects a replaced tarball, and dependencies from outside the registry', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { publish } = await startPrivateRegistry(fixture);
    const scripts = createLifecycleScripts(fixture);
    const { url } = await createRepository(fixture, {
      'package.json': JSON.stringify({ name: 'inner', version: '1.0.0', scripts }),
    });
    await publish({ name: 'word', version: '1.0.0', dependencies: { inner: url } }, { 'index.js': '' });
    await publish(
      { name: 'notes', version: '1.0.0', dependencies: { word: url } },
      createPluginWithDependency('1.0.0'),
    );
    await publish(
      { name: 'notes', version: '1.1.0', dependencies: { word: '1' } },
      createPluginWithDependency('1.1.0'),
    );
    await publish({ name: 'notes', version: '1.2.0' }, createNotesPlugin('1.2.0'));
    copyFileSync(fixture.path('storage/notes/notes-1.1.0.tgz'), fixture.path('storage/notes/notes-1.2.0.tgz'));

    await expect(host.install('npm:notes@1.0.0')).rejects.toThrow(/depends on word at "git\+file/);
    await expect(host.install('npm:notes@1.1.0')).rejects.toThrow(/Installing the dependencies.*failed/);
    await expect(host.install('npm:notes')).rejects.toThrow(/EINTEGRITY/);
    await expect(host.install(`npm:notes@${url}`)).rejects.toThrow(/is not a valid npm package specifier/);
    expect([host.records(), existsSync(fixture.path('work/script-ran'))]).toEqual([[], false]);
  });
});

describe('git', () => {
  it('installs a branch, tag or commit, and upgrades only a branch', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url, git, commit, first } = await createRepository(fixture, createNotesPlugin('1.0.0'));
    await git('tag', '--annotate', '--no-sign', 'v1', '--message', 'One');
    await host.install(url);
    const second = await commit(createNotesPlugin('1.1.0'));
    expect((await host.outdated()).updates).toMatchObject([{ available: second.slice(0, 12) }]);
    await host.upgrade('acme.notes');
    expect(await getVersion(host)).toBe('1.1.0');
    for (const ref of ['v1', first, first.slice(0, 8)]) {
      expect((await host.install(`${url}#${ref}`)).install.origin).toMatchObject({ ref, revision: first });
      expect([await getVersion(host), await host.upgrade('acme.notes')]).toEqual(['1.0.0', null]);
    }
    await expect(host.install(`${url}#nowhere`)).rejects.toThrow(/nowhere/);
    await expectHostError(
      host.install(`${url}#--upload-pack=x`),
      'invalid-source',
      /is not a valid branch, tag or commit/,
    );
    await expectHostError(host.install('git+ext::x'), 'invalid-source', /is not an allowed git URL/);
  });

  it("installs dependencies by the user's npm configuration, not the repository's", async () => {
    const { fixture, host } = await startHostWithInstall([]);
    await (
      await startPrivateRegistry(fixture)
    ).publish({ name: 'word', version: '1.0.0' }, { 'index.js': 'module.exports = "own";' });
    const manifest = {
      dependencies: { word: '1' },
      devDependencies: { absent: 'workspace:*' },
      scripts: createLifecycleScripts(fixture),
    };
    const npmrc = 'offline=true\nignore-scripts=false\n';
    await host.install(
      (
        await createRepository(fixture, {
          ...createPluginWithDependency('1.0.0'),
          'package.json': JSON.stringify(manifest),
          '.npmrc': npmrc,
        })
      ).url,
    );
    expect([await getToolContent(host, 'acme_notes_word'), existsSync(fixture.path('work/script-ran'))]).toEqual([
      'own',
      false,
    ]);
  });

  it.skipIf(process.platform === 'win32')('rejects a repository that contains a symlink', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url, commit } = await createRepository(fixture, createNotesPlugin('1.0.0'));
    symlinkSync(fixture.path('work'), fixture.path('repo/node_modules'));
    await commit({});
    await expect(host.install(url)).rejects.toThrow(/"node_modules" is a link/);
  });
});
