import { hash } from 'node:crypto';
import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { writeArchive } from '@dev3d/bundle';
import { describe, expect, it, vi } from 'vitest';
import { parseSource } from '../src/install/sources/parse-source.js';
import { createNotesPlugin, startHostWithInstall } from './bundles.js';
import { listen } from './fixture.js';
import { createRepository } from './git-repository.js';
import { startDefaultRegistry } from './npm-registry.js';

const MARKETPLACE = '.claude-plugin/marketplace.json';
const createMarketplace = (plugins) => ({ [MARKETPLACE]: JSON.stringify({ name: 'team', plugins }) });
const listSkillBodies = (host) => host.contributions().skills.map(({ pluginId, body }) => `${pluginId}: ${body}`);
const listUpdatedIds = async (host) => (await host.outdated()).updates.map(({ id }) => id);

async function serveResponses(responses) {
  const server = createServer((request, response) => response.end(responses[request.url]));
  return `http://127.0.0.1:${await listen(server)}`;
}

describe('a Claude Code marketplace', { timeout: 120_000 }, () => {
  it('installs relative entries from its repository, and upgrades only those that changed', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url, commit } = await createRepository(fixture, {
      ...createMarketplace([
        { name: 'one', source: './plugins/one', description: 'Formats code' },
        { name: 'two', source: './', strict: false, skills: ['./shared/b'] },
        { name: 'shell', source: { source: 'command', command: 'pwd' } },
        { name: 'escape', source: './../x' },
        { name: 'three', source: './plugins/three' },
      ]),
      'plugins/one/.claude-plugin/plugin.json': '{"name": "renamed", "version": "2.0.0"}',
      'plugins/one/skills/a/SKILL.md': 'A1',
      'plugins/three/README.md': 'No components.',
      'shared/b/SKILL.md': 'B',
    });
    const added = await host.addCatalog(url);
    expect(added).toMatchObject({ name: 'team', entries: 3 });
    expect(added.warnings).toEqual([expect.stringContaining('"shell"'), expect.stringContaining('"escape"')]);
    expect((await host.search('formats')).plugins).toMatchObject([{ manifest: { id: 'one' } }]);

    const { fingerprint } = await host.previewInstall('one@team');
    expect(await host.install('one@team', { approve: fingerprint })).toMatchObject({
      id: 'one',
      manifest: { version: '2.0.0' },
    });
    await host.install('two');
    await host.install('three');
    expect(listSkillBodies(host)).toEqual(['one: A1', 'two: B']);
    expect(await listUpdatedIds(host)).toEqual([]);
    await commit({ 'plugins/one/skills/a/SKILL.md': 'A2' });
    expect(await listUpdatedIds(host)).toEqual(['one', 'two']);
    await host.upgrade('one');
    expect(listSkillBodies(host)).toContain('one: A2');
  });

  it('installs relative, git, subdirectory, npm and archive entries from a directory', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const repository = await createRepository(fixture, { 'SKILL.md': 'root', 'x/y/skills/s/SKILL.md': 'pinned' });
    await repository.commit({ 'x/y/skills/s/SKILL.md': 'later' });
    const registry = await startDefaultRegistry(fixture);
    await registry.publish({ name: 'kit', version: '1.0.0' }, { 'skills/s/SKILL.md': 'npm' });
    const { bytes } = await writeArchive([{ path: 'kit/SKILL.md', data: Buffer.from('archive'), executable: false }]);
    const archiveUrl = `${await serveResponses({ '/kit': bytes })}/kit`;
    const sources = {
      a: './local',
      b: { source: 'url', url: repository.url },
      c: { source: 'git-subdir', url: repository.url, path: 'x/y', sha: repository.first },
      d: { source: 'npm', package: 'kit' },
      e: { source: 'archive', url: archiveUrl, sha256: hash('sha256', bytes) },
      corrupt: { source: 'archive', url: archiveUrl, sha256: '0'.repeat(64) },
    };
    const entries = Object.entries(sources).map(([name, source]) => ({ name, source }));
    fixture.write('market', { ...createMarketplace(entries), 'local/SKILL.md': 'local' });
    await host.addCatalog(fixture.path('market'));
    for (const id of 'abcde') await host.install(id);
    expect(listSkillBodies(host)).toEqual(['a: local', 'b: root', 'c: pinned', 'd: npm', 'e: archive']);
    await expect(host.install('corrupt')).rejects.toMatchObject({ code: 'invalid-bundle' });
    fixture.write('market', { 'local/SKILL.md': 'changed' });
    expect(await host.outdated()).toMatchObject({ updates: [{ id: 'a' }], failures: [] });
  });

  it('rejects a relative or file: entry if it was added by the URL of its file', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url } = await createRepository(fixture, { 'SKILL.md': 'private' });
    const entries = [
      { name: 'relative', source: './a' },
      { name: 'disk', source: { source: 'url', url } },
    ];
    const origin = await serveResponses({ '/marketplace.json': createMarketplace(entries)[MARKETPLACE] });
    await host.addCatalog(`${origin}/marketplace.json`);
    for (const { name } of entries) await expect(host.install(name)).rejects.toMatchObject({ code: 'invalid-source' });
  });

  it('is rejected as a plugin, with the command that adds it', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url } = await createRepository(fixture, createMarketplace([]));
    for (const source of [url, fixture.path('repo')]) await expect(host.install(source)).rejects.toThrow('source add');
  });
});

