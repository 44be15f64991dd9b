import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createMcpHandler, fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { expect, it, onTestFinished, vi } from 'vitest';
import { getToolContent, listen, startHost } from './fixture.js';
import { createAgentPlugin } from './mcp-servers.js';

const toTextResult = (text) => ({ content: [{ type: 'text', text }] });

async function startRemoteHost(handleRequest) {
  const url = `http://127.0.0.1:${await listen(createServer(handleRequest))}/mcp`;
  return (await startHost({ p: createAgentPlugin('kit', { r: { type: 'streamable-http', url } }) })).host;
}

const createMcpClient = (id) => ({
  id,
  capabilities: { elicitation: {} },
  handleRequest: async () => ({ action: 'accept', content: { name: id } }),
});
const ELICITATION = {
  method: 'elicitation/create',
  params: { message: 'Who?', requestedSchema: { type: 'object', properties: { name: { type: 'string' } } } },
};

it.each([200, 400, 403, 404, 500])(
  'falls back to initialize when server/discover fails with HTTP %i',
  async (status) => {
    const host = await startRemoteHost(async (request, response) => {
      const { id, method } = request.method === 'POST' ? await json(request) : {};
      if (id === undefined) return response.writeHead(method ? 202 : 405).end();
      const results = {
        initialize: { protocolVersion: '2025-06-18', capabilities: {} },
        'tools/list': { tools: [{ name: 'hi' }] },
      };
      const body = results[method]
        ? { id, result: results[method] }
        : { id: null, error: { code: -32600, message: 'Bad request' } };
      response
        .writeHead(results[method] ? 200 : status, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', ...body }));
    });
    expect(host.record('kit').toolNames).toEqual(['kit__r__hi']);
  },
);

it("sends a request on a call's stream to that call's client, while another call is in flight", async () => {
  const streamById = new Map();
  const sendEvent = (response, message) =>
    response.write(`data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`);
  const host = await startRemoteHost(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, result } = await json(request);
    if (result) sendEvent(streamById.get(id), { id, result: toTextResult(result.content.name) });
    if (result || id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    if (method !== 'tools/call')
      return (sendEvent(response, { id, result: { tools: [{ name: 'who' }] } }), response.end());
    if (streamById.set(id, response).size === 2)
      for (const [callId, stream] of streamById) sendEvent(stream, { id: callId, ...ELICITATION });
  });
  const results = await Promise.all(
    ['ann', 'bob'].map((id) => host.callTool('kit__r__who', {}, { mcpClient: createMcpClient(id) })),
  );
  expect(results.map(({ content }) => content)).toEqual(['ann', 'bob']);
});

it('mirrors headers, supplies input, and keeps listening to a server of the 2026 revision', async () => {
  const extraTools = [];
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'r', version: '1' }, { capabilities: { resources: { subscribe: true } } });
    const inputSchema = fromJsonSchema({
      type: 'object',
      properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
    });
    server.registerTool('query', { inputSchema }, ({ region }) => toTextResult(region));
    server.registerTool('who', {}, ({ mcpReq: { inputResponses } }) =>
      inputResponses
        ? toTextResult(inputResponses.user.content.name)
        : { resultType: 'input_required', inputRequests: { user: ELICITATION } },
    );
    server.registerResource('a', 'notes://a', {}, () => ({ contents: [] }));
    for (const name of extraTools) server.registerTool(name, {}, () => toTextResult(name));
    return server;
  });
  onTestFinished(() => handler.close());
  const listenStreams = [];
  const host = await startRemoteHost(async (request, response) => {
    const { method, headers } = request;
    const {
      status,
      headers: responseHeaders,
      body,
    } = await handler.fetch(new Request('http://127.0.0.1/mcp', { method, headers, body: await buffer(request) }));
    if (headers['mcp-method'] === 'subscriptions/listen') listenStreams.push(response);
    response.writeHead(status, Object.fromEntries(responseHeaders));
    await pipeline(body ? Readable.fromWeb(body) : [], response).catch(() => undefined);
  });

  for (const region of ['eu', ' Zürich']) expect(await getToolContent(host, 'kit__r__query', { region })).toBe(region);
  expect((await host.callTool('kit__r__who', {}, { mcpClient: createMcpClient('ann') })).content).toBe('ann');
  extraTools.push('notified');
  handler.notify.toolsChanged();
  await expect.poll(() => host.record('kit').toolNames).toContain('kit__r__notified');
  extraTools.push('missed');
  listenStreams[0].destroy();
  await expect.poll(() => host.record('kit').toolNames).toContain('kit__r__missed');

  const onUpdate = vi.fn();
  await host.mcp.subscribeToResource('notes://a', onUpdate);
  handler.notify.resourceUpdated('notes://a');
  await expect.poll(() => onUpdate.mock.calls).toEqual([['notes://a']]);
});
