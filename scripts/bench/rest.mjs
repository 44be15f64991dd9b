import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Pool } from 'undici';
import { measureServerCpuMicroseconds } from './echo/load.mjs';
import { interleave, median, timed } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const PLUGINS = 1000;
const IN_FLIGHT = 32;
const TOKEN = 'a-token-for-the-benchmark';

const pluginsDir = createScratchDirectory();
cpSync(join(import.meta.dirname, 'echo/plugins'), pluginsDir, { recursive: true });
for (let index = 1; index < PLUGINS; index++) {
  const skills = [{ id: `s${index}`, name: 'Notes', description: 'Keeps notes.', body: 'Write it down. '.repeat(100) }];
  const metadata = { name: `Plugin ${index}`, version: '1.0.0', description: 'One of many plugins.', apiVersion: '1' };
  const manifest = { id: `bench.p${index}`, ...metadata, permissions: ['skills'], contributes: { skills } };
  mkdirSync(join(pluginsDir, `p${index}`));
  writeFileSync(join(pluginsDir, `p${index}`, 'plugin.json'), JSON.stringify(manifest));
}

async function startServer(side) {
  const child = fork(join(import.meta.dirname, 'fresh/rest-server.mjs'), [
    side,
    pluginsDir,
    createScratchDirectory(),
    TOKEN,
  ]);
  const pool = new Pool((await once(child, 'message'))[0], { connections: IN_FLIGHT });
  const headers = { authorization: `Bearer ${TOKEN}` };
  const requestJson = async (method, path, body) => (await pool.request({ method, path, headers, body })).body.json();
  return {
    pid: child.pid,
    async call(text) {
      const { content } = await requestJson(
        'POST',
        '/api/tools/bench_echo_echo/call',
        JSON.stringify({ arguments: { text } }),
      );
      assert.ok(content === text);
      return content;
    },
    list: async () => assert.equal((await requestJson('GET', '/api/plugins')).length, PLUGINS),
    async close() {
      await pool.close();
      child.disconnect();
      await once(child, 'exit');
    },
  };
}

const createLatencyRow = (name, times, work) => ({
  name: `${name}, p50`,
  unit: 'µs',
  async measure(server) {
    const durations = [];
    for (let time = 0; time < times; time++) durations.push((await timed(() => work(server))).ms * 1000);
    return median(durations);
  },
});

async function callsPerSecond(server) {
  const callsEach = 100;
  async function caller(_, index) {
    for (let call = 0; call < callsEach; call++) await server.call(`hello ${index}`);
  }
  const { ms } = await timed(() => Promise.all(Array.from({ length: IN_FLIGHT }, caller)));
  return (IN_FLIGHT * callsEach * 1000) / ms;
}

const longText = 'The café said "open at nine".\n'.repeat(3300);
const rows = [
  {
    name: `Tool calls, ${IN_FLIGHT} in flight`,
    unit: 'calls/s',
    higherIsBetter: true,
    target: { floorShare: 0.9 },
    measure: callsPerSecond,
  },
  {
    name: "The server's CPU time for each",
    unit: 'µs',
    measure: (server) => measureServerCpuMicroseconds({ echo: server.call }, server.pid, IN_FLIGHT),
  },
  createLatencyRow('Tool call', 500, (server) => server.call('hello')),
  createLatencyRow('Tool call of 100 KB', 30, (server) => server.call(longText)),
  createLatencyRow('Listing 1,000 plugins', 30, (server) => server.list()),
];
const [ours, floor] = [await startServer('dev3d'), await startServer('floor')];
for (const row of rows) {
  row.figures = await interleave({ dev3d: () => row.measure(ours), floor: () => row.measure(floor) });
}
await Promise.all([ours.close(), floor.close()]);

report('REST', rows, [
  'Each server is a process of its own with 1,000 plugins, asked over loopback on connections that are kept alive.',
  'The floor is a bare Hono route, with no token, Host, Origin or body check and no metrics.',
  'It calls the same sandboxed echo tool, and for the listing turns ready-made rows into JSON.',
]);
