import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createPluginHost } from '@dev3d/host';
import jsonLines from './echo/floor-lines.cjs';
import { callsPerSecond, IN_FLIGHT, medianMicroseconds, createText } from './echo/load.mjs';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const PLUGIN_DIRECTORIES = { native: 'plugins', Octipus: 'octipus', Alisio: 'alisio', 'MCP server': 'agent-plugin' };
const WITHIN_20_PERCENT = { lead: 0.84 };
/** An agent passes a `caller`, which the host must track for a plugin that may use the application's services. */
const CALLERS = { '': undefined, ' with a caller': { caller: { sessionId: 'bench' } } };

const createLatencyMeasure = (text, calls) => ({
  unit: 'µs',
  measure: (tool) => medianMicroseconds(tool, text, calls),
});
const MEASURES = {
  p50: createLatencyMeasure('hello', 2000),
  [`${IN_FLIGHT} in flight`]: {
    unit: 'calls/s',
    higherIsBetter: true,
    measure: (tool) => callsPerSecond(tool, 'hello'),
  },
  '100 KB, p50': createLatencyMeasure(createText(100_000), 50),
};

async function startEchoHost(directory, options) {
  const pluginsDir = join(import.meta.dirname, 'echo', directory);
  const host = createPluginHost({
    pluginsDir,
    home: createScratchDirectory(),
    workspaceRoot: createScratchDirectory(),
  });
  await host.load();
  const [{ error, toolNames }] = host.records();
  if (error) throw new Error(error);
  return { host, echo: async (text) => (await host.callTool(toolNames[0], { text }, options)).content };
}

/** The same server, with nothing between it and the caller but JSON. */
function createBareClient() {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'echo/agent-plugin/server.mjs')]);
  const pendingCalls = new Map();
  const send = jsonLines(
    { setEncoding: (name) => child.stdout.setEncoding(name), write: (text) => child.stdin.write(text) },
    ({ id, result }) => {
      pendingCalls.get(id)(result.content[0].text);
      pendingCalls.delete(id);
    },
  );
  let id = 0;
  const echo = (text) =>
    new Promise((resolve) => {
      pendingCalls.set(++id, resolve);
      send({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'echo', arguments: { text } } });
    });
  return { echo, close: () => child.kill() };
}

const bare = createBareClient();
const rows = [];
for (const [callerLabel, options] of Object.entries(CALLERS)) {
  const tools = [];
  for (const [format, directory] of Object.entries(PLUGIN_DIRECTORIES))
    tools.push([format, await startEchoHost(directory, options)]);
  for (const [name, { measure, ...row }] of Object.entries(MEASURES)) {
    const sides = Object.fromEntries(tools.map(([format, tool]) => [format, () => measure(tool)]));
    const { native, floor, ...adapted } = await interleave(
      { ...sides, floor: () => measure(bare) },
      { rounds: 11, warmUp: 2 },
    );
    for (const [format, dev3d] of Object.entries(adapted))
      rows.push({
        ...row,
        name: `${format}${callerLabel}, ${name}`,
        target: WITHIN_20_PERCENT,
        figures: { dev3d, native, ...(format === 'MCP server' && { floor }) },
      });
  }
  for (const [, { host }] of tools) await host.close();
}
bare.close();

report('Calls through an adapter', rows, [
  'The same sandboxed echo tool in each format, with its arguments checked and every answer compared.',
  'The peer is the native plugin, which asks only for the "tools" permission.',
  'Agent Plugins and Octipus packages share one runtime. Their server here is a few lines with no library.',
  'The floor is a bare client of that server, with no sandbox, checks or deadlines.',
]);
