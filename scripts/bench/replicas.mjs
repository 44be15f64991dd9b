// Hosts on one PostgreSQL store: how soon a change arrives, and what idle hosts send.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPostgresStore } from '@dev3d/store-postgres';
import { startPostgresServer } from '../../packages/store-postgres/test/postgres-server.ts';
import { createHarness, times } from './harness.mjs';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';

const IDLE_HOST_COUNT = 100;
const IDLE_SECONDS = 20;
const KEEP_ALIVE_SQL = 'SELECT 1';

await using cleanup = new AsyncDisposableStack();
const server = cleanup.adopt(await startPostgresServer({ fsync: true }), ({ close }) => close());

function createHarnessWithPlugins(pluginCount) {
  const harness = createHarness((dispose) => cleanup.defer(dispose));
  times(pluginCount, (index) => harness.add(`bench.p${index}`, {}));
  return harness;
}

async function startHost(harness, url, namespace) {
  const store = cleanup.adopt(createPostgresStore({ url, namespace }), ({ close }) => close());
  return (await harness.host({ store, encryptionKey: 'ab'.repeat(32) })).host;
}

async function measurePropagation(pluginCount) {
  // Each URL has its own connections, as each process has.
  const startReplica = (name) =>
    startHost(
      createHarnessWithPlugins(pluginCount),
      `${server.url}?application_name=${name}`,
      `plugins-${pluginCount}`,
    );
  const [operator, replica] = [await startReplica('operator'), await startReplica('replica')];
  let enabled = true;
  const dev3d = async () => {
    enabled = !enabled;
    const { promise, resolve } = Promise.withResolvers();
    const stopObserving = replica.observe({ event: () => resolve(performance.now()) });
    const start = performance.now();
    await operator[enabled ? 'enable' : 'disable']('bench.p0');
    const arrival = await promise;
    stopObserving();
    assert.equal(replica.record('bench.p0').enabled, enabled);
    return arrival - start;
  };
  const figures = await interleave({ dev3d }, { rounds: 51, warmUp: 5 });
  return {
    name: `A change reaches another replica, ${pluginCount} plugins`,
    unit: 'ms',
    figures,
    target: { atMost: 50 },
  };
}

async function countIdleQueries() {
  const requests = [];
  const proxy = createServer((client) => {
    const upstream = connect(server.port, '127.0.0.1');
    for (const socket of [client, upstream]) socket.unref().on('error', () => undefined);
    client.on('data', (request) => requests.push(request));
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  const url = Object.assign(new URL(server.url), { port: proxy.address().port }).href;
  const harness = createHarnessWithPlugins(5);
  for (let index = 0; index < IDLE_HOST_COUNT; index++) await startHost(harness, url, `tenant-${index}`);
  await sleep(2_000);
  assert.ok(requests.length >= IDLE_HOST_COUNT);
  requests.length = 0;
  await sleep(IDLE_SECONDS * 1_000);
  const keepAliveCount = requests.filter((request) => request.includes(KEEP_ALIVE_SQL)).length;
  const unit = `in ${IDLE_SECONDS} s`;
  return [
    { name: `Keep-alives from ${IDLE_HOST_COUNT} idle hosts`, unit, figures: { dev3d: keepAliveCount } },
    {
      name: 'Other queries from them',
      unit,
      figures: { dev3d: requests.length - keepAliveCount },
      target: { atMost: 0 },
    },
  ];
}

report(
  'Replicas',
  [await measurePropagation(10), await measurePropagation(1000), ...(await countIdleQueries())],
  [
    "A change is timed from the call of enable or disable on one host to the other's event, with the durable commit.",
    'Both hosts are in one process, with separate homes and connections. PostgreSQL is on loopback.',
    'The idle hosts each have a namespace. A proxy counts what they send.',
  ],
);
