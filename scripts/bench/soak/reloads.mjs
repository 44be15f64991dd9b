import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { figure, printTable } from '../report.mjs';
import { createHarness, createPluginFiles, writeFiles } from '../harness.mjs';
import { createScratchDirectory } from '../scratch.mjs';
import { measureProcess } from './process-metrics.mjs';

const WARM_UP_FRACTION = 0.2;
const UPGRADE_EVERY = 5;
/** Longer than the host keeps its thread for schemas, and its index unsaved. */
const SETTLE_MS = 5_500;

/** How much each metric may grow after the warm-up. Compiled code and the allocator cause some memory variation. */
const MAX_GROWTH = {
  'Heap, MB': 2,
  'Resident, MB': 40,
  Descriptors: 0,
  Processes: 0,
  'Files in the home': 0,
  'Cache, KB': 2,
};

function listFileStats(directory) {
  const paths = readdirSync(directory, { recursive: true }).map((name) =>
    statSync(join(directory, name), { throwIfNoEntry: false }),
  );
  return paths.filter((stats) => stats?.isFile());
}

async function measure({ home, cacheDir }) {
  await sleep(SETTLE_MS);
  return {
    ...measureProcess(),
    'Files in the home': listFileStats(home).length,
    'Cache, KB': listFileStats(cacheDir).reduce((bytes, { size }) => bytes + size, 0) / 1024,
  };
}

/** Every edition has other code and another schema, as an author's would. */
const createRevision = (id, number) =>
  createPluginFiles(id, {
    version: `1.0.${number}`,
    permissions: ['tools', 'events'],
    contributes: { toolNames: ['edition'] },
    body: `api.on('turn.delta', () => {});
      api.state.set('edition', ${number});
      api.registerTool({
        name: 'edition', description: 'Gives its number.', parameters: { type: 'object', title: '${id} ${number}' },
        run: () => ({ ok: true, content: '${number}' }),
      });`,
  });

/** Reloads a changed plugin again and again, upgrades another now and then, and compares the host before and after. */
export async function soakReloads(total) {
  const harness = createHarness(() => undefined);
  const [directory, source] = [join(harness.pluginsDir, 'reloaded'), createScratchDirectory()];
  writeFiles(directory, createRevision('soak.reloaded', 0));
  const { host, callTool } = await harness.host();
  let number = 0;
  async function reload(times) {
    for (let time = 0; time < times; time++) {
      writeFiles(directory, createRevision('soak.reloaded', ++number));
      await host.reload('soak.reloaded');
      assert.equal(await callTool('soak_reloaded_edition'), String(number));
      if (number % UPGRADE_EVERY !== 0) continue;
      writeFiles(source, createRevision('soak.upgraded', number));
      await host.install(source);
      assert.equal(await callTool('soak_upgraded_edition'), String(number));
    }
    return measure(host.paths);
  }
  const before = await reload(Math.max(3 * UPGRADE_EVERY, total * WARM_UP_FRACTION));
  const findGrownMetrics = (now) =>
    Object.keys(MAX_GROWTH).filter((name) => now[name] > before[name] + MAX_GROWTH[name]);
  let after = await reload(total);
  // On a busy machine the host may still be saving its index. A real leak also shows in a second measurement.
  if (findGrownMetrics(after).length > 0) after = await measure(host.paths);
  await host.close();

  const rows = Object.keys(MAX_GROWTH).map((name) => [name, figure(before[name]), figure(after[name])]);
  printTable(`${total} reloads, and an upgrade at every fifth`, [['', 'After a warm-up', 'After them'], ...rows], []);
  assert.deepEqual(findGrownMetrics(after), [], 'These have grown.');
}
