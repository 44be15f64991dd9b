// Calls that use plugin state, against a plain call plus one bare database operation. PostgreSQL is measured if
// DEV3D_TEST_POSTGRES is the URL of a server on which this may create a database.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { createPostgresStore } from '@dev3d/store-postgres';
import pg from 'pg';
import { reportGrowth } from './growth.mjs';
import { createHarness } from './harness.mjs';
import { interleave, timed } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const KEY_COUNTS = [100, 100_000];
const OPERATIONS_PER_ROUND = 20;
const CREATE_TABLE = `CREATE TABLE bare (key TEXT PRIMARY KEY, value INTEGER); INSERT INTO bare VALUES ('key', 0)`;
const SELECT = `SELECT value FROM bare WHERE key = 'key'`;
const UPDATE = `UPDATE bare SET value = value + 1 WHERE key = 'key'`;

const body = `
  let writeCount = 1_000_000;
  tool('fill', ({ from, to }) => { for (let index = from; index < to; index++) api.state.set('key' + index, index); });
  tool('plain', () => 1);
  tool('count', () => api.state.keys().length);
  tool('read', () => api.state.get('key7'));
  tool('write', () => api.state.set('key8', writeCount++));
  tool('update', () => api.state.update('key9', (count) => count + 1));`;

function openSqlite(cleanup) {
  const database = cleanup.use(new DatabaseSync(join(createScratchDirectory(), 'bare.db')));
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; ${CREATE_TABLE}`);
  const [select, update] = [database.prepare(SELECT), database.prepare(UPDATE)];
  return { store: undefined, runQuery: () => select.get(), runCommit: () => update.run() };
}

async function connectClient(cleanup, url) {
  const client = new pg.Client(url);
  await client.connect();
  cleanup.defer(() => client.end());
  return client;
}

async function openPostgres(cleanup) {
  const url = new URL(process.env.DEV3D_TEST_POSTGRES);
  const name = `bench_${randomUUID().replaceAll('-', '')}`;
  const administrator = await connectClient(cleanup, url.href);
  await administrator.query(`CREATE DATABASE ${name}`);
  cleanup.defer(() => administrator.query(`DROP DATABASE ${name} WITH (FORCE)`));
  url.pathname = name;
  const client = await connectClient(cleanup, url.href);
  await client.query(CREATE_TABLE);
  const store = createPostgresStore({ url: url.href });
  cleanup.defer(() => store.close());
  return {
    store,
    runQuery: () => client.query({ name: 'select', text: SELECT }),
    runCommit: () => client.query({ name: 'update', text: UPDATE }),
  };
}

/** Returns a function that measures the microseconds of running `steps` in sequence. */
function createTimer(...steps) {
  return async () => {
    const start = performance.now();
    for (let index = 0; index < OPERATIONS_PER_ROUND; index++) for (const step of steps) await step();
    return (1000 * (performance.now() - start)) / OPERATIONS_PER_ROUND;
  };
}

async function fillState(callTool, keyCount) {
  for (let from = 0; from < keyCount; from += 10_000)
    await callTool('bench_p_fill', { from, to: Math.min(from + 10_000, keyCount) });
}

async function createGrowthJobs(keyCount, defer) {
  const harness = createHarness(defer);
  harness.add('bench.p', { body });
  const { host, callTool } = await harness.host();
  const fill = await timed(() => fillState(callTool, keyCount));
  return {
    'Write all keys, once': { dev3d: () => fill, rounds: 1, warmUp: 0 },
    'Restart, and read a key': () => host.reload('bench.p').then(() => callTool('bench_p_read')),
    'List the keys': async () => assert.equal(await callTool('bench_p_count'), String(keyCount)),
    'Read a key': { dev3d: () => callTool('bench_p_read'), rounds: 201 },
    'Write a key': { dev3d: () => callTool('bench_p_write'), rounds: 201 },
  };
}

async function measureStore(storeName, openDatabase) {
  await using cleanup = new AsyncDisposableStack();
  const { store, runQuery, runCommit } = await openDatabase(cleanup);
  const harness = createHarness((dispose) => cleanup.defer(dispose));
  harness.add('bench.p', { body });
  harness.add('bench.stateless', { body: `tool('plain', () => 1);` });
  const { host, callTool } = await harness.host({ store, encryptionKey: 'ab'.repeat(32) });
  const callPlain = () => callTool('bench_p_plain');
  const jobs = [
    ['no state', 'plain', [() => callTool('bench_stateless_plain')], 1.1],
    ['read a key', 'read', [callPlain, runQuery], 1.5],
    ['write a key', 'write', [callPlain, runCommit], 1.5],
    ['update a key', 'update', [callPlain, runQuery, runCommit], undefined],
  ];
  const rows = [];
  for (const keyCount of KEY_COUNTS) {
    await fillState(callTool, keyCount);
    await host.reload('bench.p');
    for (const [name, tool, floorSteps, ofFloor] of jobs) {
      const sides = { dev3d: createTimer(() => callTool(`bench_p_${tool}`)), floor: createTimer(...floorSteps) };
      rows.push({
        name: `${storeName}, ${keyCount.toLocaleString('en')} keys: ${name}`,
        unit: 'µs',
        figures: await interleave(sides, { rounds: 31, warmUp: tool === 'plain' || tool === 'read' ? 150 : 20 }),
        target: ofFloor && { ofFloor },
      });
    }
  }
  return rows;
}

const rows = await measureStore('SQLite', openSqlite);
if (process.env.DEV3D_TEST_POSTGRES) rows.push(...(await measureStore('PostgreSQL', openPostgres)));
report('Plugin state', rows, [
  'Each is one call into a sandboxed plugin. The floor of "no state" is a call into a plugin that never uses state.',
  'The other floors are a plain call plus one prepared query, one durable commit, or both, through node:sqlite or pg.',
]);
await reportGrowth('Many state keys', { sizes: [10_000, 100_000], createJobs: createGrowthJobs }, [
  'The store is SQLite.',
]);
