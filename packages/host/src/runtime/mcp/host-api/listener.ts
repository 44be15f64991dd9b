import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createHttpProxy } from '@dev3d/guest/network/http-proxy';
import { getErrorMessage } from '@dev3d/utils/errors';
import { openConnection, type NetworkPolicy } from '../../../network/connect.js';
import { HostApiError } from './request.js';

interface ListenerOptions {
  policy: NetworkPolicy;
  maxConnections: number;
  handleRequest: (request: IncomingMessage, url: URL) => Promise<object>;
}

function toErrorResponse(error: unknown): { status: number; body: object } {
  const { status, code, message, details } =
    error instanceof HostApiError ? error : new HostApiError(502, 'failed', getErrorMessage(error));
  return { status, body: { error: message, code, ...details } };
}

/**
 * Listens on loopback. Packages reach the API only through `HTTP_PROXY`, so this is also the proxy for their granted
 * hosts.
 */
export async function startListener({
  policy,
  maxConnections,
  handleRequest,
}: ListenerOptions): Promise<{ server: Server; url: URL }> {
  const server = createServer().unref();
  server.maxConnections = maxConnections;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const proxyPolicy = { ...policy, hostApiPort: Number(url.port) };
  const proxy = createHttpProxy((host, port, scheme) =>
    openConnection({ host, port, scheme }, proxyPolicy, new AbortController().signal),
  );
  server.on('connection', (socket) => socket.unref());
  server.on('connect', (request, socket, head) => proxy.emit('connect', request, socket, head));
  server.on('request', (request, response) => {
    const target = URL.parse(request.url ?? '', url.href);
    if (target?.origin !== url.origin) {
      proxy.emit('request', request, response);
      return;
    }
    void handleRequest(request, target)
      .then((body) => ({ status: 200, body }), toErrorResponse)
      .then(({ status, body }) => {
        request.resume();
        // An idle connection would keep the server's process from exiting.
        response
          .writeHead(status, { 'content-type': 'application/json', connection: 'close' })
          .end(JSON.stringify(body));
      });
  });
  return { server, url };
}
