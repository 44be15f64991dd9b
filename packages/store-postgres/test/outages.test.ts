import { createPluginHost, HostError } from '@dev3d/host';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { createHostFixture, createToolPlugin, getToolContent } from '../../host/test/fixture.js';
import { createPostgresStore } from '../src/index.js';
import { startPostgresServer } from './postgres-server.js';
import { startTcpProxy } from './tcp-proxy.js';

const server = await startPostgresServer();
afterAll(() => server.close());

const encryptionKey = 'ab'.repeat(32);
const UNAVAILABLE = { code: 'store-unavailable' };
const FAILED_CALL = { ok: false, problems: [expect.objectContaining(UNAVAILABLE)] };
const PLUGINS = {
  plain: createToolPlugin('acme.plain', { run: 'return run;' }, { top: 'const run = Math.random();' }),
  counter: createToolPlugin('acme.counter', {
    add: `api.state.set('count', (api.state.get('count') ?? 0) + 1); return api.state.get('count');`,
  }),
};

function createReplica(url, { timeoutMs = undefined, plugins = {}, ...options } = {}) {
  const store = createPostgresStore({ url, timeoutMs });
  const fixture = createHostFixture({ ...PLUGINS, ...plugins });
  const host = createPluginHost({ ...fixture.options, store, encryptionKey, log: () => {}, ...options });
  onTestFinished(() => host.close().then(store.close));
  return host;
}

async function runDuringOutage(work) {
  await server.stop();
  try {
    await work();
  } finally {
    await server.start();
  }
}

it.each([
  { hadGuard: false, expected: { ok: true } },
  { hadGuard: true, expected: { ok: false, fault: 'denied' } },
])(
  'blocks calls during an outage only if the plugin in error had a guard: $hadGuard',
  async ({ hadGuard, expected }) => {
    const url = await server.createDatabase();
    const createPlugins = (setup) => ({
      other: createToolPlugin('acme.other', {}, { setup, permissions: ['agents'] }),
    });
    await createReplica(url, { plugins: createPlugins(hadGuard ? `api.hook('tool.before', () => {});` : '') }).load();
    const host = createReplica(url, { plugins: createPlugins(`throw new Error('Invalid.');`) });
    await host.load();
    await runDuringOutage(async () => expect(await host.callTool('acme_plain_run', {})).toMatchObject(expected));
  },
);

it('serves the calls that need no store during an outage, fails the others, and recovers', async () => {
  const url = await server.createDatabase();
  const host = createReplica(url);
  await host.load();
  const run = await getToolContent(host, 'acme_plain_run');
  expect(await getToolContent(host, 'acme_counter_add')).toBe('1');
  await runDuringOutage(async () => {
    expect(await host.callTool('acme_counter_add', {})).toMatchObject({
      ok: false,
      content: expect.stringContaining(`${new URL(url).pathname} is unavailable`),
    });
    await expect(host.disable('acme.plain')).rejects.toMatchObject(UNAVAILABLE);
    await expect(host.reload('acme.plain')).rejects.toMatchObject(UNAVAILABLE);
    await expect(host.refresh()).rejects.toMatchObject(UNAVAILABLE);
    expect(await getToolContent(host, 'acme_plain_run')).toBe(run);
  });
  expect(await getToolContent(host, 'acme_counter_add')).toBe('2');
  expect(await getToolContent(host, 'acme_plain_run')).toBe(run);
});

it.each([
  ['is unavailable', () => Promise.reject(new HostError('store-unavailable', 'The connection was lost.'))],
  ['is full', () => Promise.reject(new HostError('store-unwritable', 'The disk is full.'))],
  ['is silent', (recovered) => recovered.then(() => undefined)],
])('restarts a plugin whose activation fails because the store %s', async (_, failCommit) => {
  const store = createPostgresStore({ url: await server.createDatabase() });
  onTestFinished(() => store.close());
  const setup = `api.state.update('schema', () => 2);`;
  const fixture = createHostFixture({
    p: createToolPlugin('acme.p', { read: `return api.state.get('schema');` }, { setup }),
  });
  const recovery = Promise.withResolvers();
  let hasRecovered = false;
  const commit = (transaction, options) =>
    !hasRecovered && transaction.writes.some(({ collection }) => collection.startsWith('state/'))
      ? failCommit(recovery.promise)
      : store.commit(transaction, options);
  const host = await fixture.host({ store: { ...store, commit }, encryptionKey, limits: { activationMs: 4_000 } });
  expect(await host.callTool('acme_p_read', {})).toMatchObject({ ok: false });
  hasRecovered = true;
  recovery.resolve();
  await expect.poll(() => getToolContent(host, 'acme_p_read')).toBe('2');
});

it('starts a plugin whose first use was during an outage', async () => {
  const host = createReplica(await server.createDatabase(), { start: 'lazy' });
  await host.load();
  const run = await getToolContent(host, 'acme_plain_run');
  await runDuringOutage(async () => {
    expect(await host.callTool('acme_counter_add', {})).toMatchObject(FAILED_CALL);
    expect(await getToolContent(host, 'acme_plain_run')).toBe(run);
  });
  await expect.poll(() => getToolContent(host, 'acme_counter_add')).toBe('1');
});

it('loads by itself after its first load has failed', async () => {
  const host = createReplica(await server.createDatabase());
  await runDuringOutage(async () => {
    await expect(host.load()).rejects.toMatchObject(UNAVAILABLE);
    expect(await host.callTool('acme_plain_run', {})).toMatchObject(FAILED_CALL);
    const ownTool = { name: 'shell', effect: 'process', run: () => ({ ok: true, content: 'ran' }) };
    expect(await host.callOwnTool(ownTool, {})).toMatchObject(FAILED_CALL);
    expect(await host.runCommand('acme.plain:any', '')).toMatchObject(FAILED_CALL);
  });
  await expect.poll(() => host.records().map(({ running }) => running)).toEqual([true, true]);
});

it('applies a change that was committed while its connections were half-open', async () => {
  const url = await server.createDatabase();
  const proxy = await startTcpProxy(url);
  const [operator, replica] = [createReplica(url, { start: 'lazy' }), createReplica(proxy.url, { timeoutMs: 1_000 })];
  await operator.load();
  await expect.poll(() => replica.load()).toBeUndefined();
  proxy.startPartition();
  await operator.disable('acme.plain');
  expect(replica.record('acme.plain').status).toBe('loaded');
  proxy.endPartition();
  await expect.poll(() => replica.record('acme.plain').status).toBe('disabled');
});
