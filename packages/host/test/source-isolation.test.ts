import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { startHostWithInstall, createNotesPlugin } from './bundles.js';
import { createRepository } from './git-repository.js';
import { startDefaultRegistry, startRegistry } from './npm-registry.js';
import { getToolContent } from './fixture.js';

const PLUGIN = createNotesPlugin('1.0.0', { top: "import word from 'word';", tools: { word: 'return word;' } });
const exportText = (text) => ({ 'index.js': `module.exports = ${JSON.stringify(text)};` });
const REEXPORT_INNER = { 'index.js': 'module.exports = require("inner");' };

async function createFixture() {
  const { fixture, host } = await startHostWithInstall([]);
  const registry = await startDefaultRegistry(fixture);
  async function installPlugin(files = {}, manifest = {}) {
    const base = { name: 'notes', version: '1.0.0', dependencies: { word: '^1.0.0' } };
    await registry.publish({ ...base, ...manifest }, { ...PLUGIN, ...files });
    await host.install('npm:notes');
    return getToolContent(host, 'acme_notes_word');
  }
  return { fixture, host, registry, otherServer: await startRegistry(), installPlugin };
}

describe('npm isolation', { timeout: 120_000 }, () => {
  it('applies the global npmrc, and no configuration of the package or a parent directory', async () => {
    const { fixture, registry, otherServer, installPlugin } = await createFixture();
    const scoped = await startRegistry();
    fixture.write('prefix/etc', { npmrc: `@corp:registry=${scoped.url}/\n` });
    await scoped.publish({ name: '@corp/word', version: '1.0.0' }, exportText('private'));
    await registry.publish({ name: '@corp/word', version: '1.9.0' }, exportText('public'));
    const npmrc = `registry=${otherServer.url}/\n@corp:registry=${otherServer.url}/\${HOME}/\n`;
    fixture.write('tmp', { '.npmrc': npmrc, 'package.json': '{"workspaces":["*","*/*"]}' });
    vi.stubEnv('TMPDIR', fixture.path('tmp'));
    const manifest = {
      dependencies: { word: 'npm:@corp/word@^1' },
      overrides: { word: `${otherServer.url}/word.tgz` },
      workspaces: ['*'],
      devEngines: { runtime: { name: 'absent', onFail: 'error' } },
      packageManager: `npm@${otherServer.url}/npm.tgz`,
    };
    expect(await installPlugin({ '.npmrc': npmrc, 'etc/npmrc': npmrc }, manifest)).toBe('private');
    expect(otherServer.requests).toEqual([]);
    expect(registry.requests.filter((path) => path.includes('@corp'))).toEqual([]);
  });

  it.each([
    ['npm-shrinkwrap.json', (word) => ({ packages: { 'node_modules/word': word, '../../escaped': word } })],
    ['package-lock.json', (word) => ({ lockfileVersion: 1, dependencies: { word } })],
  ])('installs the version that %s pins, from the registry', async (fileName, createLock) => {
    const { registry, otherServer, installPlugin } = await createFixture();
    const pinned = await registry.publish({ name: 'word', version: '1.0.0' }, exportText('pinned'));
    await registry.publish({ name: 'word', version: '1.1.0' }, exportText('newest'));
    const lock = createLock({ ...pinned, resolved: `${otherServer.url}/word.tgz` });
    expect(await installPlugin({ [fileName]: JSON.stringify(lock) })).toBe('pinned');
    expect(otherServer.requests).toEqual([]);
  });

  it("rejects a locked checksum that is not the registry's", async () => {
    const { registry, otherServer, installPlugin } = await createFixture();
    await registry.publish({ name: 'word', version: '1.0.0' }, exportText('registry'));
    const word = await otherServer.publish({ name: 'word', version: '1.0.0' }, exportText('other'));
    const lock = JSON.stringify({ packages: { 'node_modules/word': word } });
    await expect(installPlugin({ 'package-lock.json': lock })).rejects.toThrow(/EINTEGRITY/);
    expect(otherServer.requests).toEqual([]);
  });

  it.each(['URL', 'file', 'shrinkwrap'])('rejects a transitive dependency from a %s', async (kind) => {
    const { fixture, registry, otherServer, installPlugin } = await createFixture();
    const inner = await otherServer.publish({ name: 'inner', version: '1.0.0' }, exportText('other'));
    fixture.write('.', { 'inner.tgz': otherServer.responses.get('/inner/-/1.0.0.tgz') });
    const spec = { URL: inner.resolved, file: `file:${fixture.path('inner.tgz')}`, shrinkwrap: '1.0.0' }[kind];
    const shrinkwrap = JSON.stringify({ lockfileVersion: 3, packages: { 'node_modules/inner': inner } });
    await registry.publish(
      { name: 'word', version: '1.0.0', dependencies: { inner: spec } },
      { ...REEXPORT_INNER, 'npm-shrinkwrap.json': shrinkwrap },
      { _hasShrinkwrap: kind === 'shrinkwrap' },
    );
    await expect(installPlugin()).rejects.toThrow(/Installing the dependencies.*EALLOW(REMOTE|FILE)/);
    expect(otherServer.requests).toEqual([]);
  });

  it('downloads tarballs from the host that the registry names', async () => {
    const { registry, otherServer, installPlugin } = await createFixture();
    await registry.publish({ name: 'word', version: '1.0.0' }, exportText('mirrored'), { tarballHost: otherServer });
    expect(await installPlugin()).toBe('mirrored');
  });

  it('uses the bundled dependencies of the plugin and of its dependencies', async () => {
    const { registry, installPlugin } = await createFixture();
    await registry.publish(
      { name: 'outer', version: '1.0.0', dependencies: { inner: '1' }, bundleDependencies: ['inner'] },
      {
        ...REEXPORT_INNER,
        'node_modules/inner/package.json': '{"name":"inner","version":"1.0.0"}',
        'node_modules/inner/index.js': 'module.exports = "bundled";',
      },
    );
    const files = {
      'node_modules/word/package.json': '{"name":"word","version":"1.0.0"}',
      'node_modules/word/index.js': 'module.exports = require("outer");',
    };
    expect(await installPlugin(files, { dependencies: { word: '1', outer: '1' } })).toBe('bundled');
    expect(registry.requests).not.toContain('/word');
  });
});

