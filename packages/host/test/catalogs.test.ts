import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import { buildCatalog, parseSource } from '../src/install/sources/index.js';
import { packPlugin, startHostWithInstall } from './bundles.js';
import { createAgentPlugin, createSkillFile } from './mcp-servers.js';
import { startCatalogServer } from './static-site.js';
import { createDataPlugin, listen } from './fixture.js';

const createNotesPlugin = (version, fields = {}) => createDataPlugin('acme.notes', { version, ...fields });
const getVersion = (record) => record.manifest.version;

async function startHostWithCatalogs(...sites) {
  const { fixture, host } = await startHostWithInstall([]);
  for (const { url } of sites) await host.addCatalog(url);
  return { fixture, host };
}

it.each([
  ['acme.notes@^1', { kind: 'catalog', id: 'acme.notes', range: '^1' }],
  ['left-pad', { kind: 'catalog', id: 'left-pad' }],
  ['npm:@acme/notes@next', { kind: 'npm', name: '@acme/notes', range: 'next' }],
  ['notes-1.0.0.tar.gz', { kind: 'path', path: 'notes-1.0.0.tar.gz' }],
  ['C:\\plugins\\notes', { kind: 'path', path: 'C:\\plugins\\notes' }],
  ['git@example.com:acme/notes.git#v1', { kind: 'git', url: 'git@example.com:acme/notes.git', ref: 'v1' }],
  ['https://example.com/notes.git', { kind: 'git', url: 'https://example.com/notes.git' }],
  ['https://example.com/n.tgz#sha256=ab', { kind: 'url', url: 'https://example.com/n.tgz', sha256: 'ab' }],
])('parses the source %s', (text, source) => {
  expect(parseSource(text)).toEqual(source);
});

