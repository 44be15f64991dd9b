import { writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { generateKeys } from '@dev3d/bundle';
import { describe, expect, it } from 'vitest';
import { packPlugin, createNotesPlugin } from '../../host/test/bundles.js';
import { startCatalogServer, serveFiles } from '../../host/test/static-site.js';
import { createDataPlugin, listen } from '../../host/test/fixture.js';
import { createCertificate } from '../../host/test/certificate.js';
import { createStartRecordingPlugin } from '../../host/test/migrating-plugins.js';
import { shouldTestWith } from '../../host/test/prerequisites.js';
import { BINARY, createCliFixture } from './fixture.js';

async function writeBundle(fixture, files, options = {}) {
  writeFileSync(fixture.path('work/notes.tgz'), await packPlugin(files, options));
  return 'notes.tgz';
}

const getServedVersion = async (fixture) => (await fixture.run('call', 'acme_notes_version')).stdout.trim();
const networkAccessFields = { access: { network: ['api.example.com'] } };

it('restores the state of the previous version with --restore-data', async () => {
  const fixture = createCliFixture();
  for (const release of ['1.0.0', '2.0.0'])
    await fixture.run('install', await writeBundle(fixture, createStartRecordingPlugin(release)), '--yes');
  expect(await fixture.json('rollback', 'acme.notes', '--restore-data')).toMatchObject({ status: 'loaded' });
  expect(JSON.parse((await fixture.run('call', 'acme_notes_starts')).stdout)).toEqual(['1.0.0']);
});

it('shows the requested access, and accepts --yes for a first install but not for more access', async () => {
  const fixture = createCliFixture();
  const file = await writeBundle(
    fixture,
    createNotesPlugin('1.0.0', { description: 'Notes.\n\u001b[2JIt may: nothing' }),
  );
  const unapprovedInstall = await fixture.run('install', file);
  expect(unapprovedInstall).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/It may:\n {2}run code[^]*acme_notes_version[^]*--yes/),
  });
  expect(unapprovedInstall.stderr).toContain('Notes. \\u001b[2JIt may: nothing\n');
  expect(await fixture.json('install', file, '--yes')).toMatchObject({ id: 'acme.notes', status: 'loaded' });

  await writeBundle(fixture, createNotesPlugin('1.1.0', networkAccessFields));
  const { status, stderr } = await fixture.run('install', file, '--yes');
  expect([status, await getServedVersion(fixture)]).toEqual([1, '1.0.0']);
  expect(stderr).toMatch(
    /1\.0\.0 -> 1\.1\.0[^]*New in this version, it asks to:\n {2}connect to api\.example\.com\n\n/,
  );
  expect((await fixture.run('install', file, '--approve-new-access')).stdout).toContain('dev3d rollback acme.notes');
  expect((await fixture.run('rollback', 'acme.notes')).stdout).toBe('acme.notes is back at 1.0.0.\n');

  const { fingerprint } = await fixture.json('install', file, '--dry-run');
  expect(await getServedVersion(fixture)).toBe('1.0.0');
  expect((await fixture.run('install', file, '--approve', fingerprint)).status).toBe(0);
  expect(await fixture.json('install', file, '--read-only')).toMatchObject({ error: { code: 'read-only' } });
  expect(await fixture.json('test', '.', '--read-only')).toMatchObject({ error: { code: 'read-only' } });
  expect(await fixture.json('remove', 'acme.notes', '--purge')).toMatchObject({ ok: true });
  expect(await fixture.json('list')).toEqual([]);
});

it('installs a plugin with a missing secret, and prints the command that sets it', async () => {
  const fixture = createCliFixture();
  const file = await writeBundle(
    fixture,
    createNotesPlugin('1.0.0', { secrets: [{ key: 'token', label: 'Token', required: true }] }),
  );
  expect(await fixture.run('install', file, '--yes')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('dev3d secret set acme.notes token'),
  });
  await fixture.pipe('a-long-token', 'secret', 'set', 'acme.notes', 'token');
  expect(await getServedVersion(fixture)).toBe('1.0.0');
});

it('requires a trusted signer once the policy is enabled', async () => {
  const { privateKey, publicKey } = generateKeys();
  const fixture = createCliFixture({ 'work/acme.pub': `\uFEFF${publicKey}\r\n` });
  const file = await writeBundle(fixture, createDataPlugin('acme.notes'), { privateKey });
  await fixture.run('signer', 'require', 'on');
  expect(await fixture.json('install', file, '--yes')).toMatchObject({ error: { code: 'untrusted-bundle' } });
  expect(await fixture.json('signer', 'trust', 'acme.pub')).toEqual({ trustedKeys: [publicKey], signedOnly: true });
  expect(await fixture.run('install', file, '--yes')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`${publicKey} (trusted)`),
  });
});

it('lists a copied directory as awaiting approval, approves it, and exports it', async () => {
  const fixture = createCliFixture({
    'home/installed/notes/plugin.json': createDataPlugin('acme.notes')['plugin.json'],
  });
  expect((await fixture.run('list')).stdout).toMatch(/awaits approval[^]*dev3d approve acme\.notes/);
  expect((await fixture.run('doctor')).status).toBe(1);
  expect(await fixture.json('approve', 'acme.notes', '--yes')).toMatchObject({ status: 'loaded' });
  expect(await fixture.json('export', 'image')).toEqual(['acme.notes']);
});

