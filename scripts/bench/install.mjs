import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { pack, unpack } from '@dev3d/bundle';
import { createPluginHost } from '@dev3d/host';
import { create } from 'tar';
import { interleave, median, timed } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const ENTRIES = 10_000;
const HOSTS = 100;

const run = promisify(execFile);
const binary = join(import.meta.dirname, '../../packages/cli/dist/dev3d.cjs');
const echo = join(import.meta.dirname, 'echo/plugins/echo');
const manifest = JSON.parse(readFileSync(join(echo, 'plugin.json'), 'utf8'));
const [scratch, workspaceRoot] = [createScratchDirectory(), createScratchDirectory()];

let directoryCount = 0;
const createDirectory = () => mkdirSync(join(scratch, String(directoryCount++)), { recursive: true });
const createHost = (home) => createPluginHost({ home, workspaceRoot });
const dev3d = (home, ...args) =>
  run(process.execPath, [binary, ...args], { cwd: workspaceRoot, env: { ...process.env, DEV3D_HOME: home } });
const measureMs = async (work) => (await timed(work)).ms;

/** The same files as a bundle and as an npm tarball. */
async function createArchives(files) {
  const parent = createDirectory();
  const directory = mkdirSync(join(parent, 'package'), { recursive: true });
  const write = (name, content) => writeFileSync(join(directory, name), content);
  write('package.json', '{"name":"bench","version":"1.0.0"}');
  for (const name of ['plugin.json', 'index.mjs']) write(name, readFileSync(join(echo, name)));
  for (let index = 3; index < files; index++) write(`page-${index}.txt`, randomBytes(2_500).toString('hex').repeat(2));
  const { bytes } = await pack(directory);
  const [bundle, tarball] = [join(parent, 'bundle.tgz'), join(parent, 'package.tgz')];
  writeFileSync(bundle, bytes);
  await create({ cwd: parent, gzip: true, file: tarball }, ['package']);
  return { bytes, bundle, tarball };
}

async function measureInstall(files) {
  const { bytes, bundle, tarball } = await createArchives(files);
  const name = `${files.toLocaleString('en')} files`;
  const home = createDirectory();
  const npm = [
    'install',
    tarball,
    '--offline',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--cache',
    createDirectory(),
  ];
  const commands = await interleave({
    async dev3d() {
      const { ms, result } = await timed(() => dev3d(home, 'install', bundle, '--yes', '--json'));
      assert.equal(JSON.parse(result.stdout).toolNames.length, 1);
      await dev3d(home, 'remove', manifest.id, '--purge');
      return ms;
    },
    npm() {
      const cwd = createDirectory();
      return measureMs(() => run('npm', [...npm, '--prefix', cwd], { cwd, shell: process.platform === 'win32' }));
    },
  });
  const host = createHost(home);
  const methods = await interleave({
    async dev3d() {
      const { ms, result } = await timed(() => host.install(bytes));
      assert.equal(result.running, true);
      await host.remove(manifest.id, { purge: true });
      return ms;
    },
    floor: () => measureMs(() => unpack(bytes, createDirectory())),
  });
  await host.close();
  return [
    { name: `dev3d install, ${name}`, unit: 'ms', figures: commands },
    { name: `host.install, ${name}`, unit: 'ms', figures: methods },
  ];
}

async function measureSearch() {
  const entry = (_, index) => ({
    manifest: { ...manifest, id: `bench.p${index}`, description: `Plugin ${index}, about topic-${index % 500}.` },
    downloadUrl: `p${index}.tgz`,
    sha256: hash('sha256', String(index)),
    tags: ['bench'],
  });
  const body = Buffer.from(
    JSON.stringify({ version: 1, name: 'bench', plugins: Array.from({ length: ENTRIES }, entry) }),
  );
  const server = createServer((_, response) => response.end(body));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/catalog.json`;
  const home = createDirectory();
  const host = createHost(home);
  await host.addCatalog(url);
  const measureQuery = (search) => async () => {
    const { ms, result } = await timed(search);
    assert.equal(result.length, ENTRIES / 500);
    return ms;
  };
  const query = 'topic-499';
  const methods = await interleave({
    dev3d: measureQuery(async () => (await host.search(query)).plugins),
    floor: measureQuery(async () =>
      (await (await fetch(url)).json()).plugins.filter((plugin) => plugin.manifest.description.includes(query)),
    ),
  });
  const command = await interleave({
    dev3d: measureQuery(async () => JSON.parse((await dev3d(home, 'search', query, '--json')).stdout)),
  });
  await host.close();
  server.close().closeAllConnections();
  return [
    { name: 'dev3d search, 10,000 entries', unit: 'ms', figures: command },
    { name: 'host.search, 10,000 entries', unit: 'ms', figures: methods },
  ];
}

async function measureStoreWatching() {
  const homes = Array.from({ length: HOSTS }, createDirectory);
  const hosts = homes.map(createHost);
  const directory = createDirectory();
  writeFileSync(
    join(directory, 'plugin.json'),
    JSON.stringify({ ...manifest, entry: undefined, permissions: [], contributes: {} }),
  );
  for (const host of hosts) await host.install(directory);
  const delays = [];
  for (let round = 0; round < 11; round++) {
    await dev3d(homes[0], round % 2 === 0 ? 'disable' : 'enable', manifest.id);
    delays.push(
      await measureMs(async () => {
        while (hosts[0].record(manifest.id).enabled === (round % 2 === 0)) await sleep(2);
      }),
    );
  }
  // Each host saves its index some seconds after a change.
  await sleep(6_000);
  const before = process.cpuUsage();
  await sleep(5_000);
  const { user, system } = process.cpuUsage(before);
  await Promise.all(hosts.map((host) => host.close()));
  return [
    {
      name: 'A running host follows the CLI',
      unit: 'ms',
      figures: { dev3d: median(delays) },
      target: { atMost: 1_000 },
    },
    { name: `${HOSTS} idle hosts`, unit: 'CPU ms a second', figures: { dev3d: (user + system) / 5_000 } },
  ];
}

report(
  'Installing',
  [
    ...(await measureStoreWatching()),
    ...(await measureInstall(5)),
    ...(await measureInstall(2_000)),
    ...(await measureSearch()),
  ],
  [
    'Following: from the end of "dev3d disable" or "enable" until the record has changed. Each idle host has its own home.',
    'Each file has 10 KB. dev3d verifies, builds and starts the plugin. npm installs the same files offline, and starts nothing.',
    'The floor of an install is unpack() alone; that of a search is fetch, JSON.parse and one filter, on loopback.',
  ],
);
