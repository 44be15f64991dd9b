import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { createAgentPlugin, createSkillFile } from './mcp-servers.js';
import { getToolContent, startHost, listen } from './fixture.js';

function createResult({ method, params }) {
  if (method === 'initialize')
    return { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'r', version: '1' } };
  if (method === 'tools/list')
    return { tools: [{ name: 'echo', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }] };
  return { content: [{ type: 'text', text: params.arguments.text.repeat(params.arguments.times ?? 1) }] };
}

const formatEvent = (message) =>
  `event: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', id: message.id, result: createResult(message) })}\n\n`;

/** Starts a server with sessions that responds with event streams. `intercept` returns true if it handled the request. */
async function startRemoteServer(intercept = () => false) {
  const state = { session: 1, expiredSessionStatus: 404, requests: [] };
  const port = await listen(
    createServer(async (request, response) => {
      state.requests.push(request);
      if (intercept(request, response)) return;
      if (request.method !== 'POST') return response.writeHead(request.method === 'DELETE' ? 200 : 405).end();
      const message = await json(request);
      const sessionId = request.headers['mcp-session-id'];
      if (message.method !== 'initialize' && sessionId !== `s${state.session}`)
        return response
          .writeHead(sessionId ? state.expiredSessionStatus : 400)
          .end('Bad Request: No valid session ID provided');
      if (message.id === undefined) return response.writeHead(202).end();
      response
        .writeHead(200, { 'content-type': 'text/event-stream', 'mcp-session-id': `s${state.session}` })
        .end(formatEvent(message));
    }),
  );
  return Object.assign(state, { port, url: `http://127.0.0.1:${port}/mcp` });
}

const createRemotePlugin = (url, overrides = {}) => ({
  p: createAgentPlugin('kit', { r: { type: 'streamable-http', url, ...overrides } }, createSkillFile('help')),
});

