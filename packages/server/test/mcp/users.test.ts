import { describe, expect, it } from 'vitest';
import { createPlugin } from '../../../agent/test/fixture.js';
import { startHost } from '../../../host/test/fixture.js';
import { createServerPlugin } from '../../../host/test/mcp-servers.js';
import { authenticate, createUsersFixture, mailPlugin } from '../users-fixture.js';
import { CLIENTS, connect, startHttpServer } from './clients.js';

const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
const parseContent = ({ content }) => JSON.parse(content[0].text);

it.each(CLIENTS)('carries the user and the trace context of a $sdk client over $transportName', async (clientType) => {
  const { host } = await startHost({ mail: mailPlugin });
  const server = await startHttpServer(host, { authenticate });
  await host.setSecret('acme.mail', 'token', 'alice-token', { userId: 'alice' });
  const alice = await connect(host, { ...clientType, server, userId: 'alice' });
  const bob = await connect(host, { ...clientType, server, userId: 'bob' });

  expect(parseContent(await alice.call('acme_mail_whoami'))).toMatchObject({
    caller: { userId: 'alice' },
    tokenLength: 11,
  });
  const _meta = { traceparent: TRACEPARENT, caller: { userId: 'bob' } };
  expect(parseContent(await alice.client.callTool({ name: 'acme_mail_whoami', _meta }))).toMatchObject({
    caller: { userId: 'alice' },
    trace: { traceparent: TRACEPARENT },
  });
  expect((await alice.client.getPrompt({ name: 'acme_mail_me' })).messages[0].content.text).toBe('alice');
  const problems = [{ code: 'not-connected', remediation: { action: 'set-secret', key: 'token', userId: 'bob' } }];
  expect(await bob.call('acme_mail_whoami')).toMatchObject({ isError: true, _meta: { 'dev3d/problems': problems } });
  await expect(bob.client.getPrompt({ name: 'acme_mail_me' })).rejects.toMatchObject({ data: { problems } });
});

it("lists, searches and calls the tools of each user's own MCP server process", async () => {
  const top = `const account = process.env.TOKEN.split('-')[0];
    handlers['only_' + account] = async () => account;`;
  const { host, alice, bob } = await createUsersFixture({ mail: createServerPlugin('mail', {}, { top }) });
  await host.setUserScope('mail', { secrets: ['TOKEN'] });
  const server = await startHttpServer(host, { authenticate });
  const connectUser = (userId) => connect(host, { sdk: 'v2', transportName: 'HTTP', server, userId });
  const [aliceClient, bobClient] = [await connectUser('alice'), await connectUser('bob')];
  await alice.fetchJson('PUT /api/user/plugins/mail/secrets/TOKEN', { value: 'alice-0123456789' });

  expect(await aliceClient.toolNames()).toEqual(['mail__s__only_alice']);
  expect((await aliceClient.call('mail__s__only_alice')).content[0].text).toBe('alice');
  expect(await bobClient.toolNames()).toEqual([]);
  for (const route of ['GET /api/tools', 'GET /api/tools/search?q=alice']) {
    expect(await alice.fetchJson(route)).toMatchObject([{ name: 'mail__s__only_alice' }]);
    expect(await bob.fetchJson(route)).toEqual([]);
  }
  const searchClient = await connect(host, { sdk: 'v2', transportName: 'stdio', userId: 'alice', toolSearch: true });
  expect(parseContent(await searchClient.call('search_tools', { query: 'alice' }))).toHaveLength(1);
  expect((await searchClient.call('call_tool', { name: 'mail__s__only_alice' })).content[0].text).toBe('alice');
});

it("shows plugins' problems to an operator only", async () => {
  const { host } = await startHost({ broken: createPlugin('acme.broken', `throw new Error('operator-only-text')`) });
  const server = await startHttpServer(host, { authenticate });
  const [alice, olga] = await Promise.all(
    ['alice', 'olga'].map((userId) => connect(host, { sdk: 'v2', transportName: 'HTTP', server, userId })),
  );
  expect(await olga.toolNames()).toEqual(['dev3d-problems']);
  expect((await olga.call('dev3d-problems')).content[0].text).toContain('operator-only-text');
  expect(await alice.toolNames()).toEqual([]);
  const results = [await alice.call('dev3d-problems'), await alice.call('acme_broken_any')];
  expect(JSON.stringify(results)).not.toContain('operator-only-text');
  expect((await fetch(server.url, { method: 'POST', body: '{}' })).status).toBe(401);
});

