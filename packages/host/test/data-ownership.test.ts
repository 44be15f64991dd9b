import { rmSync } from 'node:fs';
import { generateKeys } from '@dev3d/bundle';
import { describe, expect, it } from 'vitest';
import { isSameSource } from '../src/store/origins.js';
import { packPlugin, startHostWithInstall, createNotesPlugin } from './bundles.js';
import { startCatalogServer } from './static-site.js';
import { getToolContent } from './fixture.js';

const createPlugin = (version) =>
  createNotesPlugin(version, {
    top: "import fs from 'node:fs';",
    tools: {
      write: "api.state.set('key', 'state'); fs.writeFileSync(api.dataDir + '/file', '');",
      read: "return ['TOKEN' in process.env, api.state.get('key'), fs.existsSync(api.dataDir + '/file')];",
    },
  });

const ORIGINAL_DATA = [true, 'state', true, true];
const NO_DATA = [false, null, false, false];

async function storeData(host) {
  await host.grant('acme.notes', { network: ['example.com'] });
  await host.setSecret('acme.notes', 'token', 'Zq81xLm0Pw7Kd3Vt', { env: 'TOKEN' });
  await getToolContent(host, 'acme_notes_write');
}

async function readData(host) {
  const values = JSON.parse(await getToolContent(host, 'acme_notes_read'));
  const isGranted = host.record('acme.notes').access.network.includes('example.com');
  return [...values, isGranted];
}

/** A host with `acme.notes` installed from a catalog, and with data stored for it. */
async function createFixture() {
  const { fixture, host } = await startHostWithInstall([]);
  await host.addCatalog((await startCatalogServer('acme', [createPlugin('1.0.0')])).url);
  await host.install('acme.notes');
  await storeData(host);
  return { fixture, host, otherBundle: await packPlugin(createPlugin('2.0.0')) };
}

describe('stored data', { timeout: 60_000 }, () => {
  it('is withheld from another source after a removal, and survives the purge of that source', async () => {
    const { host, otherBundle } = await createFixture();
    await host.remove('acme.notes');
    const { inherited, warnings } = await host.previewInstall(otherBundle);
    expect([inherited, warnings]).toEqual([[], [expect.stringMatching(/from the catalog .* --transfer-data/)]]);
    await host.install(otherBundle);
    expect(await readData(host)).toEqual(NO_DATA);

    await host.remove('acme.notes', { purge: true });
    await host.install('acme.notes');
    expect(await readData(host)).toEqual(ORIGINAL_DATA);
  });

  it('is withheld from a replacement from another source, and returns with a rollback', async () => {
    const { host, otherBundle } = await createFixture();
    await host.install(otherBundle, { approve: ['new-source'] });
    expect(await readData(host)).toEqual(NO_DATA);
    await host.rollback('acme.notes');
    expect(await readData(host)).toEqual(ORIGINAL_DATA);
  });

  it('moves to another source only with transferData, which the fingerprint covers', async () => {
    const { host, otherBundle } = await createFixture();
    const { fingerprint } = await host.previewInstall(otherBundle);
    await expect(host.install(otherBundle, { approve: fingerprint, transferData: true })).rejects.toMatchObject({
      code: 'approval-needed',
    });
    await host.install(otherBundle, { approve: fingerprint });
    await host.install(otherBundle, { transferData: true });
    expect(await readData(host)).toEqual(ORIGINAL_DATA);
  });

  it('passes to a new version at the same local path, and not to an unsigned file at another', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    for (const directory of ['notes-1.0.0', 'notes-1.1.0', 'other-1.2.0'])
      fixture.write(directory, createPlugin(directory.slice(-5)));
    await host.install(fixture.path('notes-1.0.0'));
    await storeData(host);
    await host.install(fixture.path('notes-1.1.0'));
    expect(await readData(host)).toEqual(ORIGINAL_DATA);
    await expect(host.install(fixture.path('other-1.2.0'))).rejects.toMatchObject({
      request: { needs: ['new-source'] },
    });
  });

  it('is withheld from another signer after a removal', async () => {
    const { host } = await startHostWithInstall([]);
    const [original, other] = [generateKeys(), generateKeys()];
    await host.install(await packPlugin(createPlugin('1.0.0'), { privateKey: original.privateKey }));
    await storeData(host);
    for (const [{ privateKey }, expected] of [
      [other, NO_DATA],
      [original, ORIGINAL_DATA],
    ]) {
      await host.remove('acme.notes');
      await host.install(await packPlugin(createPlugin('2.0.0'), { privateKey }));
      expect(await readData(host)).toEqual(expected);
    }
  });

  it.each(['installed', 'removed'])('is withheld from a directory plugin that takes an %s id', async (status) => {
    const { fixture, host } = await createFixture();
    if (status === 'removed') await host.remove('acme.notes');
    // An install that no `owners` document lists still owns its data.
    else await host.store.update('owners', 'acme.notes', () => undefined);
    await host.close();
    fixture.write('plugins/notes', createPlugin('2.0.0'));
    expect(await readData(await fixture.host())).toEqual(NO_DATA);
  });

  it('with no recorded owner is withheld from an install, and stays with the directory plugin', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    fixture.write('other/notes', createPlugin('1.0.0'));
    const startDirectoryHost = () => fixture.host({ pluginsDir: fixture.path('other') });
    await storeData(await startDirectoryHost());
    await host.install(await packPlugin(createPlugin('2.0.0')));
    expect(await readData(host)).toEqual(NO_DATA);
    expect(await readData(await startDirectoryHost())).toEqual(ORIGINAL_DATA);
  });

  it('is withheld from a directory that is approved in place, whose export rejects credential files', async () => {
    const { fixture, host } = await createFixture();
    await host.remove('acme.notes');
    await host.close();
    fixture.write('home/installed/notes', { ...createPlugin('2.0.0'), '.env': 'TOKEN=plain' });
    const nextHost = await fixture.host();
    await nextHost.approve('acme.notes');
    expect(await readData(nextHost)).toEqual(NO_DATA);
    await expect(nextHost.exportInstalled(fixture.path('export'))).rejects.toThrow(/credential file .*\.env/);
    rmSync(fixture.path('home/installed/notes/.env'));
    expect(await nextHost.exportInstalled(fixture.path('export'))).toEqual(['acme.notes']);
  });
});

it('does not export a plugin whose declared access was revoked', async () => {
  const { fixture, host } = await startHostWithInstall([
    createNotesPlugin('1.0.0', { access: { network: ['example.com'] } }),
  ]);
  await host.revoke('acme.notes', { network: ['example.com'] });
  await expect(host.exportInstalled(fixture.path('export'))).rejects.toMatchObject({ code: 'invalid-grant' });
});

it.each([
  ['acme/notes/releases/v1.1.0/notes.tgz', true],
  ['acme/notes/releases/v1.1/notes.tgz', true],
  ['acme/notes/releases/v2027.1.7.2/notes.tgz', true],
  ['acme2/notes/releases/v1.0.0/notes.tgz', false],
  ['other/notes/releases/v1.0.0/notes.tgz', false],
])('compares %s with another URL on the same server', (path, expected) => {
  const toOrigin = (each) => ({ kind: 'url', location: `https://example.com/${each}` });
  expect(isSameSource(toOrigin('acme/notes/releases/v1.0.0/notes.tgz'), toOrigin(path))).toBe(expected);
});
