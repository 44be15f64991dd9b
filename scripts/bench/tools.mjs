import assert from 'node:assert/strict';
import { reportGrowth } from './growth.mjs';
import { createHarness, times } from './harness.mjs';
import { timed } from './measure.mjs';

const PLUGIN_COUNT = 10;

async function createJobs(toolCount, defer) {
  const harness = createHarness(defer);
  const toolNames = times(toolCount / PLUGIN_COUNT, (index) => `t${index}`);
  const body = toolNames.map((name) => `tool('${name}', () => '${name}');`).join('\n');
  for (let index = 0; index < PLUGIN_COUNT; index++) harness.add(`bench.p${index}`, { body, activation: 'onDemand' });
  const assertComplete = (tools) => assert.equal(tools.length, toolCount);
  const boot = async () => {
    await using host = harness.createHost();
    const { ms } = await timed(() => host.load());
    assertComplete(host.contributions().tools);
    return { ms };
  };
  const firstBoot = await boot();
  const { host, callTool } = await harness.host();
  const rest = await harness.serve();
  const client = await harness.mcp();
  defer(() => client.close());
  return {
    'Library: first boot, once': { dev3d: () => firstBoot, rounds: 1, warmUp: 0 },
    'Library: later boot': boot,
    'Library: contributions()': { dev3d: () => assertComplete(host.contributions().tools), rounds: 21 },
    'Library: a call': { dev3d: async () => assert.equal(await callTool('bench_p7_t7'), 't7'), rounds: 201 },
    'Library: disable and enable one': () => host.disableTool('bench_p1_t1').then(() => host.enableTool('bench_p1_t1')),
    'CLI: call': async () => assert.match(await harness.cli(['call', 'bench_p7_t7']), /t7/),
    'REST: contributions': async () => assertComplete((await rest.requestJson('GET', '/contributions')).tools),
    'MCP: list': async () => assertComplete((await client.listTools()).tools),
  };
}

await reportGrowth('Many tools', { sizes: [1_000, 10_000], createJobs }, [
  `The tools belong to ${PLUGIN_COUNT} onDemand plugins, and have one schema.`,
]);
