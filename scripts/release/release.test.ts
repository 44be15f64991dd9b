import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createSync } from 'tar';
import { expect, it, onTestFinished, vi } from 'vitest';
import { CHECKOUT, createExternalDirectory } from '../published/test/outside.js';
import { startLoopbackRegistry } from '../published/test/registry.js';

vi.setConfig({ testTimeout: 300_000 });

const { packageManager } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
const getToolCommand = (script) => `node "${join(CHECKOUT, 'node_modules', script)}"`;
const createChangeset = (name) => ({ [`repo/.changeset/${name}.md`]: "---\n'@dev3d/core': minor\n---\n\nA change.\n" });

/** A committed workspace of two small packages, in which `app` needs `core`, and a registry to publish them to. */
async function createWorkspace() {
  const outside = createExternalDirectory();
  const registry = await startLoopbackRegistry(outside.path('registry'));
  onTestFinished(() => (registry.close(), outside.remove()));
  const manifest = { version: '0.1.0', type: 'module', files: ['dist'] };
  outside.write({
    'repo/package.json': { private: true, scripts: { build: 'node build.cjs' } },
    'repo/build.cjs': `for (const name of ['core', 'app']) require('fs').cpSync('packages/' + name + '/src', 'packages/' + name + '/dist', { recursive: true });`,
    'repo/pnpm-workspace.yaml': 'packages: [packages/*]',
    'repo/.gitignore': 'node_modules\ndist',
    'repo/.npmrc': registry.npmrc,
    'repo/.changeset/config.json': { fixed: [['@dev3d/*']], changelog: false },
    'repo/packages/core/package.json': { name: '@dev3d/core', ...manifest },
    'repo/packages/core/src/index.js': `export const API_VERSION = '1';`,
    'repo/packages/app/package.json': {
      name: '@dev3d/app',
      ...manifest,
      dependencies: { '@dev3d/core': 'workspace:*' },
      peerDependencies: { '@dev3d/core': 'workspace:^' },
    },
    'repo/packages/app/src/index.js': 'export {};',
  });
  await outside.run('repo', `npx -y ${packageManager} install`);
  await outside.commit('repo');
  const script = `${getToolCommand('tsx/dist/cli.mjs')} "${join(import.meta.dirname, 'release.ts')}" --registry ${registry.url}`;
  return {
    ...outside,
    registry,
    release: (flags = '') => outside.run('repo', `${script} ${flags}`, { reject: false }),
    changesets: (args) => outside.run('repo', `${getToolCommand('@changesets/cli/bin.js')} ${args}`),
  };
}

it('publishes only on request, once for a version, and a prerelease as next', async () => {
  const { release, registry, run, write, commit, changesets, path } = await createWorkspace();
  const dryRun = await release();
  expect(dryRun.exitCode).toBe(0);
  expect(dryRun.stdout).toContain('@dev3d/core@0.1.0 -> latest\n@dev3d/app@0.1.0 -> latest');
  expect(await registry.distTags('@dev3d/core')).toBeUndefined();
  expect((await run('repo', 'git tag')).stdout).toBe('');

  expect(await release('--publish')).toMatchObject({ exitCode: 0 });
  const again = await release('--publish');
  expect(again.stderr).toContain('@dev3d/app@0.1.0 is already published');
  expect(again.stderr).toContain('The git tag v0.1.0 exists');

  write(createChangeset('change'));
  await changesets('pre enter next');
  await changesets('version');
  expect(readFileSync(path('repo/packages/app/package.json'), 'utf8')).toContain('workspace:^');
  await commit('repo');
  expect(await release('--publish')).toMatchObject({ exitCode: 0 });
  expect(await registry.distTags('@dev3d/app')).toEqual({ latest: '0.1.0', next: '0.2.0-next.0' });
});

it('lists every problem, and publishes nothing', async () => {
  const { release, registry, write, path } = await createWorkspace();
  const token = `npm_${'aB3dE6'.repeat(6)}`;
  write({ 'package/key.txt': token });
  createSync({ file: path('repo/packages/app/src/inner.tgz'), cwd: path(), gzip: true }, ['package']);
  write({
    ...createChangeset('waiting'),
    'repo/packages/core/src/index.js': `export const API_VERSION = '2';`,
    'repo/packages/app/src/index.js': `// ${token}\n// ${path('repo/packages/app')}`,
  });
  const { exitCode, stderr } = await release('--publish');
  expect(exitCode).toBe(1);
  expect(stderr).toContain('The working tree is not clean');
  expect(stderr).toContain('not applied: waiting.md');
  expect(stderr).toContain('Version 0.1.0 must implement apiVersion 1, and API_VERSION is 2');
  expect(stderr).toContain('@dev3d/app: dist/index.js:1 contains what looks like an npm token');
  expect(stderr).toContain('@dev3d/app: dist/index.js:2 contains a local path');
  expect(stderr).toContain('@dev3d/app: dist/inner.tgz/key.txt:1 contains what looks like an npm token');
  expect(stderr).not.toContain(token);
  expect(await registry.distTags('@dev3d/core')).toBeUndefined();
});

it('finishes an interrupted release, unless the code has changed since', async () => {
  const { release, registry, run, write, commit, path } = await createWorkspace();
  await release('--publish');
  rmSync(path('registry/storage/@dev3d/app'), { recursive: true });
  await run('repo', 'git tag --delete v0.1.0');

  write({ 'repo/packages/core/src/extra.js': 'export {};' });
  await commit('repo');
  expect((await release('--publish')).stderr).toContain('@dev3d/core@0.1.0 is already published');

  await run('repo', 'git reset --hard HEAD~');
  expect(await release('--publish')).toMatchObject({ exitCode: 0 });
  expect(await registry.distTags('@dev3d/app')).toEqual({ latest: '0.1.0' });
});

it('fails if the registry is unreachable', async () => {
  const { release, registry } = await createWorkspace();
  registry.close();
  expect(await release()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Cannot tell whether') });
});
