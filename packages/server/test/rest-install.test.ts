import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { pack } from '@dev3d/bundle';
import { expect, it } from 'vitest';
import { packPlugin } from '../../host/test/bundles.js';
import { createHostFixture } from '../../host/test/fixture.js';
import { createStartRecordingPlugin } from '../../host/test/migrating-plugins.js';
import { listen, createServerFixture, createToolPlugin } from './fixture.js';

const uiPanels = [{ id: 'p', title: 'P', placement: 'runs', source: { url: 'http://127.0.0.1:1/hidden-path' } }];

async function packRelease(version, fields = {}) {
  const contributes = { toolNames: ['version'], uiPanels };
  const files = createToolPlugin('acme.notes', { version: `return '${version}'` }, { version, contributes, ...fields });
  const { bytes, sha256 } = await pack(createHostFixture({ notes: files }).path('plugins/notes'));
  return { bytes, sha256, manifest: JSON.parse(files['plugin.json']), bundle: Buffer.from(bytes).toString('base64') };
}

it('installs nothing unless the server was started to allow it', async () => {
  const { fetchJson, send } = await createServerFixture();
  expect(await fetchJson('GET /api/info')).toMatchObject({ installAllowed: false });
  for (const path of ['install', 'install/preview', 'plugins/a.b/upgrade', 'plugins/a.b/approve']) {
    const reply = await send(`POST /api/${path}`, {});
    expect(reply).toMatchObject({ status: 403, text: expect.stringContaining('DEV3D_ALLOW_PLUGIN_INSTALL=true') });
  }
});

it("does not read the server's own disk for a caller", async () => {
  const { send, fixture } = await createServerFixture({}, { allowInstall: true });
  fixture.write('work/notes', createToolPlugin('acme.notes', {}));
  const path = fixture.path('work/notes');
  const url = pathToFileURL(path).href;
  for (const source of [path, './notes', url, `git+${url}`, ` ${url}.git`]) {
    expect(await send('POST /api/install/preview', { source })).toMatchObject({
      body: { error: { code: 'local-source' } },
    });
  }
  expect(await send('POST /api/catalogs', { url })).toMatchObject({ status: 400 });
});

it('installs only the exact bytes that were previewed', async () => {
  const { fetchJson, send } = await createServerFixture({}, { allowInstall: true });
  const [{ bundle }, other] = [await packRelease('1.0.0'), await packRelease('1.0.1')];
  const { fingerprint: approve, words } = await fetchJson('POST /api/install/preview', { bundle });
  expect(words.capabilities).toContain('run code');
  expect(await send('POST /api/install', { bundle })).toMatchObject({
    body: { error: { fields: [{ field: 'approve' }] } },
  });
  const swapped = await send('POST /api/install', { bundle: other.bundle, approve });
  expect(swapped).toMatchObject({ status: 409, body: { error: { request: { sha256: other.sha256 } } } });
  expect(swapped.text).not.toContain('hidden-path');
  expect(await fetchJson('GET /api/plugins')).toEqual([]);
  expect(await fetchJson('POST /api/install', { bundle, approve })).toMatchObject({ status: 'loaded' });
});

it('restores the state of the previous version with restoreData', async () => {
  const { fetchJson, host } = await createServerFixture({}, { allowInstall: true });
  for (const version of ['1.0.0', '2.0.0']) await host.install(await packPlugin(createStartRecordingPlugin(version)));
  await fetchJson('POST /api/plugins/acme.notes/rollback', { restoreData: true });
  expect(await host.callTool('acme_notes_starts')).toMatchObject({ content: '["1.0.0"]' });
});

it('finds, installs, upgrades, rolls back and removes a plugin of a catalog', async () => {
  const { fetchJson } = await createServerFixture({}, { allowInstall: true });
  let published = await packRelease('1.0.0');
  const catalog = createServer(({ url }, response) => {
    const { manifest, sha256, bytes } = published;
    const plugins = [{ manifest, sha256, downloadUrl: 'notes.tar.gz' }];
    response.end(url === '/catalog.json' ? JSON.stringify({ version: 1, name: 'Acme', plugins }) : bytes);
  });
  await fetchJson('POST /api/catalogs', { url: `http://127.0.0.1:${await listen(catalog)}/catalog.json` });
  const found = await fetchJson('GET /api/search?q=notes');
  expect(found.plugins).toMatchObject([{ catalog: 'Acme', manifest: { id: 'acme.notes' } }]);
  const first = await fetchJson('POST /api/install/preview', { source: 'acme.notes' });
  await fetchJson('POST /api/install', { source: 'acme.notes', approve: first.fingerprint });

  published = await packRelease('1.1.0', { access: { env: ['NOTES'] } });
  await fetchJson('POST /api/updates/check');
  expect(await fetchJson('GET /api/plugins')).toMatchObject([{ update: { version: '1.1.0' } }]);
  const second = await fetchJson('POST /api/plugins/acme.notes/upgrade/preview');
  expect(second).toMatchObject({ needs: ['new-access'], added: [{ kind: 'env', value: 'NOTES' }] });
  expect(JSON.stringify([found, first, second])).not.toContain('hidden-path');
  const version = async () => (await fetchJson('POST /api/tools/acme_notes_version/call')).content;
  await fetchJson('POST /api/plugins/acme.notes/upgrade', { approve: second.fingerprint });
  expect(await version()).toBe('1.1.0');
  await fetchJson('POST /api/plugins/acme.notes/rollback');
  expect(await version()).toBe('1.0.0');

  const pinned = await fetchJson('POST /api/install/preview', { source: 'acme.notes@^1' });
  await fetchJson('POST /api/install', { source: 'acme.notes@^1', approve: pinned.fingerprint });
  published = await packRelease('2.0.0');
  expect(await fetchJson('POST /api/updates/check')).toMatchObject({ updates: [], outOfRange: [{ latest: '2.0.0' }] });
  const latest = await fetchJson('POST /api/plugins/acme.notes/upgrade/preview?latest=true');
  await fetchJson('POST /api/plugins/acme.notes/upgrade?latest=true', { approve: latest.fingerprint });
  expect(await version()).toBe('2.0.0');

  await fetchJson('DELETE /api/plugins/acme.notes?purge=true');
  await fetchJson('DELETE /api/catalogs/Acme');
  expect([await fetchJson('GET /api/plugins'), await fetchJson('GET /api/catalogs')]).toEqual([[], []]);
});
