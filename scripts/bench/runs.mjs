import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedModel } from '@dev3d/testing/model';
import { reportGrowth } from './growth.mjs';
import { createHarness, launchBrowser } from './harness.mjs';

const PAGE_SIZE = 50;
const browser = await launchBrowser();

async function createJobs(count, defer) {
  const harness = createHarness(defer);
  const { host } = await harness.host();
  const model = await scriptedModel(() => 'The summary is short. '.repeat(40));
  defer(() => model.close());
  writeFileSync(join(harness.home, 'agent.json'), JSON.stringify(model.config));
  const agent = model.agent(host);
  const run = async () => assert.equal((await agent.run({ brief: 'Summarise the week.' })).status, 'done');
  for (let stored = 0; stored < count; stored++) await run();
  const { id } = (await agent.runs.list({ limit: count })).at(-1);
  const rest = await harness.serve();
  const expectLength = (length, list) => async () => assert.equal((await list()).length, length);
  const readStoredRuns = (length) =>
    expectLength(length, () => host.store.list('agent/runs', { reverse: true, limit: length }));
  return {
    'Library: the newest 50': {
      dev3d: expectLength(PAGE_SIZE, () => agent.runs.list()),
      floor: readStoredRuns(PAGE_SIZE),
    },
    'Library: all': {
      dev3d: expectLength(count, () => agent.runs.list({ limit: count })),
      floor: readStoredRuns(count),
    },
    'Library: the oldest, with its turns': () => agent.runs.get(id),
    'Library: the latest in a workspace, as for --continue': expectLength(1, () =>
      agent.runs.list({ workspacePath: host.paths.workspaceRoot, userId: null, limit: 1 }),
    ),
    'CLI: the newest 50': expectLength(PAGE_SIZE, async () =>
      JSON.parse(await harness.cli(['runs', '--limit', String(PAGE_SIZE), '--json'])),
    ),
    'REST: the newest 50': expectLength(PAGE_SIZE, () => rest.requestJson('GET', '/runs')),
    'REST: all': expectLength(count, () => rest.requestJson('GET', `/runs?limit=${count}`)),
    'Console: open the runs': {
      dev3d: () => rest.visit(browser, 'runs', (page) => page.locator('.item').first().waitFor()),
      rounds: 3,
    },
    'Library: one more run': { dev3d: run, rounds: 21 },
    'CLI: one more run': async () =>
      assert.equal(JSON.parse(await harness.cli(['run', 'Summarise the week.', '--json'])).status, 'done'),
  };
}

await reportGrowth('Stored runs', { sizes: [100, 1_000], createJobs }, [
  'Each run is one call of a loopback model. The floor reads and parses the same documents.',
]);
await browser.close();