describe('a git source', { timeout: 120_000 }, () => {
  it.each([
    ['github:acme/notes#v1', { url: 'https://github.com/acme/notes.git', ref: 'v1' }],
    ['git+ssh://git@example.com:acme/notes.git', { url: 'git@example.com:acme/notes.git' }],
    ['git+ssh://git@example.com:22/notes.git', { url: 'ssh://git@example.com:22/notes.git' }],
    ['git@example.com:a.git#main:b/c', { url: 'git@example.com:a.git', ref: 'main', path: 'b/c' }],
    ['git@example.com:a.git#semver:^1::path:b', { url: 'git@example.com:a.git', ref: 'semver:^1', path: 'b' }],
    ['git@example.com:a.git#v1&path:/b', { url: 'git@example.com:a.git', ref: 'v1', path: '/b' }],
  ])('parses %s', (source, expected) => expect(parseSource(source)).toEqual({ kind: 'git', ...expected }));

  it('installs a subdirectory at the newest tag of a range, and upgrades within the range', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url, git, commit } = await createRepository(fixture, { 'README.md': '' });
    const release = async (version) => {
      await commit({ 'sets/docs/a/SKILL.md': version });
      await git('tag', `v${version}`);
    };
    for (const version of ['1.2.0', '1.10.0', '2.0.0']) await release(version);
    await host.install(`${url}#semver:^1::path:sets/docs`);
    expect(listSkillBodies(host)).toEqual(['docs: 1.10.0']);
    await release('1.11.0');
    await host.upgrade('docs');
    expect(listSkillBodies(host)).toEqual(['docs: 1.11.0']);
    for (const fragment of ['semver:^3', 'path:missing'])
      await expect(host.install(`${url}#${fragment}`)).rejects.toMatchObject({ code: 'not-found' });
  });

  it.skipIf(process.platform === 'win32')('replaces each link within the repository with its target', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { url, commit } = await createRepository(fixture, { 'kit/AGENTS.md': 'rules', 'shared/a/SKILL.md': 'A' });
    symlinkSync('AGENTS.md', fixture.path('repo/kit/CLAUDE.md'));
    symlinkSync('../shared', fixture.path('repo/kit/skills'));
    await commit({});
    const { directory } = await host.install(`${url}#path:kit`);
    expect(readFileSync(join(directory, 'CLAUDE.md'), 'utf8')).toBe('rules');
    expect(listSkillBodies(host)).toEqual(['kit: A']);
    symlinkSync('../kit', fixture.path('repo/shared/cycle'));
    await commit({});
    await expect(host.install(`${url}#path:kit`)).rejects.toMatchObject({ code: 'invalid-bundle' });
  });
});

describe('an npm source', { timeout: 120_000 }, () => {
  it('skips a deprecated version, and one that is newer than min-release-age', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const { publish, responses } = await startDefaultRegistry(fixture);
    const releases = { '1.0.0': {}, '1.1.0': { deprecated: 'broken' }, '2.0.0': {} };
    for (const [version, metadata] of Object.entries(releases))
      await publish({ name: 'notes', version }, createNotesPlugin(version), metadata);
    const time = { '1.0.0': '2020-01-01', '1.1.0': '2020-01-02', '2.0.0': new Date().toISOString() };
    responses.set('/notes', JSON.stringify({ ...JSON.parse(responses.get('/notes')), time }));
    expect((await host.previewInstall('npm:notes@^1')).manifest.version).toBe('1.0.0');
    vi.stubEnv('npm_config_min_release_age', '7');
    expect((await host.previewInstall('npm:notes')).manifest.version).toBe('1.0.0');
  });
});
