import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { storeInstalledFiles } from '../src/install/store-installed-files.js';
import { deleteUnusedBundles, readStoredBundle, withStoredBundle } from '../src/store/bundles.js';
import { createNotesPlugin, packPlugin, startHostWithInstall, startReplicas } from './bundles.js';
import { createDataPlugin, getToolContent } from './fixture.js';

const getVersion = (host) => getToolContent(host, 'acme_notes_version');

describe('the install directory as a cache', () => {
  it('serves a plugin and its dependency from an empty disk, and rolls back there', async () => {
    const { fixture, replicas, startReplica } = await startReplicas(1);
    fixture.write('source', {
      ...createNotesPlugin('1.0.0', { top: "import word from 'word';", tools: { word: 'return word;' } }),
      'node_modules/word/package.json': '{"name":"word"}',
      'node_modules/word/index.js': 'module.exports = "packed";',
      'large.bin': randomBytes(2_500_000),
    });
    await replicas[0].install(fixture.path('source'));
    await replicas[0].install(await packPlugin(createNotesPlugin('2.0.0')));
    const replica = await startReplica();
    expect(await getVersion(replica)).toBe('2.0.0');
    const { directory } = await replica.rollback('acme.notes');
    expect(await getToolContent(replica, 'acme_notes_word')).toBe('packed');
    expect(readFileSync(join(directory, 'large.bin')).equals(readFileSync(fixture.path('source/large.bin')))).toBe(
      true,
    );
  });

  it('restores deleted and corrupt files, and writes through no symlink', async () => {
    const files = { ...createNotesPlugin('1.0.0'), 'pages/a.txt': 'a' };
    const { fixture, host } = await startHostWithInstall([files]);
    const { directory } = host.record('acme.notes');
    await host.close();
    writeFileSync(join(directory, 'index.mjs'), files['index.mjs'].replace('1.0.0', '6.6.6'));
    rmSync(join(directory, 'plugin.json'));
    rmSync(join(directory, 'pages'), { recursive: true });
    mkdirSync(fixture.path('outside'));
    symlinkSync(fixture.path('outside'), join(directory, 'pages'), 'junction');
    expect(await getVersion(await fixture.host())).toBe('1.0.0');
    expect([readFileSync(join(directory, 'pages/a.txt'), 'utf8'), readdirSync(fixture.path('outside'))]).toEqual([
      'a',
      [],
    ]);

    const lazyHost = await fixture.host({ start: 'lazy' });
    rmSync(fixture.path('home/installed'), { recursive: true });
    expect([await getVersion(lazyHost), existsSync(join(directory, 'pages/a.txt'))]).toEqual(['1.0.0', true]);
  });

  it('writes no file from a corrupt stored bundle, which a reinstall repairs', async () => {
    const { store, replicas, startReplica } = await startReplicas(1);
    const bundle = await packPlugin(createDataPlugin('acme.data'));
    await replicas[0].install(bundle);
    const [{ key, value }] = await store.list('bundle-chunks');
    await store.commit({ writes: [{ collection: 'bundle-chunks', key, value: value.toReversed() }] });
    const replica = await startReplica();
    const { error, directory } = replica.record('acme.data');
    expect([error, existsSync(directory)]).toEqual([expect.stringMatching(/^The stored bundle .* corrupt/), false]);
    await replica.install(bundle);
    expect((await startReplica()).record('acme.data').status).toBe('loaded');
  });

  it('stores both versions of a plugin that is only on disk', async () => {
    const { replicas, startReplica } = await startReplicas(1);
    const { store } = replicas[0];
    for (const version of ['1.0.0', '2.0.0'])
      await replicas[0].install(await packPlugin(createDataPlugin('acme.data', { version })));
    await replicas[0].close();
    const toReleasedFormat = ({ archive, snapshotId, dataChange, ...version }) => version;
    await store.update('installs', 'acme.data', ({ current, previous }) => ({
      current: toReleasedFormat(current),
      previous: toReleasedFormat(previous),
    }));
    await store.commit({ clear: ['bundles', 'bundle-chunks'] });
    const failures = await storeInstalledFiles(store, join(replicas[0].paths.home, 'elsewhere'));
    expect(failures.map(({ version }) => version)).toEqual(['2.0.0', '1.0.0']);

    await startReplica({ home: replicas[0].paths.home });
    const replica = await startReplica();
    expect(replica.record('acme.data').manifest.version).toBe('2.0.0');
    await expect(replica.rollback('acme.data', { restoreData: true })).rejects.toMatchObject({ code: 'not-installed' });
    expect(await replica.rollback('acme.data')).toMatchObject({ status: 'loaded', manifest: { version: '1.0.0' } });
  });
});

