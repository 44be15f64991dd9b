import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, it, vi } from 'vitest';
import { CLIENT } from './authorization-server.js';
import { startReplicas } from './bundles.js';
import { listen } from './fixture.js';
import { advanceClock, logIn, startTestServer } from './oauth-fixture.js';

const KEY = 'MCP_MAIL_TOKEN';

function createMailServer({ accountId }, token) {
  const server = new McpServer({ name: 'mail', version: '1.0.0' });
  for (const [name, result] of Object.entries({ whoami: accountId, leak: token, send: 'sent' }))
    server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: result }] }));
  return server;
}

/** Starts an MCP server that accepts only tokens for its own URL. Its tool `send` needs the scope `mail.send`. */
async function startProtectedServer(authorizationServer) {
  const state = { metadata: {} };
  const handleRequest = async (request, response) => {
    if (request.url === '/metadata')
      return response.writeHead(200, { 'content-type': 'application/json' }).end(
        JSON.stringify({
          resource: state.url,
          authorization_servers: [authorizationServer.issuer],
          ...state.metadata,
        }),
      );
    const challenge = (status, parameters) =>
      response
        .writeHead(status, { 'www-authenticate': `Bearer resource_metadata="${origin}/metadata", ${parameters}` })
        .end();
    const token = request.headers.authorization?.replace('Bearer ', '');
    const claims = token && (await authorizationServer.findAccessToken(token));
    if (claims?.aud !== state.url) return challenge(401, 'scope="mail.read"');
    const body = await text(request);
    if (body.includes('"name":"send"') && !claims.scope.includes('mail.send'))
      return challenge(403, 'error="insufficient_scope", scope="mail.send"');
    const { method, headers } = request;
    const handler = createMcpHandler(() => createMailServer(claims, token));
    const result = await handler.fetch(new Request(state.url, { method, headers, body: body || undefined }));
    response.writeHead(result.status, Object.fromEntries(result.headers));
    await pipeline(Readable.from(result.body ?? []), response).catch(() => undefined);
  };
  const origin = `http://127.0.0.1:${await listen(createServer(handleRequest))}`;
  return Object.assign(state, { url: `${origin}/mcp` });
}

async function addProtectedServer({ isGranted = true } = {}) {
  const server = await startTestServer();
  const mcpServer = await startProtectedServer(server);
  const { replicas, startReplica } = await startReplicas(1);
  const [host] = replicas;
  const source = [{ name: 'mail', url: mcpServer.url }];
  await host.addServers(source, { approve: (await host.previewServers(source)).fingerprint });
  if (isGranted) await host.grant('mail', { network: [server.host] });
  return { server, mcpServer, host, startReplica };
}

const callMail = (host, tool, userId) => host.callTool(`mail__${tool}`, {}, { caller: userId && { userId } });

it('connects a server that only responds with 401, on every replica, and refreshes once', async () => {
  const { server, host, startReplica } = await addProtectedServer();
  const replica = await startReplica();
  const notConnected = await callMail(host, 'whoami');
  expect(notConnected.fault).toBe('not-connected');
  expect(notConnected.problems.at(-1).remediation).toEqual({ action: 'login', pluginId: 'mail', key: KEY });
  expect(host.record('mail')).toMatchObject({ status: 'loaded', error: null });

  await logIn(replica, server, 'mail');
  await vi.waitUntil(async () => (await callMail(host, 'whoami')).ok, 5_000);
  expect(host.record('mail')).toMatchObject({ problems: [], secrets: [{ key: KEY, set: true, oauth: true }] });
  advanceClock(3_700);
  const results = await Promise.all([host, replica, host, replica].map((each) => callMail(each, 'leak')));
  expect(results.map(({ content }) => content)).toEqual(Array(4).fill('[secret]'));
  expect(server.countRefreshes()).toBe(1);

  await (await server.findAccessToken(server.tokenResponses.at(-1).access_token)).destroy();
  expect(await callMail(host, 'whoami')).toMatchObject({ content: 'operator' });
  expect(server.countRefreshes()).toBe(2);

  await server.revokeGrant('operator');
  advanceClock(3_700);
  expect(await callMail(host, 'whoami')).toMatchObject({ fault: 'not-connected' });
  await vi.waitUntil(() => host.record('mail').secrets.length === 0, 5_000);
  expect(await callMail(host, 'whoami')).toMatchObject({ fault: 'not-connected' });
});

it("requests a missing scope at the next authorization, as the operator's client", async () => {
  const { server, host } = await addProtectedServer();
  await host.setOAuthClient('mail', undefined, CLIENT);
  await logIn(host, server, 'mail');
  expect(await callMail(host, 'send')).toMatchObject({
    fault: 'not-connected',
    problems: [{ details: { scope: 'mail.send' }, remediation: { action: 'login' } }],
  });
  expect(await callMail(host, 'whoami')).toMatchObject({ ok: true });
  await logIn(host, server, 'mail');
  expect(await callMail(host, 'send')).toMatchObject({ content: 'sent' });
  expect(server.tokenResponses.at(-1).scope).toBe('mail.read mail.send');
  expect(server.requests).not.toContain('/reg');
});

it('gives each user their own token, from one client registration', async () => {
  const { server, host } = await addProtectedServer();
  await expect(logIn(host, server, 'mail', 'ada')).rejects.toMatchObject({ code: 'invalid-secret' });
  await host.setUserScope('mail', { secrets: [KEY] });
  for (const userId of ['ada', 'bob']) await logIn(host, server, 'mail', userId);
  expect(server.requests.filter((path) => path === '/reg')).toHaveLength(1);
  for (const userId of ['ada', 'bob'])
    expect(await callMail(host, 'whoami', userId)).toMatchObject({ content: userId });
  expect(await callMail(host, 'whoami', 'eve')).toMatchObject({
    fault: 'not-connected',
    problems: [{ remediation: { action: 'login', userId: 'eve' } }],
  });
  expect(await callMail(host, 'whoami')).toMatchObject({ fault: 'not-connected' });
  advanceClock(3_700);
  expect(await callMail(host, 'leak', 'ada')).toMatchObject({ content: '[secret]' });
  await logIn(host, server, 'mail', 'ada', 'ada-work');
  expect(await callMail(host, 'whoami', 'ada')).toMatchObject({ content: 'ada-work' });
  await host.removeSecret('mail', KEY, { userId: 'ada' });
  expect(await callMail(host, 'whoami', 'ada')).toMatchObject({ fault: 'not-connected' });
});

it('applies the address rules to a discovered server, and rejects the metadata of another issuer or resource', async () => {
  const { server, mcpServer, host } = await addProtectedServer({ isGranted: false });
  await expect(logIn(host, server, 'mail')).rejects.toMatchObject({
    problems: [{ code: 'access-denied', remediation: { access: { network: [server.host] } } }],
  });
  expect(server.requests).toEqual([]);
  await host.grant('mail', { network: [server.host] });
  mcpServer.metadata.authorization_servers = [`${server.issuer}/tenant`];
  server.intercept = async (request) => void (request.url = '/.well-known/openid-configuration');
  await expect(logIn(host, server, 'mail')).rejects.toThrow(/another issuer/);
  mcpServer.metadata = {};
  mcpServer.metadata.resource = `${server.issuer}/other`;
  await expect(logIn(host, server, 'mail')).rejects.toMatchObject({ code: 'authorization-failed' });
  expect(server.requests).not.toContain('/reg');
});