describe('git isolation', { timeout: 60_000 }, () => {
  it("installs the committed bytes, and runs no filter that the repository's attributes select", async () => {
    const { fixture, host } = await createFixture();
    const text = '$Format:%H$ $Id$\n';
    const attributes = '*.txt filter=probe export-subst ident text eol=crlf\n';
    const { url } = await createRepository(fixture, {
      ...createNotesPlugin('1.0.0'),
      'a.txt': text,
      '.gitattributes': attributes,
    });
    const marker = fixture.path('filter-ran').replaceAll('\\', '/');
    fixture.write('.', { gitconfig: `[filter "probe"]\nsmudge = tee '${marker}'\n` });
    vi.stubEnv('GIT_CONFIG_GLOBAL', fixture.path('gitconfig'));
    const { directory } = await host.install(url);
    expect([readFileSync(join(directory, 'a.txt'), 'utf8'), existsSync(marker)]).toEqual([text, false]);
  });

  it.each([
    ['.dev.vars', /\.dev\.vars is an environment file/],
    ['.gitmodules', /has submodules/],
  ])('rejects a repository with %s', async (fileName, message) => {
    const { fixture, host } = await createFixture();
    const { url } = await createRepository(fixture, { ...createNotesPlugin('1.0.0'), [fileName]: '' });
    await expect(host.install(url)).rejects.toThrow(message);
  });

  it('rejects a branch that shadows the requested commit, and a Git LFS pointer', async () => {
    const { fixture, host } = await createFixture();
    const { url, git, commit, first } = await createRepository(fixture, createNotesPlugin('1.0.0'));
    await commit({ 'model.bin': 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n' });
    await git('branch', first.slice(0, 39));
    await expect(host.install(`${url}#${first.slice(0, 39)}`)).rejects.toThrow(/is also a branch or tag/);
    await expect(host.install(url)).rejects.toThrow(/model\.bin .* is stored in Git LFS/);
  });
});
