import { createServer } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { LoggingMessageNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { onTestFinished, vi } from 'vitest';
import { listen } from '../../../host/test/fixture.js';
import { createMcpHandler, serveMcpStdio } from '../../src/mcp/index.js';

/** The host's handler on a loopback port. `streams` counts the requests on which a client receives notifications. */
export async function startHttpServer(host, options) {
  const handler = createMcpHandler(host, options);
  onTestFinished(handler.close);
  const served = { handler, streams: 0, url: undefined };
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const disconnect = new AbortController();
    outgoing.on('close', () => disconnect.abort());
    const body = method === 'POST' ? Readable.toWeb(incoming) : undefined;
    const request = new Request(served.url, { method, headers, body, duplex: 'half', signal: disconnect.signal });
    const response = await handler.fetch(request);
    if (method === 'GET' || headers['mcp-method'] === 'subscriptions/listen') served.streams++;
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    await pipeline(response.body ? Readable.fromWeb(response.body) : [], outgoing).catch(() => {});
  });
  served.url = new URL(`http://127.0.0.1:${await listen(server)}/mcp`);
  return served;
}

/** The SDK's stdio framing is the same at both ends, so its server transport also carries a client over two streams. */
function createStreamTransport(host, options) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  onTestFinished(serveMcpStdio(host, { input, output, ...options }).close);
  return new StdioServerTransport(output, input);
}

export const CLIENTS = ['v1', 'v2', 'v2 of 2026'].flatMap((sdk) =>
  ['stdio', 'HTTP'].map((transportName) => ({ sdk, transportName })),
);

/** An official client, with the notifications and errors that it received. */
export async function connect(host, { sdk, transportName, capabilities, server, userId, toolSearch }) {
  const received = { tools: 0, prompts: 0, resources: 0, logs: [], errors: [] };
  const createListHandler = (list) => [list, { autoRefresh: false, debounceMs: 0, onChanged: () => received[list]++ }];
  const options = {
    capabilities,
    listChanged: Object.fromEntries(['tools', 'prompts', 'resources'].map(createListHandler)),
    versionNegotiation: { mode: sdk === 'v2 of 2026' ? { pin: '2026-07-28' } : 'legacy' },
  };
  const client = new (sdk === 'v1' ? Client1 : Client)({ name: 'test', version: '1.0.0' }, options);
  const log = sdk === 'v1' ? LoggingMessageNotificationSchema : 'notifications/message';
  client.setNotificationHandler(log, ({ params }) => received.logs.push(`${params.level} ${params.data}`));
  client.onerror = (error) => received.errors.push(error.message);
  const served = transportName === 'HTTP' ? (server ?? (await startHttpServer(host, { toolSearch }))) : undefined;
  const requestInit = { headers: userId ? { authorization: `Bearer ${userId}` } : {} };
  await client.connect(
    served
      ? new (sdk === 'v1' ? Http1 : StreamableHTTPClientTransport)(served.url, { requestInit })
      : createStreamTransport(host, { userId, toolSearch }),
  );
  onTestFinished(() => client.close());
  if (served) await vi.waitUntil(() => served.streams > 0, 20_000);

  const call = (name, args = {}, more = {}) =>
    client.callTool({ name, arguments: args }, ...(sdk === 'v1' ? [undefined, more] : [more]));
  const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, received, call, toolNames };
}