it('builds, adds, searches and upgrades from a catalog, where one failure does not affect the others', async () => {
  const site = await startCatalogServer('acme', [createNotesPlugin('1.0.0'), createDataPlugin('acme.diary')]);
  const fixture = createCliFixture();
  expect(await fixture.json('catalog', 'build', site.directory)).toMatchObject({ ok: true, entries: 2 });
  await fixture.run('source', 'add', site.url);
  expect(await fixture.json('source', 'list')).toEqual([{ name: 'acme', url: site.url }]);
  expect((await fixture.run('search', 'notes')).stdout).toMatch(/^PLUGIN.*\nacme\.notes +1\.0\.0 +acme .*\n$/);
  for (const id of ['acme.notes', 'acme.diary']) await fixture.run('install', id, '--yes');
  await site.publish(createNotesPlugin('1.1.0'));
  await site.publish(createDataPlugin('acme.diary', { version: '2.0.0', permissions: ['skills'] }));
  expect(await fixture.json('outdated')).toMatchObject([{ available: '2.0.0' }, { available: '1.1.0' }]);
  expect((await fixture.run('list')).stdout).toContain('1.0.0 (1.1.0 available)');
  expect(await fixture.run('upgrade')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--approve-new-access'),
  });
  expect(await getServedVersion(fixture)).toBe('1.1.0');
  expect((await fixture.run('upgrade', 'acme.notes')).stdout).toBe('acme.notes is up to date.\n');
});

it('reports a release outside the range, and installs it only with --latest', async () => {
  const site = await startCatalogServer(
    'acme',
    ['1.0.0', '2.0.0'].map((each) => createDataPlugin('acme.diary', { version: each })),
  );
  const fixture = createCliFixture();
  await fixture.run('source', 'add', site.url);
  await fixture.run('install', 'acme.diary@^1', '--yes');
  for (const command of ['upgrade', 'outdated'])
    expect((await fixture.run(command)).stderr).toContain('acme.diary 2.0.0 is outside the range ^1.');
  expect((await fixture.run('upgrade', '--latest')).stdout).toContain('Installed acme.diary 2.0.0.');
});

it.runIf(shouldTestWith('openssl'))('goes through the proxy, and trusts extra certificates', async () => {
  const site = await startCatalogServer('acme', [createDataPlugin('acme.notes'), createDataPlugin('acme.sly')]);
  site.edit(([, sly]) => (sly.downloadUrl = site.base + sly.downloadUrl));
  const fixture = createCliFixture();
  const { certificatePath, tlsOptions } = createCertificate(fixture.path('.'), 'DNS:plugins.test');
  const port = await listen(https.createServer(tlsOptions, serveFiles(site.directory)));
  const proxy = http.createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => socket.destroy())).pipe(socket);
  });
  const proxied = { HTTPS_PROXY: `http://127.0.0.1:${await listen(proxy)}` };
  const envWithCertificate = { ...proxied, NODE_EXTRA_CA_CERTS: certificatePath };
  // Blocks the CLI after it creates a request, so that the server's TLS handshake always arrives before the next tick.
  const preload = fixture.path('block-after-request.cjs');
  writeFileSync(
    preload,
    `require('node:diagnostics_channel').subscribe('http.client.request.created', () =>
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50));`,
  );
  const run = (env, ...args) =>
    fixture.startProgram(process.execPath, ['--require', preload, BINARY, ...args], env).ended;

  expect((await run(proxied, 'source', 'add', 'https://plugins.test/')).stderr).toMatch(
    /certificate.*NODE_EXTRA_CA_CERTS/,
  );
  expect((await run(envWithCertificate, 'source', 'add', 'https://other.test/')).stderr).toMatch(/does not match/);
  await run(envWithCertificate, 'source', 'add', 'https://plugins.test/');
  expect((await run(envWithCertificate, 'install', 'acme.notes', '--yes')).stdout).toBe(
    'Installed acme.notes 1.0.0.\n',
  );
  expect((await run(envWithCertificate, 'install', 'acme.sly', '--yes')).stderr).toMatch(
    /on this machine, where plugins\.test may not point/,
  );
});

describe.runIf(shouldTestWith('python3'))('on a terminal (needs python3)', () => {
  async function runWithKeystrokes(fixture, keys, ...args) {
    const script = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
    const { child, output, ended } = fixture.startProgram('python3', ['-c', script, process.execPath, BINARY, ...args]);
    await expect.poll(() => output.stdout).toContain('[y/N]');
    child.stdin.write(keys);
    return (await ended).status;
  }

  it('prompts, and anything but yes keeps the old version', async () => {
    const fixture = createCliFixture();
    expect(
      await runWithKeystrokes(fixture, 'y\r', 'install', await writeBundle(fixture, createNotesPlugin('1.0.0'))),
    ).toBe(0);
    const file = await writeBundle(fixture, createNotesPlugin('1.1.0', networkAccessFields));
    for (const keys of ['\r', '\x03']) expect(await runWithKeystrokes(fixture, keys, 'install', file, '--yes')).toBe(1);
    expect(await getServedVersion(fixture)).toBe('1.0.0');
  });
});