describe('sessions over HTTP', () => {
  const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const createMessage = (method, params, id = 1) => ({ jsonrpc: '2.0', id, method, params });
  const withSession = (id) => ({ ...HEADERS, 'mcp-session-id': id });
  const ping = async (client, id) => (await client.send('POST /mcp', createMessage('ping'), withSession(id))).status;
  async function createSession(client) {
    const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    return (await client.send('POST /mcp', createMessage('initialize', params), HEADERS)).headers['mcp-session-id'];
  }

  it('treats the session id of another user as unknown, for requests, streams and deletion', async () => {
    const { alice, bob, olga } = await createUsersFixture({});
    const id = await createSession(alice);
    for (const other of [bob, olga]) {
      expect(await ping(other, id)).toBe(404);
      expect((await other.send('GET /mcp', undefined, { ...withSession(id), 'last-event-id': '1' })).status).toBe(404);
      expect((await other.send('DELETE /mcp', undefined, withSession(id))).status).toBe(404);
    }
    expect(await ping(alice, id)).toBe(200);
  });

  it("evicts only a user's own sessions, and limits only that user's open requests", async () => {
    const { alice, bob } = await createUsersFixture({
      slow: createPlugin('acme.slow', `tool('wait', () => new Promise(() => {}));`),
    });
    const aliceSessionId = await createSession(alice);
    const bobSessionIds = [];
    for (let index = 0; index < 17; index++) bobSessionIds.push(await createSession(bob));
    expect(await ping(bob, bobSessionIds[0])).toBe(404);
    const batch = Array.from({ length: 64 }, (_, id) =>
      createMessage('tools/call', { name: 'acme_slow_wait' }, id + 2),
    );
    const stream = await bob.open('POST /mcp', batch, withSession(bobSessionIds[1]));
    expect(await ping(bob, bobSessionIds[2])).toBe(429);
    expect(await ping(alice, aliceSessionId)).toBe(200);
    stream.destroy();
    await expect.poll(() => ping(bob, bobSessionIds[2])).toBe(200);

    // The calls still run after the disconnect, until their session ends.
    const callUnknownTool = async () =>
      JSON.stringify(
        await bob.send('POST /mcp', createMessage('tools/call', { name: 'x' }), withSession(bobSessionIds[2])),
      );
    expect(await callUnknownTool()).toContain('limit of 64 running calls');
    await bob.send('DELETE /mcp', undefined, withSession(bobSessionIds[1]));
    await expect.poll(callUnknownTool).toContain('isError');
  });
});

describe('toolSearch', () => {
  const chartPlugin = createPlugin(
    'acme.chart',
    `api.registerTool({ name: 'draw', effect: 'read', description: 'Draws a chart.', parameters: { type: 'object' },
       run(args, ctx) {
         ctx.progress({ done: 1, total: 2 });
         return { ok: true, content: 'drawn', structured: args, images: [{ mimeType: 'image/png', data: 'AAAA' }] };
       } });
     tool('erase', () => 'erased', 'write');`,
    { contributes: { toolNames: ['draw', 'erase'] } },
  );

  it.each(CLIENTS)('searches and calls for a $sdk client over $transportName', async (clientType) => {
    const { host } = await startHost({ chart: chartPlugin });
    const { client, call } = await connect(host, { ...clientType, toolSearch: true });
    expect((await client.listTools()).tools).toMatchObject([
      { name: 'search_tools', annotations: { readOnlyHint: true, openWorldHint: false } },
      { name: 'call_read_tool', annotations: { readOnlyHint: true } },
      { name: 'call_tool', annotations: { readOnlyHint: false, destructiveHint: true } },
    ]);
    expect(parseContent(await call('search_tools', { query: 'draw', limit: 1 }))).toMatchObject([
      { name: 'acme_chart_draw' },
    ]);
    const draw = { name: 'acme_chart_draw', arguments: { size: 3 } };
    const progress = [];
    expect(await call('call_read_tool', draw, { onprogress: (update) => progress.push(update) })).toMatchObject({
      content: [{ text: 'drawn' }, { type: 'image', data: 'AAAA' }],
      structuredContent: { size: 3 },
    });
    if (clientType.transportName === 'HTTP') expect(progress).toMatchObject([{ progress: 1, total: 2 }]);
    expect(await call('call_read_tool', { name: 'acme_chart_erase' })).toMatchObject({ isError: true });
    expect(parseContent(await call('call_tool', { name: 'acme_chart_erase' }))).toBe('erased');
  });

  it('marks call_read_tool as open-world if a reading tool can reach the network', async () => {
    const { host } = await startHost({ chart: chartPlugin });
    await host.grant('acme.chart', { network: ['api.example.com'] });
    const { client } = await connect(host, { sdk: 'v2', transportName: 'stdio', toolSearch: true });
    expect((await client.listTools()).tools[1].annotations).toMatchObject({ openWorldHint: true });
  });

  it.each(CLIENTS)('notifies a $sdk client over $transportName of a disabled tool', async (clientType) => {
    const { host } = await startHost({ chart: chartPlugin });
    const { received, toolNames } = await connect(host, clientType);
    expect(await toolNames()).toContain('acme_chart_erase');
    const notificationCount = received.tools;
    await host.disableTool('acme_chart_erase');
    await expect.poll(() => received.tools).toBeGreaterThan(notificationCount);
    expect(await toolNames()).toEqual(['acme_chart_draw']);
  });
});
