import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { readArchive, writeArchive } from '@dev3d/bundle';
import { expect, it } from 'vitest';
import { BINARY, createEchoPlugin, createCliFixture, createManifest } from './fixture.js';

const PLUGIN_DIRECTORY = '../plugins/acme.a';
const BUNDLE = 'acme.a-1.0.0.tar.gz';
const matchStdout = (status, text) => ({ status, stdout: expect.stringContaining(text) });
const matchFailure = (text) => ({ status: 1, stderr: expect.stringContaining(text) });

it('packs, signs and verifies, and distinguishes the four signature statuses', async () => {
  const { run, json, path } = createCliFixture(createEchoPlugin('acme.a'));
  expect(await run('pack', PLUGIN_DIRECTORY, '--sign')).toMatchObject(matchFailure('dev3d keygen'));
  await run('pack', PLUGIN_DIRECTORY);
  expect(await run('verify', BUNDLE)).toMatchObject(matchStdout(1, 'unsigned'));

  const defaultKey = await json('keygen');
  expect(await json('pack', '--sign', PLUGIN_DIRECTORY)).toMatchObject({
    file: path(`work/${BUNDLE}`),
    signer: defaultKey.publicKey,
  });
  expect(await run('verify', BUNDLE)).toMatchObject(matchStdout(0, 'trusted'));

  const otherKey = await json('keygen', '--out', 'keys/other.pem');
  await run('pack', PLUGIN_DIRECTORY, '--sign', 'keys/other.pem');
  expect(await json('verify', BUNDLE)).toMatchObject({
    ok: false,
    status: 'unknown-signer',
    signer: otherKey.publicKey,
  });
  for (const key of [otherKey.publicKey, 'keys/other.pub']) {
    expect(await run('verify', BUNDLE, '--key', key)).toMatchObject(matchStdout(0, 'trusted'));
  }

  const files = await readArchive(readFileSync(path(`work/${BUNDLE}`)));
  const added = { path: 'added.txt', data: Buffer.of(1), executable: false };
  writeFileSync(path(`work/${BUNDLE}`), (await writeArchive([...files, added])).bytes);
  expect(await run('verify', BUNDLE, '--key', otherKey.publicKey)).toMatchObject(matchStdout(1, 'invalid'));
  expect(await run('validate', BUNDLE)).toMatchObject(matchStdout(1, 'bundle-signature'));
  expect(await run('inspect', BUNDLE)).toMatchObject(matchStdout(1, 'added.txt'));
});

it('keeps a key private, never replaces it, and signs with one from the environment', async () => {
  const { run, json, startProgram } = createCliFixture(createEchoPlugin('acme.a'));
  const { privateKeyFile, publicKey } = await json('keygen', '--out', 'key.pem');
  const key = readFileSync(privateKeyFile, 'utf8');
  if (process.platform !== 'win32') expect(statSync(privateKeyFile).mode & 0o777).toBe(0o600);
  expect(await run('keygen', '--out', 'key.pem')).toMatchObject(matchFailure('already exists'));
  expect(await run('pack', PLUGIN_DIRECTORY, '--out', 'key.pem')).toMatchObject(matchFailure('not replaced'));
  expect(readFileSync(privateKeyFile, 'utf8')).toBe(key);

  const args = [BINARY, 'pack', PLUGIN_DIRECTORY, '--sign'];
  expect(await startProgram(process.execPath, args, { DEV3D_SIGNING_KEY: key }).ended).toMatchObject(
    matchStdout(0, publicKey),
  );
});

it('produces an identical bundle when the previous one is in the plugin directory', async () => {
  const { json } = createCliFixture(createEchoPlugin('acme.a'));
  for (const out of [`${PLUGIN_DIRECTORY}/`, `${PLUGIN_DIRECTORY}/out/a.tgz`]) {
    const first = await json('pack', PLUGIN_DIRECTORY, '--out', out);
    expect(first.files).toEqual(['index.mjs', 'plugin.json']);
    expect(await json('pack', PLUGIN_DIRECTORY, '--out', out)).toEqual(first);
  }
});

it('rejects a secret with its location and a fix, unless it is allowed', async () => {
  const { run, json } = createCliFixture({ ...createEchoPlugin('acme.a'), 'plugins/acme.a/.env': 'A=1' });
  expect((await json('pack', PLUGIN_DIRECTORY)).error).toEqual({
    code: 'pack-secret',
    message: expect.stringMatching(/\.env: .*\.dev3dignore/),
  });
  expect(await run('pack', PLUGIN_DIRECTORY, '--allow-secret', `${PLUGIN_DIRECTORY}/.env`)).toMatchObject({
    status: 0,
  });
});

it('shows the files, contributions and requested access of a bundle', async () => {
  const access = { network: ['api.example.com'], spawn: true };
  const { run } = createCliFixture(createEchoPlugin('acme.a', { access, description: 'Red \u001b[31m' }));
  await run('pack', PLUGIN_DIRECTORY);
  const { stdout } = await run('inspect', BUNDLE);
  expect(stdout).toMatch(/tools +run\n[^]*network +connect to api\.example\.com\n +spawn[^]*index\.mjs[^]*unsigned/);
  expect(stdout).not.toContain('\u001b');
});

it('validates bundles, and prints no code frame from a local file for an error in a bundle', async () => {
  const { run, path } = createCliFixture({
    'work/plugin.json': createManifest('acme.here'),
    'work/text.tgz': 'no gzip',
  });
  const data = Buffer.from(JSON.stringify(createManifest('Not An Id'), null, 2));
  writeFileSync(path('work/a,b.tgz'), (await writeArchive([{ path: 'plugin.json', data, executable: false }])).bytes);
  const { status, stdout } = await run('validate', 'a,b.tgz', 'text.tgz', 'gone.tgz', '--annotations');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^::error file=a%2Cb\.tgz\/plugin\.json,line=2,col=9,title=[^]*not valid gzip[^]*no file at/);
  expect(stdout).not.toContain('acme.here');
  for (const command of ['inspect', 'verify'])
    expect(await run(command, 'text.tgz')).toMatchObject(matchFailure('gzip'));
});
