import { execFileSync } from 'node:child_process';
import { createHash, generateKeyPairSync } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { shouldTestWith } from '../../host/test/prerequisites.js';
import {
  generateKeys,
  inspectBundle,
  pack,
  publicKeyOf,
  readBundle,
  signBundle,
  unpack,
  validateBundle,
  verifyBundle,
} from '../src/index.js';
import { buildEntry } from '../src/internal/index.js';
import { writeBundle } from '../src/write-bundle.js';
import { createTempDirectory, createSymlinkEntry, createManifest } from './temp-directories.js';

const createPlugin = (files = {}, fields = {}) =>
  createTempDirectory({ 'plugin.json': createManifest(fields), ...files });
const createEntryFields = (entry) => ({ entry, permissions: ['tools'] });
const getPackError = (...args) =>
  pack(...args).then(
    () => expect.unreachable('It was packed.'),
    (error) => error,
  );

/** What `activate` returns once the bundle is unpacked: imported by plain Node, and built as our host does. */
async function unpackAndActivate(bytes) {
  const directory = join(createTempDirectory(), 'else where#');
  await unpack(bytes, directory);
  const { entry } = JSON.parse(readFileSync(join(directory, 'plugin.json'), 'utf8'));
  const { file } = await buildEntry({ directory, entry, outDir: createTempDirectory() });
  const run = (load, target) => {
    const script = `${load}.then((plugin) => plugin.activate()).then((result) => console.log(JSON.stringify(result)))`;
    return JSON.parse(execFileSync(process.execPath, ['-e', script, target], { encoding: 'utf8' }));
  };
  const imported = run('import(process.argv[1])', pathToFileURL(join(directory, entry)).href);
  expect(run('require(process.argv[1])()', file)).toEqual(imported);
  return imported;
}

