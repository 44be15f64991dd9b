import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { createPluginHost } from '@dev3d/host';
import { times } from './harness.mjs';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const PLUGIN_COUNT = Number(process.env.DEV3D_BENCH_PLUGINS ?? 1000);

const [pluginsDir, home, workspaceRoot] = times(3, createScratchDirectory);
const manifest = JSON.parse(readFileSync(join(import.meta.dirname, 'echo/plugins/echo/plugin.json'), 'utf8'));

for (let index = 0; index < PLUGIN_COUNT; index++) {
  const directory = join(pluginsDir, `p${index}`);
  mkdirSync(directory);
  writeFileSync(
    join(directory, 'plugin.json'),
    JSON.stringify({ ...manifest, id: `bench.p${index}`, activation: 'onDemand' }),
  );
  writeFileSync(
    join(directory, 'index.mjs'),
    `export async function activate(api) {
      api.registerTool({
        name: 'echo',
        description: 'Echo number ${index}.',
        parameters: { type: 'object', properties: { text: { type: 'string' } } },
        run: ({ text }) => ({ ok: true, content: text }),
      });
    }
    export default activate;`,
  );
}

function runBoot(side, options = { pluginsDir, home }) {
  const script = join(import.meta.dirname, `fresh/${side}-boot.mjs`);
  const input = side === 'avvio' ? pluginsDir : JSON.stringify({ workspaceRoot, ...options });
  const figures = JSON.parse(execFileSync(process.execPath, [script, input]));
  assert.equal(figures.tools, PLUGIN_COUNT);
  return figures;
}

/** Only a start builds a plugin, so an unchanged number of builds shows that none has started. */
function runBootWithoutStarts(options) {
  const buildsDirectory = join(options.home, 'cache/builds');
  const countBuilds = () => (existsSync(buildsDirectory) ? readdirSync(buildsDirectory).length : 0);
  const buildCount = countBuilds();
  const figures = runBoot('dev3d', options);
  assert.deepEqual([figures.running, countBuilds()], [0, buildCount]);
  return figures;
}

function measureLaterBoot(metric) {
  return interleave({
    dev3d: () => runBootWithoutStarts({ pluginsDir, home })[metric],
    avvio: () => runBoot('avvio')[metric],
  });
}

async function measureDirectoryBoots() {
  console.error(`The first boot builds and starts each of the ${PLUGIN_COUNT} plugins once...`);
  const first = runBoot('dev3d');
  return [
    { name: 'Second boot', unit: 'ms', figures: await measureLaterBoot('boot'), target: { lead: 2 } },
    { name: "The same, with the library's import", unit: 'ms', figures: await measureLaterBoot('withImport') },
    { name: 'First boot, measured once', unit: 'ms', figures: { dev3d: first.boot } },
  ];
}

async function installPlugins(installHome) {
  await using host = createPluginHost({ home: installHome, workspaceRoot, limits: { maxProcesses: 16 } });
  const names = readdirSync(pluginsDir).values();
  const installRemaining = async () => {
    for (const name of names) await host.install(join(pluginsDir, name));
  };
  await Promise.all(times(availableParallelism() * 2, installRemaining));
}

async function measureInstalledBoots() {
  console.error(`Installing ${PLUGIN_COUNT} plugins...`);
  const installHome = createScratchDirectory();
  await installPlugins(installHome);
  const sameHome = { dev3d: runBootWithoutStarts({ home: installHome }).boot };
  const storePath = join(installHome, 'store/store.db');
  const emptyDisk = await interleave(
    { dev3d: () => runBootWithoutStarts({ home: createScratchDirectory(), storePath }).boot },
    { rounds: 3, warmUp: 0 },
  );
  return [
    { name: 'Installed: first boot, measured once', unit: 'ms', figures: sameHome, target: { atMost: 1_000 } },
    { name: 'Installed: first boot on an empty disk', unit: 'ms', figures: emptyDisk, target: { atMost: 1_000 } },
  ];
}

report(
  `Boot of ${PLUGIN_COUNT.toLocaleString('en')} code plugins`,
  [...(await measureDirectoryBoots()), ...(await measureInstalledBoots())],
  [
    "Each boot is a fresh process on the same modules, each of which registers one tool. Node's start is not timed.",
    'dev3d: createPluginHost() and load() of unchanged onDemand plugins, after which every tool is listed and none runs.',
    'avvio: listing the directory, use(import(...)) of every module at once, and ready().',
    'Installed: the same plugins after host.install(), in that home, and in an empty home with the same SQLite store.',
  ],
);