describe('an MCP server over HTTP', () => {
  it('receives its headers verbatim, and its session is deleted on close', async () => {
    const server = await startRemoteServer();
    const { host } = await startHost(createRemotePlugin(server.url, { headers: { 'X-Team': '${PLUGIN_ROOT}' } }));
    expect(await getToolContent(host, 'kit__r__echo', { text: 'hi' })).toBe('hi');
    expect(host.contributions().tools[0].effect).toBe('external');
    expect(host.records()[0]).toMatchObject({ hasCode: false, warnings: [] });
    await host.close();
    expect(new Set(server.requests.map(({ headers }) => headers['x-team']))).toEqual(new Set(['${PLUGIN_ROOT}']));
    expect(server.requests.at(-1).method).toBe('DELETE');
  });

  it.each([404, 400])('is reconnected when the session has expired (%i), and no call fails', async (status) => {
    const server = await startRemoteServer();
    const { host } = await startHost(createRemotePlugin(server.url));
    server.session++;
    server.expiredSessionStatus = status;
    const texts = ['a', 'b', 'c'];
    expect(await Promise.all(texts.map((text) => getToolContent(host, 'kit__r__echo', { text })))).toEqual(texts);
  });

  it('is retried when it was unavailable at startup', async () => {
    let isUnavailable = true;
    const server = await startRemoteServer((_request, response) => isUnavailable && response.writeHead(503).end());
    const { host } = await startHost({
      p: createAgentPlugin('kit', { r: { type: 'streamable-http', url: server.url } }),
    });
    expect(host.records()[0]).toMatchObject({ toolNames: [], warnings: [expect.stringContaining('did not start')] });
    isUnavailable = false;
    await expect.poll(() => host.records()[0]).toMatchObject({ toolNames: ['kit__r__echo'], warnings: [] });
  });

  it('cannot redirect the host to another origin', async () => {
    const other = await startRemoteServer();
    const server = await startRemoteServer((_request, response) =>
      response.writeHead(307, { location: other.url }).end(),
    );
    const { host } = await startHost(createRemotePlugin(server.url, { headers: { 'X-Key': 'k' } }));
    expect(host.records()[0]).toMatchObject({
      status: 'loaded',
      warnings: [expect.stringContaining('"r" did not start')],
    });
    expect(other.requests).toEqual([]);
  });

  it('reports the secret command after a 401, and works once the token is set', async () => {
    const server = await startRemoteServer(
      ({ headers }, response) => headers.authorization !== 'Bearer the-token' && response.writeHead(401).end(),
    );
    const { host } = await startHost(createRemotePlugin(server.url));
    expect(host.records()[0].warnings[0]).toContain('dev3d secret set kit MCP_R_TOKEN');
    expect(host.records()[0].problems).toMatchObject([
      { code: 'server-unavailable', details: { server: 'r' } },
      { code: 'not-connected', remediation: { action: 'login', pluginId: 'kit', key: 'MCP_R_TOKEN' } },
      { code: 'secret-missing', remediation: { action: 'set-secret', pluginId: 'kit', key: 'MCP_R_TOKEN' } },
    ]);
    await host.setSecret('kit', 'MCP_R_TOKEN', 'the-token');
    expect(await getToolContent(host, 'kit__r__echo', { text: 'hi' })).toBe('hi');
  });

  it('needs a grant when its hostname resolves to a private address', async () => {
    const server = await startRemoteServer();
    const plugin = createRemotePlugin(`https://tools.test:${server.port}/mcp`);
    const { host } = await startHost(plugin, { resolveHost: async () => ['127.0.0.1'] });
    expect(host.records()[0].warnings[0]).toContain(`dev3d grant kit --network tools.test:${server.port}`);
    expect(host.records()[0].problems).toMatchObject([
      { code: 'server-unavailable' },
      { code: 'access-denied', remediation: { access: { network: [`tools.test:${server.port}`] } } },
    ]);
  });

  it('fails a call before the timeout when the response is too large or the connection drops', async () => {
    let isDown = false;
    const server = await startRemoteServer((request) => isDown && request.socket.destroy());
    const { host } = await startHost(createRemotePlugin(server.url), { limits: { messageBytes: 100_000 } });
    expect((await host.callTool('kit__r__echo', { text: 'x', times: 200_000 }, { timeoutMs: 10_000 })).fault).toBe(
      'unavailable',
    );
    isDown = true;
    expect((await host.callTool('kit__r__echo', { text: 'x' })).fault).toBe('unavailable');
    isDown = false;
    expect(await getToolContent(host, 'kit__r__echo', { text: 'x' })).toBe('x');
  });

  it('reports the error of the POST when the URL has neither transport', async () => {
    const server = await startRemoteServer(({ method }, response) =>
      response.writeHead(404).end(`no route for ${method}`),
    );
    const { host } = await startHost(createRemotePlugin(server.url));
    expect(host.records()[0].warnings).toEqual([expect.stringContaining('no route for POST')]);
    expect(server.requests.map(({ method }) => method)).toContain('GET');
  });

  it.each([
    ['sse', 404],
    ['streamable-http', 400],
    ['streamable-http', 404],
    ['streamable-http', 405],
  ])(
    'supports an SSE server declared as %s that rejects a POST with %i, and applies messageBytes',
    async (type, status) => {
      let stream;
      const port = await listen(
        createServer(async (request, response) => {
          if (request.method === 'GET')
            return (stream = response.writeHead(200, { 'content-type': 'text/event-stream' })).write(
              'event: endpoint\ndata: /post\n\n',
            );
          if (request.url !== '/post') return response.writeHead(status).end();
          const message = await json(request);
          response.writeHead(202).end();
          if (message.id !== undefined) stream.write(formatEvent(message));
        }),
      );
      const { host } = await startHost(createRemotePlugin(`http://127.0.0.1:${port}/events`, { type }), {
        limits: { messageBytes: 100_000 },
      });
      for (const text of 'abcde')
        expect(await getToolContent(host, 'kit__r__echo', { text, times: 40_000 })).toHaveLength(40_000);
      expect((await host.callTool('kit__r__echo', { text: 'x', times: 200_000 })).fault).toBe('unavailable');
    },
  );
});