describe('pack', () => {
  it('validates first', async () => {
    expect((await getPackError(createPlugin({}, { version: 'one' }))).diagnostics).toMatchObject([
      { field: 'version' },
    ]);
  });

  it('excludes ignored files and files that are never packed', async () => {
    const excluded = [
      '.git/HEAD',
      'node_modules/a/a.js',
      '.npmrc',
      '._a',
      'a.log',
      '.env',
      'docs/draft.md',
      'tmp/a',
      'out.tgz',
      'acme.notes-0.9.0.tar.gz',
    ];
    const included = ['.env.example', 'dist/a.txt', 'docs/keep.log', 'draft.md'];
    const directory = createPlugin({
      ...Object.fromEntries([...excluded, ...included].map((name) => [name, ''])),
      '.gitignore': '\uFEFF*.log\r\ndist/\r\n.env\r\n*.json\r\n',
      '.npmignore': 'tmp',
      '.dev3dignore': '!dist/',
      'docs/.gitignore': '/draft.md\n!keep.log',
    });
    const { files, fileName, bytes, sha256 } = await pack(directory, { exclude: [join(directory, 'out.tgz')] });
    expect(files).toEqual([...included, 'plugin.json']);
    expect(fileName).toBe('acme.notes-1.0.0.tar.gz');
    expect(sha256).toBe(createHash('sha256').update(bytes).digest('hex'));
  });

  const token = 'a1B2c3D4e5F6'.repeat(4);
  it.each([
    ['.env', 'A=1', 'is an environment file'],
    ['config/.env.production', 'A=1', 'is an environment file'],
    ['key.txt', generateKeys().privateKey, 'key.txt:1:1: key.txt contains what looks like a private key'],
    ['account.json', { private_key: generateKeys().privateKey }, 'a private key'],
    ['a.js', `\n// é ghp_${token}`, 'a.js:2:6: a.js contains what looks like a GitHub token'],
    ['aws', `AKIA${'B2C3'.repeat(4)}`, 'an AWS access key'],
    ['github', `github_pat_${token}${token}`, 'a GitHub token'],
    ['gitlab', `glpat-${token}`, 'a GitLab token'],
    ['slack', `xoxb-${'12'.repeat(5)}-${token}`, 'a Slack token'],
    ['stripe', `sk_live_${token}`, 'a Stripe key'],
    ['google', `AIza${token}`, 'a Google API key'],
    ['hub', `hf_${'aB'.repeat(17)}`, 'a Hugging Face token'],
    ['a.md', `sk-ant-${token}`, "a model provider's API key"],
  ])('rejects the secret in %s, and does not print it', async (name, content, message) => {
    const directory = createPlugin({ [name]: content });
    const error = await getPackError(directory);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain(token.slice(0, 12));
    expect((await pack(directory, { allowSecrets: [name] })).files).toContain(name);
  });

  it('accepts placeholders and text that only resembles secrets', async () => {
    const text = `ghp_${'x'.repeat(36)}, risk-${token}, if (pem.startsWith('-----BEGIN ${'PRIVATE'} KEY-----')) parse(pem);`;
    expect((await pack(createPlugin({ 'README.md': text }))).files).toContain('README.md');
  });

  it('scans ignored files that the code imports', async () => {
    const files = { '.gitignore': 'local.json', 'index.js': `export { default } from './local.json';` };
    const { warnings } = await pack(createPlugin({ ...files, 'local.json': { a: 1 } }, createEntryFields('index.js')));
    expect(warnings).toMatchObject([{ code: 'pack-ignored-source' }]);
    const error = await getPackError(
      createPlugin({ ...files, 'local.json': { a: `npm_${token}` } }, createEntryFields('index.js')),
    );
    expect(error.message).toContain('local.json contains what looks like an npm token');
  });

  it('follows a symlink within the directory and rejects other symlinks', async () => {
    const { bytes } = await pack(createPlugin({ 'docs/a.md': 'text', 'README.md': createSymlinkEntry('docs/a.md') }));
    expect((await readBundle(bytes)).files[0]).toMatchObject({ path: 'README.md', data: Buffer.from('text') });
    expect((await getPackError(createPlugin({ out: createSymlinkEntry(createTempDirectory()) }))).message).toContain(
      'points outside the directory',
    );
    expect((await getPackError(createPlugin({ 'a/up': createSymlinkEntry('..') }))).message).toContain(
      'a directory that contains it',
    );
  });

  it('rejects what could not be unpacked', async () => {
    const directory = createPlugin({ a: '', b: '' });
    for (const name of ['a', 'b']) truncateSync(join(directory, name), 17 * 2 ** 20);
    expect((await getPackError(directory)).message).toBe('the bundle expands past the 32 MB limit.');
  });

  it('produces the same tar stream regardless of mtimes, order and permissions', async () => {
    const [one, two] = [createPlugin({ B: '1', a: '2' }), createPlugin({ a: '2', B: '1' })];
    utimesSync(join(two, 'a'), 5, 5);
    chmodSync(join(two, 'B'), 0o600);
    const { bytes } = await pack(one);
    expect((await pack(two)).bytes).toEqual(bytes);
    expect(createHash('sha256').update(gunzipSync(bytes)).digest('hex')).toMatchInlineSnapshot(
      `"3f8e13f2a6cd394f0faba53f7527b5fd284869e951b44628f532a1fd2fb273ad"`,
    );
  });

  it('writes long names and the executable bit so that tar reads them', async ({ skip }) => {
    if (process.platform === 'win32' || !shouldTestWith('tar')) skip('A Unix tar is needed.');
    const names = [`${'folder/'.repeat(18)}split.sh`, `${'n'.repeat(150)}.txt`];
    const directory = createPlugin(Object.fromEntries(names.map((name) => [name, name])));
    chmodSync(join(directory, names[0]), 0o700);
    const cwd = createTempDirectory();
    execFileSync('tar', ['xzf', '-'], { cwd, input: (await pack(directory)).bytes });
    expect(names.map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(names);
    expect(names.map((name) => statSync(join(cwd, name)).mode & 0o100)).toEqual([0o100, 0]);
  });
});

describe('packed code', () => {
  /** A TypeScript plugin, with its packages in `store` and linked from where they are needed. */
  function createPluginWithPackages(store) {
    const root = createTempDirectory({
      'p/plugin.json': createManifest(createEntryFields('src/index.ts')),
      'p/package.json': { type: 'module', dependencies: { reader: '1', plain: '1', unused: '1' } },
      'p/src/index.ts': `import { readFileSync } from 'node:fs'; import { API_VERSION } from '@dev3d/core';
        import reader from 'reader'; import plain from 'plain';
        const read = (url: string | URL) => readFileSync(new URL(url), 'utf8'); await null;
        export const activate = () => [API_VERSION, plain, ...reader('en'),
          read(new URL('../assets/a.txt', import.meta.url)), read(import.meta.resolve('data/d.txt'))];`,
      'p/assets/a.txt': 'own resource',
      ...Object.fromEntries(
        ['reader', 'plain', 'data'].map((name) => [
          `p/node_modules/${name}`,
          createSymlinkEntry(`../../${store}/${name}`),
        ]),
      ),
      [`${store}/reader/package.json`]: { name: 'reader', version: '1.0.0', license: 'MIT' },
      [`${store}/reader/LICENSE`]: 'The licence of reader.',
      [`${store}/reader/index.js`]: `module.exports = (lang) =>
        [require('fs').readFileSync(__dirname + '/r.txt', 'utf8'), require('./lang/' + lang + '.js'), require('plain')];`,
      [`${store}/reader/r.txt`]: 'their resource',
      [`${store}/reader/.env`]: 'A=1',
      [`${store}/reader/lang/en.js`]: 'module.exports = "hello";',
      [`${store}/reader/node_modules/plain/package.json`]: { name: 'plain', version: '2.0.0' },
      [`${store}/reader/node_modules/plain/index.js`]: 'module.exports = "plain 2";',
      [`${store}/plain/package.json`]: { name: 'plain', version: '1.0.0' },
      [`${store}/plain/index.js`]: 'module.exports = "plain 1"; try { require("plain-native"); } catch {}',
      [`${store}/data/package.json`]: { name: 'data', version: '1.0.0' },
      [`${store}/data/d.txt`]: 'located',
    });
    return { top: root, directory: join(root, 'p') };
  }

  it('runs with nothing installed, and finds its resources', async () => {
    const { top: root, directory } = createPluginWithPackages('node_modules/.pnpm/all/node_modules');
    const { bytes, files, warnings } = await pack(directory);
    rmSync(root, { recursive: true });
    expect(await unpackAndActivate(bytes)).toEqual([
      '1',
      'plain 1',
      'their resource',
      'hello',
      'plain 2',
      'own resource',
      'located',
    ]);
    expect(files.filter((path) => /plain.*js$|\.env/.test(path))).toEqual(['node_modules/plain/index.js']);
    expect(warnings.map(({ code }) => code)).toEqual(['pack-unreached', 'pack-left-out']);
    const licences = (await readBundle(bytes)).files.find(({ path }) => path === 'plugin.deps/LICENSES.txt');
    expect(licences.data.toString()).toContain('== reader 1.0.0 (MIT) ==\n\nThe licence of reader.');
  });

  it('is identical for any package location and after repacking', async () => {
    const { sha256, bytes } = await pack(createPluginWithPackages('node_modules/.pnpm/all/node_modules').directory);
    expect((await pack(createPluginWithPackages('ünï/workspace').directory)).sha256).toBe(sha256);
    const unpacked = createTempDirectory();
    await unpack(bytes, unpacked);
    expect((await pack(unpacked)).sha256).toBe(sha256);
  });

  it('is an ES module even if the entry was CommonJS in an ignored directory', async () => {
    const files = { '.gitignore': 'dist', 'dist/index.cjs': 'exports.activate = () => require("path").posix.sep;' };
    expect(await unpackAndActivate((await pack(createPlugin(files, createEntryFields('dist/index.cjs')))).bytes)).toBe(
      '/',
    );
  });

  it('is unchanged if it is a single ES module', async () => {
    const { files, bytes } = await pack(
      createPlugin({ 'index.mjs': 'export const activate = () => 1;' }, createEntryFields('index.mjs')),
    );
    expect(files).toEqual(['index.mjs', 'plugin.json']);
    expect(await unpackAndActivate(bytes)).toBe(1);
  });

  it('must build', async () => {
    const error = await getPackError(createPlugin({ 'index.ts': `import 'absent';` }, createEntryFields('index.ts')));
    expect(error).toMatchObject({ name: 'BundleError', diagnostics: [{ code: 'build-missing', line: 1 }] });
  });
});

describe('a signature', () => {
  const { privateKey, publicKey } = generateKeys();
  const verifyOptions = { trustedKeys: [`\uFEFF${publicKey}\r\n`] };

  it('distinguishes unsigned bundles, unknown signers and trusted signers', async () => {
    const directory = createPlugin();
    const [plain, signed] = [await pack(directory), await pack(directory, { privateKey })];
    expect(await verifyBundle(plain.bytes, verifyOptions)).toMatchObject({ status: 'unsigned' });
    expect(await verifyBundle(signed.bytes)).toMatchObject({ status: 'unknown-signer', signer: publicKey });
    expect(await verifyBundle(signed.bytes, verifyOptions)).toMatchObject({ status: 'trusted', signer: publicKey });
    expect((await signBundle(plain.bytes, `\uFEFF${privateKey.replaceAll('\n', '\r\n')}`)).sha256).toBe(signed.sha256);
    expect(await inspectBundle(signed.bytes, verifyOptions)).toMatchObject({
      ok: true,
      sha256: signed.sha256,
      manifest: { id: 'acme.notes' },
      files: [{ path: 'plugin.json' }, { path: 'plugin.sig' }],
      signature: { status: 'trusted' },
    });
  });

  it.each([
    ["claims another's key", (text) => text.replace(/ed25519:[^"]+/, publicKey)],
    ['is of a later version', (text) => text.replace('"version": 1', '"version": 2')],
    ['is not JSON', () => 'null'],
  ])('that %s is invalid, and rejects the bundle', async (_, change) => {
    const [file, signature] = (await readBundle((await pack(createPlugin(), generateKeys())).bytes)).files;
    const { bytes } = await writeBundle([file, { ...signature, data: Buffer.from(change(signature.data.toString())) }]);
    const report = await validateBundle(bytes, verifyOptions);
    expect(report).toMatchObject({
      ok: false,
      signature: { status: 'invalid' },
      diagnostics: [{ code: 'bundle-signature' }],
    });
    expect(report.signature.signer).toBeUndefined();
  });

  it('needs an Ed25519 private key', async () => {
    const other = generateKeyPairSync('x25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
    const encryptedKey = generateKeyPairSync('ed25519').privateKey.export({
      type: 'pkcs8',
      format: 'pem',
      cipher: 'aes-128-cbc',
      passphrase: 'p',
    });
    for (const key of [publicKey, other, encryptedKey]) {
      await expect(pack(createPlugin(), { privateKey: key })).rejects.toThrow('not an Ed25519 private key');
    }
    expect(publicKeyOf(privateKey)).toBe(publicKey);
  });
});
