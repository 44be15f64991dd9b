import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reportGrowth } from './growth.mjs';
import { timed } from './measure.mjs';
import { createHarness, launchBrowser, times } from './harness.mjs';

/** For calls of a few milliseconds, where one garbage collection or compilation would decide a median of five. */
const STEADY_STATE_ROUNDS = { rounds: 21, warmUp: 5 };
const browser = await launchBrowser();
const hasCode = (index) => index % 100 === 7;

function createPluginSpec(index) {
  const settings = [{ key: 'limit', label: 'Limit', type: 'number', default: 5 }];
  if (hasCode(index)) return { settings, activation: 'onDemand', body: `tool('hello', () => 'hello ${index}');` };
  const skills = [
    { id: `s${index}`, name: 'Notes', description: `On topic ${index}.`, body: 'Write it down. '.repeat(60) },
  ];
  return { settings, permissions: ['skills'], contributes: { skills } };
}

/** Runs in the page: the time from typing a filter to the frame that shows its result. */
async function measureFiltering() {
  const { document, Event, requestAnimationFrame } = globalThis;
  const field = document.querySelector('input[type=search]');
  const start = performance.now();
  field.value = 'bench.p7';
  field.dispatchEvent(new Event('input'));
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector('.item').textContent.includes('bench.p7'));
  return { ms: performance.now() - start };
}

async function createJobs(count, defer) {
  const harness = createHarness(defer);
  for (let index = 0; index < count; index++) harness.add(`bench.p${index}`, createPluginSpec(index));
  const toolCount = times(count, hasCode).filter(Boolean).length;
  const assertComplete = (list) => assert.equal(list.length, count);
  const boot = async () => {
    const host = harness.createHost();
    const { ms } = await timed(() => host.load());
    assert.equal(host.contributions().tools.length, toolCount);
    await host.close();
    return { ms };
  };
  const readAll = () =>
    assertComplete(
      readdirSync(harness.pluginsDir).map((name) =>
        JSON.parse(readFileSync(join(harness.pluginsDir, name, 'plugin.json'), 'utf8')),
      ),
    );
  const first = await boot();
  const { host, callTool } = await harness.host();
  const rest = await harness.serve();
  let limit = 0;
  const waitForList = (page) => page.locator('.item').first().waitFor();
  return {
    'Library: first boot, once': { dev3d: () => first, rounds: 1, warmUp: 0 },
    'Library: later boot': { dev3d: boot, floor: readAll },
    'Library: records()': { dev3d: () => assertComplete(host.records()), ...STEADY_STATE_ROUNDS },
    'Library: contributions()': {
      dev3d: () => assert.equal(host.contributions().skills.length, count - toolCount),
      ...STEADY_STATE_ROUNDS,
    },
    'Library: a call': { dev3d: async () => assert.equal(await callTool('bench_p7_hello'), 'hello 7'), rounds: 201 },
    'Library: reload one': () => host.reload('bench.p7'),
    'Library: configure one': () => host.configure('bench.p1', { limit: ++limit }),
    'CLI: list': async () => assertComplete(JSON.parse(await harness.cli(['list', '--json']))),
    'CLI: call': async () => assert.match(await harness.cli(['call', 'bench_p7_hello']), /hello 7/),
    'CLI: config': () => harness.cli(['config', 'bench.p1', `limit=${++limit}`]),
    'REST: list': async () => assertComplete(await rest.requestJson('GET', '/plugins')),
    'REST: one plugin': () => rest.requestJson('GET', '/plugins/bench.p9'),
    'REST: contributions': async () =>
      assert.equal((await rest.requestJson('GET', '/contributions')).tools.length, toolCount),
    'REST: configure one': () =>
      rest.requestJson('PATCH', '/plugins/bench.p1/settings', { values: { limit: ++limit } }),
    'MCP: start, and list tools and skills': async () => {
      let client;
      const { ms, result } = await timed(async () => {
        client = await harness.mcp();
        return [...(await client.listTools()).tools, ...(await client.listResources()).resources];
      });
      await client.close();
      assertComplete(result);
      return { ms };
    },
    'Console: open the list': { dev3d: () => rest.visit(browser, '', waitForList), rounds: 3 },
    'Console: filter it': {
      dev3d: () => rest.visit(browser, '', (page) => waitForList(page).then(() => page.evaluate(measureFiltering))),
      rounds: 3,
    },
  };
}

await reportGrowth('Many plugins', { sizes: [10, 1_000, 10_000], createJobs }, [
  'One plugin in 100 has code and starts on demand; each of the others has a skill of 1 KB.',
  'The first boot validates all, and builds and starts each code plugin once. The floor reads and parses each manifest.',
  'The console is in headless Chromium on the same cores, with an empty cache. It is found through DEV3D_CHROMIUM.',
]);
await browser.close();
