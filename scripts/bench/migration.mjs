import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedModel } from '@dev3d/testing/model';
import { reportGrowth } from './growth.mjs';
import { createHarness, writeFiles } from './harness.mjs';
import { timed } from './measure.mjs';

const RUN_COUNT = Number(process.env.DEV3D_BENCH_RUNS ?? 10_000);
const RELEASED_HOME = join(import.meta.dirname, '../../packages/host/test/released-home/home.json');

const { files } = JSON.parse(readFileSync(RELEASED_HOME, 'utf8'));
const templatePaths = ['runs', 'run-steps', 'sessions'].map((collection) =>
  Object.keys(files).find((path) => path.startsWith(`store/${collection}/`)),
);

/** Writes a copy of one run of dev3d 0.1, with its steps and its session, under new ids. */
function writeRunFiles(home, index) {
  const replaceIds = (text) => text.replace(/\b(run|session)_0\w{14}/g, `$1_${String(index).padStart(15, '0')}`);
  writeFiles(home, Object.fromEntries(templatePaths.map((path) => [replaceIds(path), replaceIds(files[path])])));
}

async function createJobs(runCount, defer) {
  const harness = createHarness(defer);
  for (let index = 0; index < runCount; index++) writeRunFiles(harness.home, index);
  const model = await scriptedModel(() => '');
  defer(() => model.close());
  const load = await timed(() => harness.host());
  const { runs } = model.agent(load.result.host);
  const listing = await timed(() => runs.list());
  assert.equal((await runs.list({ limit: runCount })).length, runCount);
  return {
    'The first load, which moves the files into the database': { dev3d: () => load, rounds: 1, warmUp: 0 },
    'The first listing, which converts the runs': { dev3d: () => listing, rounds: 1, warmUp: 0 },
  };
}

await reportGrowth('Runs in a home of dev3d 0.1', { sizes: [RUN_COUNT / 10, RUN_COUNT], createJobs }, [
  'Each run has three JSON files: itself, its steps and its session. Each row is measured once.',
]);