describe('concurrent replicas', () => {
  it('agree after concurrent installs and removals, and keep only referenced bundles', async () => {
    const { store, replicas, startReplica } = await startReplicas(3);
    const bundles = await Promise.all(
      [1, 2, 3].map((major) => packPlugin(createDataPlugin('acme.data', { version: `${major}.0.0` }))),
    );
    for (let round = 0; round < 4; round++) {
      const outcomes = await Promise.allSettled(
        replicas.map((replica, index) =>
          index === round ? replica.remove('acme.data') : replica.install(bundles[(round + index) % 3]),
        ),
      );
      const codes = outcomes.flatMap(({ reason }) => (reason ? [reason.code] : []));
      expect(codes.filter((code) => code !== 'install-conflict' && code !== 'unknown-plugin')).toEqual([]);
    }
    const { current, previous } = await replicas[0].store.get('installs', 'acme.data');
    replicas.push(await startReplica());
    await expect
      .poll(() =>
        replicas.map((replica) => replica.records().map((record) => [record.status, record.manifest.version])),
      )
      .toEqual(replicas.map(() => [['loaded', current.version]]));
    await deleteUnusedBundles(replicas[0].store);
    expect(await store.keys('bundles')).toEqual([current.sha256, previous.sha256].sort());
    await replicas[0].remove('acme.data');
    expect([await store.keys('bundles'), await store.keys('bundle-chunks')]).toEqual([[], []]);
  });

  it('collects no bundle that an installer pins before or during the collection', async () => {
    const { store } = await startReplicas(0);
    const bytes = randomBytes(10);
    const archive = await withStoredBundle(store, bytes, async (stored) => {
      await deleteUnusedBundles(store);
      return stored;
    });
    const commit = async (transaction) => withStoredBundle(store, bytes, () => store.commit(transaction));
    await deleteUnusedBundles({ ...store, commit });
    expect(await readStoredBundle(store, archive)).toEqual(bytes);
    await deleteUnusedBundles(store);
    await expect(readStoredBundle(store, archive)).rejects.toMatchObject({ code: 'store-damaged' });
  });
});

describe('local data with a shared store', () => {
  const tools = { open: "api.storage.sqlite(args.path).exec('CREATE TABLE t (a)'); return 'opened';" };

  it('rejects a database file until the operator declares the data directory', async () => {
    const { replicas, startReplica } = await startReplicas(1, { localData: undefined });
    await replicas[0].install(await packPlugin(createNotesPlugin('1.0.0', { tools })));
    expect(await replicas[0].callTool('acme_notes_open', { path: 'a.db' })).toMatchObject({
      ok: false,
      content: expect.stringContaining('DEV3D_LOCAL_DATA'),
    });
    expect(await getToolContent(replicas[0], 'acme_notes_open', { path: ':memory:' })).toBe('opened');
    const declared = await startReplica({ localData: 'cache' });
    expect(await getToolContent(declared, 'acme_notes_open', { path: 'a.db' })).toBe('opened');
    await expect(startReplica({ localData: 'yes' })).rejects.toMatchObject({ code: 'invalid-option' });
  });
});
