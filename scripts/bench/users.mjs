import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { createSqliteStore } from '@dev3d/host/store';
import { reportGrowth } from './growth.mjs';
import { createHarness, node, times } from './harness.mjs';
import { interleave, median, timed } from './measure.mjs';
import { report } from './report.mjs';

const STORED_USER_COUNT = Number(process.env.DEV3D_BENCH_USERS ?? 100_000);
const ACTIVE_USER_COUNT = STORED_USER_COUNT / 10;
const IDLE_PLUGIN_COUNT = 100;
const USERS_PER_COMMIT = 2_000;
const TOKEN_BYTES = 20;

const cleanups = [];
const createToken = () => `tok_${randomBytes(TOKEN_BYTES).toString('hex')}`;
const createBody = (expression) => `tool('run', () => ''); api.registerTool({
  name: 'length', description: 'For a benchmark.', parameters: { type: 'object' },
  run: (args, ctx) => ({ ok: true, content: String(${expression}) }) });`;
const contributes = { toolNames: ['run', 'length'] };

async function createUsersHost() {
  const harness = createHarness((cleanup) => cleanups.push(cleanup));
  harness.add('bench.plain', { body: createBody(createToken().length), contributes });
  harness.add('bench.scoped', {
    body: createBody('ctx.secrets.token.length'),
    contributes,
    secrets: [{ key: 'token', label: 'Token', required: true, scope: 'user' }],
  });
  return { harness, host: (await harness.host({ start: 'lazy' })).host };
}

const storeSecret = (host, index) => host.setSecret('bench.scoped', 'token', createToken(), { userId: `u${index}` });

/** Merges the commits of many `setSecret` calls for new users, since a flush for each would take minutes. */
async function storeSecrets(harness, from, to) {
  const store = createSqliteStore({ path: join(harness.home, 'store/store.db') });
  const pendingWrites = [];
  const commit = async (transaction) => {
    pendingWrites.push(...transaction.writes);
    return new Map();
  };
  const host = harness.createHost({ store: { ...store, commit }, start: 'lazy' });
  for (let index = from; index < to; index++) {
    await storeSecret(host, index);
    if (index % USERS_PER_COMMIT === 0 || index === to - 1) await store.commit({ writes: pendingWrites.splice(0) });
  }
  await host.close();
  await store.close();
}

async function measureMedianMs(count, work) {
  const durations = [];
  for (let index = 0; index < count; index++) durations.push((await timed(() => work(index))).ms);
  return median(durations);
}

/** The host has a process of its own, so that the benchmark's imports do not count toward its memory. */
async function measureFootprint(harness, hostOptions, toolNames, userCount) {
  const script = join(import.meta.dirname, 'users/footprint.mjs');
  return JSON.parse(await node([script, JSON.stringify({ hostOptions, toolNames, userCount })], harness.options));
}

const { harness, host } = await createUsersHost();
let storedUserCount = 0;

async function createGrowthJobs(userCount) {
  await storeSecrets(harness, storedUserCount, userCount);
  storedUserCount = userCount;
  let userIndex = userCount;
  const callAsNextUser = async (callingHost) => {
    const { content } = await callingHost.callTool(
      'bench_scoped_length',
      {},
      { caller: { userId: `u${--userIndex}` } },
    );
    assert.equal(content, String(createToken().length));
  };
  return {
    'Start a host, to its first result': async () => {
      await using newHost = harness.createHost({ start: 'lazy' });
      return await timed(() => callAsNextUser(newHost));
    },
    "A user's first call": { dev3d: () => callAsNextUser(host), rounds: 51 },
    'Store a secret': { dev3d: () => storeSecret(host, --userIndex), rounds: 51 },
    'Delete a user': async () => {
      const deletion = await timed(() => host.deleteUser(`u${--userIndex}`));
      await storeSecret(host, userIndex);
      return deletion;
    },
    'The newest audit entries': () => host.listAuditEntries(),
  };
}

const sizes = [ACTIVE_USER_COUNT, STORED_USER_COUNT];
await reportGrowth('Stored users', { sizes, createJobs: createGrowthJobs }, ['Each user has one secret.']);

const usersFootprint = await measureFootprint(harness, { start: 'lazy' }, ['bench_scoped_length'], ACTIVE_USER_COUNT);

const idleHarness = createHarness((cleanup) => cleanups.push(cleanup));
const idleToolNames = times(IDLE_PLUGIN_COUNT, (index) => {
  idleHarness.add(`bench.p${index}`, { body: `tool('run', () => '');`, activation: 'onDemand' });
  return `bench_p${index}_run`;
});
const idleFootprint = await measureFootprint(idleHarness, { limits: { idleTimeoutMs: 1000 } }, idleToolNames, 1);

const measureCall = (tool) => async () => {
  const call = (index) => host.callTool(tool, {}, { caller: { userId: `u${index % 100}` } });
  assert.equal((await call(0)).content, String(createToken().length));
  return 1000 * (await measureMedianMs(2000, call));
};
const callFigures = await interleave({
  dev3d: measureCall('bench_scoped_length'),
  floor: measureCall('bench_plain_length'),
});

const { harness: smallHarness, host: smallHost } = await createUsersHost();
await storeSecrets(smallHarness, 0, 10);
const storeFigures = await interleave({
  dev3d: () => measureMedianMs(50, (index) => storeSecret(host, (index * 1999) % STORED_USER_COUNT)),
  floor: () => measureMedianMs(50, (index) => storeSecret(smallHost, index % 10)),
});

report(
  'Many users',
  [
    {
      name: `${ACTIVE_USER_COUNT.toLocaleString('en')} users, one call each: plugin processes`,
      unit: 'count',
      figures: { dev3d: usersFootprint.processCount },
      target: { atMost: 1 },
    },
    {
      name: 'The same: resident memory, host included',
      unit: 'MB',
      figures: { dev3d: usersFootprint.totalMb },
      target: { atMost: 300 },
    },
    { name: "A call with a user's secret, p50", unit: 'µs', figures: callFigures, target: { ofFloor: 1.2 } },
    {
      name: `Storing one user's secret among ${STORED_USER_COUNT.toLocaleString('en')}, p50`,
      unit: 'ms',
      figures: storeFigures,
      target: { ofFloor: 1.2 },
    },
    {
      name: '100 onDemand plugins, once idle: plugin processes',
      unit: 'count',
      figures: { dev3d: idleFootprint.processCount },
      target: { atMost: 0 },
    },
  ],
  ['The floors are a call to a plugin without user scope, and storing a secret among 10 users. The store is SQLite.'],
);
for (const cleanup of cleanups) await cleanup();
