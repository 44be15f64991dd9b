import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createEchoTool } from './echo/added-server.mjs';
import { callsPerSecond, IN_FLIGHT, medianMicroseconds, createText } from './echo/load.mjs';
import { bindMeasurement } from './echo/sides.mjs';
import { interleave, timed } from './measure.mjs';
import { listDescendants } from './processes.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const PLUGINS = 20;
const DEV3D = join(import.meta.dirname, '../../packages/cli/dist/dev3d.cjs');
const ECHO = join(import.meta.dirname, 'echo/plugins/echo');
const paths = { home: createScratchDirectory(), workspace: createScratchDirectory(), many: createScratchDirectory() };

async function connect(...args) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  const env = { DEV3D_HOME: paths.home };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: paths.workspace }));
  return client;
}

const dev3d = (plugins) => connect(DEV3D, 'mcp', '--plugins', plugins);
const connectPlainServer = (sdk) => connect(join(import.meta.dirname, `echo/mcp${sdk}-stdio.mjs`));

async function measureCalls() {
  const tools = {
    dev3d: createEchoTool(await dev3d(ECHO), 'bench_echo_echo'),
    'MCP 2': createEchoTool(await connectPlainServer(2), 'echo'),
  };
  const throughput = { unit: 'calls/s', higherIsBetter: true, target: { lead: 0.7 } };
  const rows = [
    { name: `Calls, ${IN_FLIGHT} in flight`, ...throughput, measure: (tool) => callsPerSecond(tool, 'hello') },
    {
      name: `Calls of 1 KB, ${IN_FLIGHT} in flight`,
      ...throughput,
      measure: (tool) => callsPerSecond(tool, createText(1000)),
    },
    { name: 'One call at a time, p50', unit: 'µs', measure: (tool) => medianMicroseconds(tool, 'hello', 1000) },
    { name: 'One call of 1 MB, p50', unit: 'µs', measure: (tool) => medianMicroseconds(tool, createText(1e6), 5) },
  ];
  for (const row of rows) row.figures = await interleave(bindMeasurement(tools, row.measure), { warmUp: 3 });
  for (const tool of Object.values(tools)) await tool.close();
  return rows;
}

function writePlugins() {
  const manifest = JSON.parse(readFileSync(join(ECHO, 'plugin.json'), 'utf8'));
  for (let index = 0; index < PLUGINS; index++) {
    const directory = join(paths.many, `echo${index}`);
    cpSync(ECHO, directory, { recursive: true });
    const pluginManifest = { ...manifest, id: `bench.echo${index}`, activation: 'onDemand' };
    writeFileSync(join(directory, 'plugin.json'), JSON.stringify(pluginManifest));
  }
}

/** Starts the servers concurrently and lists their tools. `readMetric` is called while they are still running. */
const measureListing = (readMetric) => async (start) => {
  const list = async (connecting) => ({ client: await connecting, ...(await (await connecting).listTools()) });
  const { ms, result } = await timed(() => Promise.all(start().map(list)));
  assert.equal(result.flatMap(({ tools }) => tools).length, PLUGINS);
  const measured = await readMetric(ms);
  await Promise.all(result.map(({ client }) => client.close()));
  return measured;
};

async function measureTotalMb() {
  await setTimeout(1000);
  return listDescendants().reduce((sum, { mb }) => sum + mb, 0);
}

async function measureStart() {
  const connectPlainServers = (sdk) => () => Array.from({ length: PLUGINS }, () => connectPlainServer(sdk));
  const sides = { dev3d: () => [dev3d(paths.many)], 'MCP 1': connectPlainServers(1), 'MCP 2': connectPlainServers(2) };
  const time = await interleave(
    bindMeasurement(
      sides,
      measureListing((ms) => ms),
    ),
    { rounds: 5 },
  );
  const memory = await interleave(bindMeasurement(sides, measureListing(measureTotalMb)), { rounds: 1, warmUp: 0 });
  return [
    { name: `Start to the tools of ${PLUGINS} plugins`, unit: 'ms', figures: time, target: { lead: 5 } },
    { name: `Memory of ${PLUGINS} idle plugins`, unit: 'MB', figures: memory, target: { lead: 5 } },
  ];
}

writePlugins();
report(
  'dev3d mcp',
  [...(await measureCalls()), ...(await measureStart())],
  [
    'An echo tool, called by the 2.x client over stdio. Through dev3d each call also crosses into the sandbox.',
    'MCP 1 is a plain server on @modelcontextprotocol/sdk 1.x, and MCP 2 one on /server 2.x, which dev3d uses too.',
    `The last rows set one dev3d mcp with ${PLUGINS} onDemand plugins, started before, against ${PLUGINS} servers started together.`,
    'Memory is the sum of the resident sizes, from ps, of all their processes a second after the listing.',
  ],
);