describe('a catalog', () => {
  it('resolves the newest release that satisfies the range, API version and engine', async () => {
    const site = await startCatalogServer(
      'acme',
      ['1.2.0', '1.10.0', '2.0.0', '2.1.0-beta.1'].map((version) => createNotesPlugin(version)),
    );
    site.edit((plugins) => {
      for (const fields of [
        { version: '3.0.0', apiVersion: '2' },
        { version: '4.0.0', engines: { dev3d: '>=99' } },
      ])
        plugins.push({ ...plugins[0], manifest: { ...plugins[0].manifest, ...fields } });
    });
    const { host } = await startHostWithCatalogs(site);
    const resolveVersion = (spec) => host.previewInstall(spec).then(getVersion);
    const specs = ['acme.notes', 'acme.notes@^1', 'acme.notes@1.2.0', 'acme.notes@2.1.0-beta.1'];
    expect(await Promise.all(specs.map(resolveVersion))).toEqual(['2.0.0', '1.10.0', '1.2.0', '2.1.0-beta.1']);
    await expectHostError(resolveVersion('acme.notes@4'), 'not-found', '4.0.0 (for another dev3d)');
    await expectHostError(resolveVersion('acme.ntoes'), 'not-found', 'Did you mean "acme.notes"?');
  });

  it('orders versions that are not semver by their numbers', async () => {
    const createKitPlugin = (version) => createAgentPlugin('kit', undefined, createSkillFile('help'), { version });
    const site = await startCatalogServer('own', ['1.9', 'draft', '1.10', '1.2.3'].map(createKitPlugin));
    const { host } = await startHostWithCatalogs(site);
    expect(getVersion(await host.install('kit', { approve: () => true }))).toBe('1.10');
    expect(await host.upgrade('kit')).toBeNull();
    await site.publish(createKitPlugin('2'));
    expect(getVersion(await host.upgrade('kit'))).toBe('2');
  });

  it('upgrades a plugin only from its origin, and rolls back while the server is down', async () => {
    const own = await startCatalogServer('own', [createNotesPlugin('1.0.0')]);
    const { fixture, host } = await startHostWithCatalogs(own);
    expect(await host.install('acme.notes')).toMatchObject({ source: 'marketplace' });
    await host.addCatalog((await startCatalogServer('rival', [createNotesPlugin('9.0.0')])).base);
    expect([await host.outdated(), await host.upgrade('acme.notes')]).toEqual([
      { updates: [], outOfRange: [], failures: [] },
      null,
    ]);
    await expectHostError(host.install('acme.notes', { catalog: 'rival' }), 'approval-needed', /was installed from/);
    await expectHostError(
      host.install(await packPlugin(createNotesPlugin('9.0.0'))),
      'approval-needed',
      /was installed from/,
    );

    await own.publish(createNotesPlugin('1.1.0'));
    expect((await host.outdated()).updates).toMatchObject([{ id: 'acme.notes', version: '1.0.0', available: '1.1.0' }]);
    for (const each of [host, await fixture.host()])
      expect(each.record('acme.notes').update).toEqual({ version: '1.1.0' });
    expect(getVersion(await host.previewInstall('acme.notes'))).toBe('1.1.0');
    const record = await host.upgrade('acme.notes');
    expect([getVersion(record), record.update]).toEqual(['1.1.0', undefined]);
    own.stop();
    expect(getVersion(await host.rollback('acme.notes'))).toBe('1.0.0');
    expect((await host.outdated()).failures).toMatchObject([{ error: expect.stringContaining('ECONNREFUSED') }]);
  });

  it('rejects an id that two catalogs list', async () => {
    const { host } = await startHostWithCatalogs(
      await startCatalogServer('one', [createNotesPlugin('1.0.0')]),
      await startCatalogServer('two', [createNotesPlugin('2.0.0')]),
    );
    await expect(host.install('acme.notes')).rejects.toThrow(/"one" and "two".*Select one catalog/);
    await host.removeCatalog('two');
    expect(getVersion(await host.install('acme.notes'))).toBe('1.0.0');
  });

  it.each([
    ['checksum', (entry) => (entry.sha256 = '0'.repeat(64)), /its sha256 is [\da-f]{64}, but 0+ was expected/],
    ['id', (entry) => (entry.manifest.id = 'acme.bank'), /declares "acme\.notes" but "acme\.bank" was requested/],
    ['version', (entry) => (entry.manifest.version = '2.0.0'), /declares version "1\.0\.0" but "2\.0\.0" was listed/],
    ['scheme', (entry) => (entry.downloadUrl = 'file:///notes.tgz'), /is not https/],
  ])('installs nothing with the wrong %s', async (_, corruptEntry, cause) => {
    const site = await startCatalogServer('acme', [createNotesPlugin('1.0.0')]);
    site.edit(([entry]) => corruptEntry(entry));
    const { host } = await startHostWithCatalogs(site);
    await expect(host.install((await host.search()).plugins[0].manifest.id)).rejects.toThrow(cause);
    expect(host.records()).toEqual([]);
  });

  it('skips an unreachable catalog and invalid entries, and returns the other results', async () => {
    const diary = createDataPlugin('acme.diary', { description: 'Keeps dated Notes.' });
    const [good, unreachable] = [
      await startCatalogServer('good', [diary, createNotesPlugin('1.0.0')]),
      await startCatalogServer('dead', [diary]),
    ];
    good.edit((plugins) => plugins.push(null, { ...plugins[0], sha256: undefined }));
    const { host } = await startHostWithCatalogs(unreachable, good);
    unreachable.stop();
    const { plugins, warnings } = await host.search('NOTES');
    expect(plugins.map(({ manifest }) => manifest.id)).toEqual(['acme.notes', 'acme.diary']);
    expect(warnings.join('\n')).toMatch(/dead: .*\ngood: plugins\[2\] has no manifest.*\ngood: plugins\[3\].*sha256/);
    await expect(host.install('acme.diary')).rejects.toThrow(/"dead" could not be read/);
    expect(getVersion(await host.install('acme.notes', { catalog: 'good' }))).toBe('1.0.0');
  });

  it("supports gzip, and sends the URL's password without displaying it", async () => {
    const body = gzipSync(JSON.stringify({ version: 1, name: 'private', plugins: [] }));
    const server = createServer(({ headers }, response) =>
      response
        .writeHead(headers.authorization === `Basic ${btoa('me:hunter2')}` ? 200 : 401, { 'content-encoding': 'gzip' })
        .end(body),
    );
    const hostAndPath = `127.0.0.1:${await listen(server)}/`;
    const { host } = await startHostWithCatalogs({ url: `http://me:hunter2@${hostAndPath}` });
    expect(await host.catalogs()).toEqual([{ name: 'private', url: `http://${hostAndPath}catalog.json` }]);
    await expect(host.addCatalog(`http://me:wrong@${hostAndPath}`)).rejects.toThrow(/^http:\/\/127.*401/);
  });

  it('is built without invalid or conflicting bundles, and keeps its tags', async () => {
    const site = await startCatalogServer('acme', [{ ...createNotesPlugin('1.0.0'), 'README.md': '# Notes' }]);
    site.edit(([entry]) => (entry.tags = ['writing']));
    writeFileSync(join(site.directory, 'broken.tgz'), 'no archive');
    writeFileSync(join(site.directory, 'twin.tgz'), await packPlugin(createNotesPlugin('1.0.0')));
    const { catalog, refused: rejected } = await buildCatalog(site.directory);
    expect(catalog).toMatchObject({ name: 'acme', plugins: [{ tags: ['writing'], readme: '# Notes' }] });
    expect(rejected.map(({ error }) => error).join()).toMatch(/not valid gzip.*with other content/);
  });

  it('is named after its host if it has no name', async () => {
    const port = await listen(createServer((_, response) => response.end('{ "version": 1, "plugins": [] }')));
    const { host } = await startHostWithCatalogs({ url: `http://127.0.0.1:${port}/` });
    expect(await host.catalogs()).toMatchObject([{ name: `127.0.0.1:${port}` }]);
  });

  it('warns at approval only of a bundle from another origin', async () => {
    const site = await startCatalogServer('acme', [createNotesPlugin('1.0.0')]);
    const mirror = await startCatalogServer('mirror', [createNotesPlugin('1.0.0')]);
    const { host } = await startHostWithCatalogs(site);
    const getWarnings = () => host.install('acme.notes', { approve: [] }).catch(({ request }) => request.warnings);
    expect(await getWarnings()).toEqual([]);
    site.edit(([entry]) => (entry.downloadUrl = mirror.base + entry.downloadUrl));
    expect(await getWarnings()).toEqual([expect.stringContaining(`downloaded from ${new URL(mirror.base).origin}`)]);
  });

  it('rejects other content for a published version, in every build', async () => {
    const site = await startCatalogServer('acme', [createNotesPlugin('1.0.0')]);
    const { plugins } = (await buildCatalog(site.directory)).catalog;
    const [{ downloadUrl }] = plugins;
    writeFileSync(join(site.directory, downloadUrl), await packPlugin(createNotesPlugin('1.0.0', { name: 'Other' })));
    const expected = { catalog: { plugins }, refused: [{ file: downloadUrl }] };
    expect(await buildCatalog(site.directory)).toMatchObject(expected);
    expect(await buildCatalog(site.directory)).toMatchObject(expected);
  });

  it('keeps manual edits when it is rebuilt', async () => {
    const site = await startCatalogServer('acme', [createNotesPlugin('1.0.0')]);
    site.edit((plugins) => {
      const [entry] = plugins;
      const manifest = { ...entry.manifest, id: 'acme.remote' };
      plugins.push({ manifest, downloadUrl: `${site.base}elsewhere.tgz`, sha256: '0'.repeat(64) });
      entry.tags = 'writing, diary';
    });
    const { catalog } = await site.publish(createNotesPlugin('1.1.0'));
    expect(catalog.plugins.map(({ manifest, tags }) => [manifest.id, manifest.version, tags])).toEqual([
      ['acme.notes', '1.1.0', ['writing', 'diary']],
      ['acme.notes', '1.0.0', ['writing', 'diary']],
      ['acme.remote', '1.0.0', undefined],
    ]);
    await expectHostError(buildCatalog(site.directory, { name: ' ' }), 'invalid-source', /name is empty/);
  });

  it.each([
    ['<!DOCTYPE html>', /is a web page.*catalog\.json/],
    ['[]', /is not a catalog: it is a list/],
    ['{ "version": "1", "name": "acme", "plugins": [] }', /its "version" is "1"\. Use the number 1/],
    ['{ "version": 1, "name": 7, "plugins": [] }', /its "name" is 7/],
    ['{ "version": 1, "name": "acme", "plugins": {} }', /its "plugins" is an object/],
  ])('reports why %s is invalid', async (body, cause) => {
    const port = await listen(createServer((_, response) => response.end(body)));
    const { host } = await startHostWithCatalogs();
    await expect(host.addCatalog(`http://127.0.0.1:${port}/`)).rejects.toThrow(cause);
  });

  it('suggests a fix for a URL without a scheme and an id without a publisher', async () => {
    const site = await startCatalogServer('acme', [createNotesPlugin('1.0.0')]);
    const { host } = await startHostWithCatalogs(site);
    await expect(host.addCatalog(`localhost:${new URL(site.base).port}`)).rejects.toThrow(/is not a valid URL/);
    await expectHostError(host.install('notes'), 'not-found', 'Did you mean "acme.notes"?');
  });
});

