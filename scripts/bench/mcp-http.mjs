import { addEchoServer } from './echo/added-server.mjs';
import {
  connectLoadGenerator,
  connectOfficialClient,
  SESSION_REVISION,
  STATELESS_REVISION,
} from './echo/http-clients.mjs';
import { callsPerSecond, createText, measureServerCpuMicroseconds, medianMicroseconds } from './echo/load.mjs';
import { bindMeasurement } from './echo/sides.mjs';
import { startSupergateway } from './echo/supergateway.mjs';
import { createHarness } from './harness.mjs';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';

const CONNECTIONS = 32;
/** In each revision, supergateway's fastest mode. By default it starts a process for every request. */
const SUPERGATEWAY_SETTINGS = {
  [SESSION_REVISION]: { stateful: true },
  [STATELESS_REVISION]: { processSharing: 'all' },
};
const revisions = process.env.BENCH_REVISION ? [process.env.BENCH_REVISION] : Object.keys(SUPERGATEWAY_SETTINGS);

const createThroughputRow = (size, text, { warmUp = 1, target }) => ({
  name: `${size}, ${CONNECTIONS} connections`,
  unit: 'calls/s',
  higherIsBetter: true,
  target,
  schedule: { rounds: 5, warmUp },
  measure: ({ generator }) => callsPerSecond(generator, text, { inFlight: CONNECTIONS, batchSize: 1 }),
});

const createLatencyRow = (size, text, callCount) => ({
  name: `${size}, official client, p50`,
  unit: 'µs',
  target: { lead: 1 },
  schedule: { rounds: 5 },
  measure: ({ client }) => medianMicroseconds(client, text, callCount),
});

const ROWS = [
  createThroughputRow('small', 'hello', { warmUp: 5, target: { lead: 2 } }),
  {
    name: "small, the HTTP server's CPU time",
    unit: 'µs',
    schedule: { rounds: 3, warmUp: 0 },
    measure: ({ generator, pid }) => measureServerCpuMicroseconds(generator, pid, CONNECTIONS),
  },
  createThroughputRow('1 KB', createText(1e3), { target: { lead: 2 } }),
  createThroughputRow('100 KB', createText(1e5), {}),
  createLatencyRow('small', 'hello', 100),
  createLatencyRow('1 KB', createText(1e3), 50),
  createLatencyRow('100 KB', createText(1e5), 20),
  createLatencyRow('3 MB', createText(3e6), 1),
];

async function measureRevision(revision, servers) {
  const sides = {};
  for (const [side, server] of Object.entries(servers)) {
    const generator = await connectLoadGenerator(server, revision, CONNECTIONS);
    sides[side] = { pid: server.pid, generator, client: await connectOfficialClient(server, revision) };
  }
  const rows = [];
  for (const row of ROWS) {
    const figures = await interleave(bindMeasurement(sides, row.measure), row.schedule);
    rows.push({ ...row, name: `${revision}: ${row.name}`, figures });
  }
  for (const { generator, client } of Object.values(sides)) await Promise.all([generator.close(), client.close()]);
  return rows;
}

const harness = createHarness(() => undefined);
const toolName = await addEchoServer(harness);
const rows = [];
for (const revision of revisions) {
  const dev3d = { ...(await harness.serve()), toolName };
  const supergateway = await startSupergateway(SUPERGATEWAY_SETTINGS[revision], harness.options);
  rows.push(...(await measureRevision(revision, { dev3d, supergateway })));
  await Promise.all([dev3d.close(), supergateway.close()]);
}

report('MCP over HTTP', rows, [
  'One stdio server that imports no library echoes the text, behind dev3d serve and behind supergateway, on loopback.',
  'dev3d sandboxes the server, checks the token and the arguments, and records metrics. supergateway has logging off.',
  `supergateway runs with --stateful for ${SESSION_REVISION}, and with processSharing "all" for ${STATELESS_REVISION}.`,
  'The load generator is an undici pool that verifies each id and result. It shares the cores with the servers.',
  'The largest size is 3 MB, because supergateway rejects a request over 4 MB.',
]);
