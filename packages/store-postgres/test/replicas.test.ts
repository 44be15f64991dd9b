import { afterAll, expect, it } from 'vitest';
import { BINARY, createCliFixture, createEchoPlugin } from '../../cli/test/fixture.js';
import { createRestClient } from '../../server/test/fixture.js';
import { runSql, startPostgresServer } from './postgres-server.js';

const server = await startPostgresServer();
afterAll(() => server.close());

const TOKEN = 'a-token-for-this-test';
const CALL = 'POST /api/tools/acme_echo_run/call';

/** Starts the CLI with a home of its own. */
function startCommand(url, args, env = {}) {
  const storeEnv = { DEV3D_STORE: url, DEV3D_ENCRYPTION_KEY: 'ab'.repeat(32), DEV3D_TOKEN: TOKEN, ...env };
  const fixture = createCliFixture(createEchoPlugin('acme.echo'));
  return fixture.startProgram(process.execPath, [BINARY, ...args, '--json'], storeEnv);
}

async function startReplica(url) {
  const args = ['serve', '--port', '0', '--host', '127.0.0.1', '--origin', 'https://plugins.example.com'];
  const { output } = startCommand(url, args);
  await expect.poll(() => output.stdout).toContain('\n');
  const client = createRestClient(JSON.parse(output.stdout).url, TOKEN);
  const getStatus = async (route) => (await client.send(route, undefined, { host: 'plugins.example.com' })).status;
  return { ...client, getStatus };
}

it('serves one configuration from two replicas, one of which starts during an outage', async () => {
  const url = await server.createDatabase();
  const first = await startReplica(url);
  expect(await first.fetchJson(CALL, { arguments: { text: 'hello' } })).toMatchObject({ content: 'hello' });

  await server.stop();
  const second = await startReplica(url);
  expect(await second.getStatus('GET /api/health/live')).toBe(200);
  expect(await second.getStatus('GET /api/health/ready')).toBe(503);
  expect(await second.send('GET /api/plugins')).toMatchObject({
    status: 503,
    body: { error: { code: 'store-unavailable' } },
  });
  expect(await first.getStatus('GET /api/health/ready')).toBe(200);
  expect(await first.fetchJson(CALL, { arguments: { text: 'still' } })).toMatchObject({ content: 'still' });
  await server.start();
  await expect.poll(() => second.getStatus('GET /api/health/ready')).toBe(200);

  const isEnabled = async (replica) => (await replica.fetchJson('GET /api/plugins/acme.echo')).enabled;
  await second.fetchJson('POST /api/plugins/acme.echo/disable');
  await expect.poll(() => isEnabled(first)).toBe(false);
  expect(await startCommand(url, ['enable', 'acme.echo']).ended).toMatchObject({ status: 0 });
  for (const replica of [first, second]) await expect.poll(() => isEnabled(replica)).toBe(true);
});

it('writes to the namespace that DEV3D_STORE_NAMESPACE names', async () => {
  await startCommand(server.url, ['disable', 'acme.echo'], { DEV3D_STORE_NAMESPACE: 'tenant-7' }).ended;
  expect(await runSql(server.url, 'SELECT name FROM dev3d_collections')).toContainEqual({ name: 'tenant-7:plugins' });
});

it.each([
  ['a replica without a token', ['serve', '--port', '0'], { DEV3D_TOKEN: '' }, 'invalid-option'],
  ['another kind of URL', ['list'], { DEV3D_STORE: 'mysql://user:hunter2@127.0.0.1/db' }, 'invalid-option'],
  [
    'a missing database',
    ['list'],
    { DEV3D_STORE: `postgres://dev3d:hunter2@127.0.0.1:${server.port}/none` },
    'store-unavailable',
  ],
])('rejects %s', async (_, args, env, code) => {
  const { status, stdout, stderr } = await startCommand(server.url, args, env).ended;
  expect([status, JSON.parse(stdout).error.code]).toEqual([1, code]);
  expect(stdout + stderr).not.toContain('hunter2');
});