describe('a bundle URL', () => {
  const startServer = async (handler) => `http://127.0.0.1:${await listen(createServer(handler))}/notes.tgz`;
  const sha256 = '0'.repeat(64);

  it('needs its checksum, follows a redirect, and reports progress', async () => {
    const bytes = await packPlugin(createNotesPlugin('1.0.0'));
    const url = await startServer((request, response) =>
      request.url === '/moved' ? response.end(bytes) : response.writeHead(302, { location: '/moved' }).end(),
    );
    const { host } = await startHostWithCatalogs();
    await expect(host.install(url)).rejects.toThrow(/needs its sha256/);
    const progress = [];
    await host.install(url, { sha256: hash('sha256', bytes).toUpperCase(), onProgress: (each) => progress.push(each) });
    expect(progress.at(-1)).toEqual({ step: `Downloading ${url}`, bytes: bytes.length, totalBytes: bytes.length });
  });

  function writeForever(response) {
    while (response.write(Buffer.alloc(2 ** 20)));
    response.once('drain', () => writeForever(response));
  }

  it.each([
    ['never responds', () => {}, /took more than 0\.3 s/, 300],
    ['stalls mid-response', (_, response) => response.write('x'), /took more than 0\.3 s/, 300],
    ['sends an endless body', (_, response) => writeForever(response), /larger than the limit of 48 MB/],
    [
      'drops the connection',
      (_, response) => response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy()),
      /aborted/,
    ],
    ['redirects in a loop', (_, response) => response.writeHead(302, { location: '/' }).end(), /more than 5 times/],
    ['redirects to a file', (_, response) => response.writeHead(302, { location: 'file:///n' }).end(), /is not https/],
  ])('fails when the server %s', async (_, handler, cause, timeoutMs = undefined) => {
    const { host } = await startHostWithCatalogs();
    await expect(host.install(await startServer(handler), { sha256, timeoutMs })).rejects.toThrow(cause);
  });

  it('can be cancelled', async () => {
    const cancellation = new AbortController();
    const url = await startServer(() => cancellation.abort(new Error('cancelled by the caller')));
    const { host } = await startHostWithCatalogs();
    await expect(host.install(url, { sha256, signal: cancellation.signal })).rejects.toThrow(
      /^cancelled by the caller$/,
    );
  });
});
