import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { BINARY, createCliFixture, createToolPlugin } from './fixture.js';

async function waitUntilListening({ output }) {
  await expect.poll(() => output.stdout).toContain('\n');
  const { url, token } = JSON.parse(output.stdout);
  const send = (path, method = 'GET') =>
    fetch(`${url}/api/${path}`, { method, headers: { authorization: `Bearer ${token}` } });
  return { token, send, get: async (path) => (await send(path)).json() };
}

it.skipIf(process.platform === 'win32')('finishes a call in flight on SIGTERM, and ends an open stream', async () => {
  const body = `ctx.log('warn', 'begun');
    const { existsSync } = await import('node:fs');
    while (!existsSync(ctx.workspaceRoot + '/go')) await new Promise((next) => setTimeout(next, 20));
    return { ok: true, content: 'finished' };`;
  const fixture = createCliFixture(createToolPlugin('acme.slow', body, { access: { workspace: 'read' } }));
  const server = fixture.start('serve', '--port', '0', '--json');
  const { send } = await waitUntilListening(server);
  const stream = (await send('events')).text();
  const call = send('tools/acme_slow_run/call', 'POST');
  await expect.poll(() => server.output.stderr).toContain('begun');
  server.child.kill('SIGTERM');
  await expect
    .poll(() =>
      send('health').then(
        ({ ok }) => ok,
        () => false,
      ),
    )
    .toBe(false);
  fixture.write({ 'work/go': '' });
  expect(await (await call).json()).toMatchObject({ content: 'finished' });
  expect(await stream).toContain('resync');
  expect(await server.ended).toMatchObject({ status: 0 });
});

it('reads its token and the install permission from the environment', async () => {
  const env = { DEV3D_TOKEN: 'a-token-for-this-test', DEV3D_ALLOW_PLUGIN_INSTALL: 'true' };
  const server = createCliFixture().startProgram(process.execPath, [BINARY, 'serve', '--port', '0', '--json'], env);
  const { token, get } = await waitUntilListening(server);
  expect(token).toBe(env.DEV3D_TOKEN);
  expect(await get('info')).toMatchObject({ installAllowed: true, hasAgent: true });
  expect(await get('openapi.json')).toMatchObject({ openapi: '3.1.0' });
});

it('rejects a non-numeric port as a usage error', async () => {
  expect(await createCliFixture().run('serve', '--port', 'http')).toMatchObject({ status: 2 });
});

it.skipIf(process.platform === 'win32')('serves the examples for "npm start", in a home of their own', async () => {
  const fixture = createCliFixture({ 'temporary/.keep': '' });
  const env = { DEV3D_HOME: '', HOME: fixture.path('user'), TMPDIR: fixture.path('temporary') };
  const script = join(import.meta.dirname, '../../../scripts/start.mjs');
  const server = fixture.startProgram(process.execPath, [script, '--json'], env);
  const plugins = await (await waitUntilListening(server)).get('plugins');
  const examples = readdirSync(join(import.meta.dirname, '../../../examples'), { withFileTypes: true });
  expect(plugins.map(({ status }) => status)).toEqual(
    examples.filter((entry) => entry.isDirectory()).map(() => 'loaded'),
  );
  server.child.kill('SIGINT');
  expect(await server.ended).toMatchObject({ status: 0 });
  expect([readdirSync(fixture.path('user')), readdirSync(fixture.path('temporary'))]).toEqual([
    ['.dev3d-examples'],
    ['.keep'],
  ]);
});
