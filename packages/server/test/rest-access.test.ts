import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Hono } from 'hono';
import { expect, it, onTestFinished } from 'vitest';
import { startHost } from '../../host/test/fixture.js';
import { createApi, serve } from '../src/index.js';
import { ROUTES } from '../src/rest/routes/index.js';
import { createRestClient, listen, createServerFixture, createToolPlugin } from './fixture.js';

const echo = { echo: createToolPlugin('acme.echo', { say: 'return args.text' }) };
const token = 'a-token-for-this-test';

it('requires the token on every route except health, and never reads it from the URL', async () => {
  const { send, runningServer } = await createServerFixture(echo);
  await runningServer.loaded;
  const routes = ROUTES.map(({ method, path }) => `${method} ${path.replace(/:\w+/g, 'acme.echo')}`);
  for (const route of [...routes, 'POST /mcp', 'GET /mcp', 'GET /api/none']) {
    // The callback has a cookie in place of credentials.
    if (route === 'GET /api/oauth/callback') continue;
    for (const authorization of ['', `Bearer ${'x'.repeat(runningServer.token.length)}`]) {
      const { status } = await send(`${route}?token=${runningServer.token}`, undefined, { authorization });
      expect([route, status]).toEqual([route, route.startsWith('GET /api/health') ? 200 : 401]);
    }
  }
});

it("rejects a web page in the operator's browser, even one that has the token", async () => {
  const { send, fetchJson, runningServer } = await createServerFixture(echo);
  const { port } = new URL(runningServer.url);
  const pages = [
    { origin: 'https://other.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { host: `rebound.example:${port}` },
    { host: `127.0.0.1.rebound.example:${port}`, origin: `http://127.0.0.1.rebound.example:${port}` },
  ];
  for (const headers of pages) {
    for (const route of ['POST /api/plugins/acme.echo/disable', 'GET /api/health', 'POST /mcp', 'OPTIONS /api/tools']) {
      const reply = await send(route, undefined, headers);
      expect(reply.status).toBe(403);
      expect(reply.headers['access-control-allow-origin']).toBeUndefined();
    }
  }
  expect(await fetchJson('GET /api/plugins')).toMatchObject([{ status: 'loaded' }]);
  expect(await send('GET /api/plugins', undefined, { origin: runningServer.url })).toMatchObject({ status: 200 });
});

it('works under a prefix of a Hono application, at its public origin', async () => {
  const { host } = await startHost(echo);
  await using api = createApi({ host, token, basePath: '/admin/', origins: ['https://app.example'] });
  const app = new Hono().all('/admin/*', (context) => api.fetch(context.req.raw)).get('/', (c) => c.text('theirs'));
  const headers = { authorization: `Bearer ${token}`, origin: 'https://app.example' };
  const get = async (path) => (await app.request(`https://app.example/admin/api/${path}`, { headers })).json();
  expect(await get('plugins/acme.echo')).toMatchObject({ id: 'acme.echo' });
  expect(await get('openapi.json')).toMatchObject({ servers: [{ url: '/admin' }] });
  expect(await get('runs')).toMatchObject({ error: { code: 'no-agent' } });
  expect(await (await app.request('https://app.example/')).text()).toBe('theirs');
});

it('serves REST and MCP from a Node server that strips its prefix', async () => {
  const { host } = await startHost(echo);
  await using api = createApi({ host, token });
  const port = await listen(
    createServer((request, response) => api.listener(Object.assign(request, { url: request.url.slice(6) }), response)),
  );
  const url = `http://127.0.0.1:${port}/admin`;
  const call = await createRestClient(url, token).fetchJson('POST /api/tools/acme_echo_say/call', {
    arguments: { text: 'rest' },
  });
  expect(call).toMatchObject({ ok: true, content: 'rest' });
  expect(await callOverMcp(url, token)).toBe('mcp');
});

async function callOverMcp(url, token) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  return (await client.callTool({ name: 'acme_echo_say', arguments: { text: 'mcp' } })).content[0].text;
}

it("counts an MCP client's calls, and does not wait for its open stream when it closes", async () => {
  const { runningServer, fetchJson } = await createServerFixture(echo, { drainMs: 600_000 });
  expect(await callOverMcp(runningServer.url, runningServer.token)).toBe('mcp');
  expect(await fetchJson('GET /api/metrics')).toMatchObject([{ tool: 'acme_echo_say', calls: 1 }]);
  await runningServer.close();
});

it('rejects a weak token, and an explicit port that is in use', async () => {
  const { host } = await startHost({});
  expect(() => createApi({ host, token: '' })).toThrow(/at least 16/);
  const port = await listen(createServer());
  await expect(serve({ host, port })).rejects.toThrow(`Port ${port} is in use`);
});

it('uses a free port if the default port is in use', async () => {
  const { host } = await startHost({});
  await using first = await serve({ host });
  await using second = await serve({ host });
  expect(second.url).not.toBe(first.url);
});

it('accepts probes for any Host, and other requests only for its origins', async () => {
  const { send } = await createServerFixture(echo, { origins: ['https://plugins.example.com'] });
  expect(await send('POST /api/refresh', undefined, { host: 'plugins.example.com' })).toMatchObject({ status: 200 });
  expect(await send('GET /api/plugins', undefined, { host: '10.1.2.3:7330' })).toMatchObject({ status: 403 });
  for (const probe of ['live', 'ready'])
    expect(await send(`GET /api/health/${probe}`, undefined, { host: '10.1.2.3:7330' })).toMatchObject({ status: 200 });
});

it('rejects an empty address instead of listening on every interface', async () => {
  await expect(createServerFixture(echo, { hostname: '' })).rejects.toMatchObject({ code: 'invalid-option' });
});

it('responds to health checks while a plugin is still starting', async () => {
  const top = `import { existsSync } from 'node:fs';`;
  const setup = `while (!existsSync(new URL('go', import.meta.url))) await new Promise((next) => setTimeout(next, 20));`;
  const { fetchJson, fixture } = await createServerFixture({ slow: createToolPlugin('acme.slow', {}, { top, setup }) });
  expect(await fetchJson('GET /api/health')).toEqual({ status: 'starting' });
  expect(await fetchJson('GET /api/health/live')).toEqual({ status: 'starting' });
  await expect(fetchJson('GET /api/health/ready')).rejects.toThrow('503');
  const listing = fetchJson('GET /api/plugins');
  fixture.write('plugins/slow', { go: '' });
  expect(await listing).toMatchObject([{ status: 'loaded' }]);
  expect(await fetchJson('GET /api/health')).toEqual({ status: 'ready' });
});
