import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pack } from '../src/index.js';
import { createTempDirectory, createSymlinkEntry, createManifest } from './temp-directories.js';

const createPlugin = (files, fields) => createTempDirectory({ 'plugin.json': createManifest(fields), ...files });
const STORE_DOCUMENT = JSON.stringify({ version: 1, value: { token: { value: 'plain' } } }, null, 2);
const createHomeFiles = (prefix) => ({
  [`${prefix}cache/index/${'a'.repeat(32)}.json`]: '{}',
  [`${prefix}data/acme.notes/notes.json`]: '{}',
  [`${prefix}store/secrets/acme.notes.json`]: STORE_DOCUMENT,
});

describe('packing credential files', () => {
  it.each([
    '.dev.vars',
    '.dev.vars.production',
    '.env-local',
    'secrets.json',
    'config/secrets.prod.yaml',
    'credentials.json',
    'client_secret_1.json',
    '.aws/credentials',
    '.docker/config.json',
    '.kube/config',
    '_netrc',
    'terraform.tfstate',
    'backup/store/secrets/acme.notes.json',
    'backup/store/store.db',
    'backup/store/store.db-wal',
  ])('rejects %s unless it is allowed', async (path) => {
    const directory = createPlugin({ [path]: STORE_DOCUMENT });
    await expect(pack(directory)).rejects.toMatchObject({ diagnostics: [{ code: 'pack-secret' }] });
    expect((await pack(directory, { allowSecrets: [path] })).files).toContain(path);
  });

  it('packs templates, code and directories with similar names', async () => {
    const paths = ['.dev.vars.example', 'secrets.example.json', 'secrets.ts', 'store/state/a.json', 'cache', 'data/a'];
    const directory = createPlugin(Object.fromEntries(paths.map((path) => [path, '{}'])));
    expect((await pack(directory)).files).toEqual(expect.arrayContaining(paths));
  });

  it('excludes a home below the plugin, and rejects the files of a home at its root', async () => {
    expect((await pack(createPlugin(createHomeFiles('tmp/home/')))).files).toEqual(['plugin.json']);
    await expect(pack(createPlugin(createHomeFiles('')))).rejects.toThrow(/notes\.json belongs to a dev3d home/);
  });

  it.each(['.npmrc', '.env', 'home/data/acme.notes/notes.json'])(
    'rejects a link to %s, or its import',
    async (path) => {
      const files = { ...createHomeFiles('home/'), '.gitignore': '.env', [path]: '//a/:_authToken=plain' };
      const rejection = { diagnostics: [{ code: 'pack-secret' }] };
      await expect(pack(createPlugin({ ...files, 'a.txt': createSymlinkEntry(path) }))).rejects.toMatchObject(
        rejection,
      );
      const source = `export { default } from './${path}' with { type: 'text' };`;
      const importing = createPlugin({ ...files, 'index.js': source }, { entry: 'index.js', permissions: ['tools'] });
      await expect(pack(importing)).rejects.toMatchObject(rejection);
    },
  );
});

describe('a .gitignore above the plugin', () => {
  const ALL_FILES = ['dist/a.log', 'dist/a.txt', 'local.json', 'notes.txt', 'plugin.json'];
  async function listPackedFiles(files, options) {
    const pluginFiles = ALL_FILES.map((path) => [
      `plugins/notes/${path}`,
      path === 'plugin.json' ? createManifest() : 'x',
    ]);
    const root = createTempDirectory({ ...Object.fromEntries(pluginFiles), ...files });
    return (await pack(join(root, 'plugins/notes'), options)).files;
  }
  const REPOSITORY = {
    '.git/HEAD': 'x',
    '.gitignore': 'dist\n*.log\n/notes.txt',
    'plugins/.gitignore': '/notes/local.json',
  };

  it('applies as it does in git', async () => {
    expect(await listPackedFiles(REPOSITORY)).toEqual(['notes.txt', 'plugin.json']);
  });

  it('is overridden by .dev3dignore for a directory, and still applies inside it', async () => {
    const files = { ...REPOSITORY, 'plugins/notes/.dev3dignore': '!dist/' };
    expect(await listPackedFiles(files)).toEqual(['dist/a.txt', 'notes.txt', 'plugin.json']);
  });

  it.each([
    ["outside the plugin's repository", { ...REPOSITORY, 'plugins/notes/.git/HEAD': 'x' }, {}],
    ['where it ignores the whole plugin', { ...REPOSITORY, '.gitignore': '*' }, {}],
    ['to an untrusted directory', REPOSITORY, { ownPackagesOnly: true }],
  ])('does not apply %s', async (_, files, options) => {
    expect(await listPackedFiles(files, options)).toEqual(ALL_FILES);
  });
});
