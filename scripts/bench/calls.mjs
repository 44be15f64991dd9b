import assert from 'node:assert/strict';
import { callsPerSecond, IN_FLIGHT, measureCpuMicroseconds, medianMicroseconds, createText } from './echo/load.mjs';
import { bindMeasurement, SAME_PROCESS, SEPARATE_PROCESS, SIDE_NOTES } from './echo/sides.mjs';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';

const IDLE_MS = 10;

const latency = (name, text, calls, target, idleMs) => ({
  name: `${name}, p50`,
  unit: 'µs',
  target,
  measure: (tool) => medianMicroseconds(tool, text, calls, idleMs),
});

const createCpuRow = (name, calls, idleMs) => ({
  name,
  unit: 'µs',
  target: { lead: 1 },
  measure: (tool) => measureCpuMicroseconds(tool, 'hello', calls, idleMs),
});
const cpuRows = [
  createCpuRow('CPU time of a call', 4000),
  createCpuRow(`CPU time of a call after ${IDLE_MS} ms idle`, 40, IDLE_MS),
];

const throughput = (name, text, target) => ({
  name: `${name}, ${IN_FLIGHT} in flight`,
  unit: 'calls/s',
  higherIsBetter: true,
  target,
  measure: (tool) => callsPerSecond(tool, text),
});

async function measureRows(sides, rows) {
  const tools = {};
  for (const [name, start] of Object.entries(sides)) {
    tools[name] = await start();
    assert.notEqual(await tools[name].echo(7), 7, `${name} does not check arguments`);
  }
  for (const row of rows) row.figures = await interleave(bindMeasurement(tools, row.measure));
  for (const tool of Object.values(tools)) await tool.close();
  return { rows, layers: tools.dev3d.layers };
}

const sandboxed = await measureRows(SEPARATE_PROCESS, [
  latency('Sandboxed call', 'hello', 2000, { lead: 5 }),
  throughput('Sandboxed calls', 'hello', { lead: 8 }),
  latency(`Sandboxed call after ${IDLE_MS} ms idle`, 'hello', 40, undefined, IDLE_MS),
  ...(process.platform === 'linux' ? cpuRows : []),
  latency('Sandboxed call of 1 KB', createText(1000), 1000),
  throughput('Sandboxed calls of 1 KB', createText(1000)),
  latency('Sandboxed call of 100 KB', createText(100_000), 50),
  latency('Sandboxed call of 5 MB', createText(5_000_000), 1),
]);
const inline = await measureRows(SAME_PROCESS, [
  throughput('Inline calls', 'hello', { lead: 10 }),
  throughput('Inline calls of 1 KB', createText(1000)),
]);

report(
  'Tool calls',
  [...sandboxed.rows, ...inline.rows],
  [
    'An echo tool, over stdio for the sandboxed rows and in memory for the inline ones. Every answer is compared.',
    `dev3d and MCP check arguments and keep their default deadlines. Sandbox: ${sandboxed.layers.join(', ')}.`,
    ...SIDE_NOTES,
  ],
);
