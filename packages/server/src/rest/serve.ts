import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { settlesWithin } from '@dev3d/utils/timers';
import { getRequestListener } from '@hono/node-server';
import { createErrorResponse } from './responses.js';
import { createApi, type Api } from './api.js';
import type { ApiOptions } from './api-options.js';
import { ServerError } from './errors.js';

const DEFAULT_PORT = 7330;
/** Each connection holds at most one call and its response. */
const MAX_CONNECTIONS = 4_096;
const WRITE_TIMEOUT_MS = 60_000;
const LOOPBACK_BY_WILDCARD = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['::', '::1'],
]);

export interface ServeOptions extends Omit<ApiOptions, 'token' | 'basePath'> {
  /** 0 selects any free port. Default: 7330, or a free port if that is in use. */
  port?: number;
  /** The address to listen on. Default: `127.0.0.1`. Clients that use another name for it need `origins`. */
  hostname?: string;
  /** Default: a random token. With a shared store it is required, so that every replica accepts the same one. */
  token?: string;
  /** How long closing waits for requests in flight. Default: 10 seconds. */
  drainMs?: number;
}

export interface RunningServer extends AsyncDisposable {
  /** Such as `http://127.0.0.1:7330`. */
  url: string;
  token: string;
  /** The console's URL. The token is in its fragment, which a browser does not send. */
  consoleUrl: string;
  /** Settles when the plugins have loaded. After a rejection with `store-unavailable`, the server recovers by itself. */
  loaded: Promise<void>;
  /** Stops listening, lets requests in flight finish, and ends the streams. The host and the agent stay open. */
  close: () => Promise<void>;
}

async function listen(server: Server, port: number | undefined, hostname: string): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, hostname), 'listening');
  } catch (error) {
    const { code, message, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EADDRNOTAVAIL' || syscall === 'getaddrinfo')
      throw new ServerError(
        'invalid-option',
        `"${hostname}" is not an address of this machine. Use 0.0.0.0 for every interface.`,
      );
    if (port === undefined) return listen(server, 0, hostname);
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${message})`;
    throw new ServerError('port-unavailable', `Port ${port} ${cause}. Choose another port, or 0 for any free port.`);
  }
}

/** Returns the server's URL. A wildcard address is reached through loopback. */
function formatUrl(server: Server, hostname: string): string {
  const { address, port } = server.address() as AddressInfo;
  const name = LOOPBACK_BY_WILDCARD.get(address) ?? hostname;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
}

function resolveToken({ token, host }: ServeOptions): string {
  if (token !== undefined) return token;
  if (!host.store.isShared) return randomBytes(24).toString('base64url');
  throw new ServerError(
    'invalid-option',
    'Replicas of a shared store must all accept one token. Set DEV3D_TOKEN, or the token option, to the same value on each. Generate one with: openssl rand -hex 32',
  );
}

/** Whether the request opens a stream that ends only on disconnect, so that `close` must not wait for it. */
function isLongLivedStream({ method, url = '', headers }: IncomingMessage): boolean {
  return method === 'GET'
    ? /^\/(?:mcp|api\/events)(?:\?|$)/.test(url)
    : headers['mcp-method'] === 'subscriptions/listen';
}

/**
 * Serves a host over HTTP. It resolves once it listens, while the plugins are still loading. As Hono's own `serve`
 * does, it replaces the global `Request` and `Response` with faster ones; `createApi` does not.
 *
 * @example
 * await using server = await serve({ host });
 * console.log(server.consoleUrl);
 */
export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { port, hostname = '127.0.0.1', origins = [], drainMs = 10_000 } = options;
  // Node would take an empty address for every interface.
  if (hostname === '')
    throw new ServerError('invalid-option', 'The address to listen on is empty. Use 0.0.0.0 for every interface.');
  const token = resolveToken(options);
  let api: Api;
  let closing: Promise<void> | undefined;
  let inFlightCount = 0;
  let onDrained: (() => void) | undefined;

  const handle = getRequestListener((request) =>
    closing
      ? createErrorResponse(new ServerError('stopping', 'The server is stopping.'), { connection: 'close' })
      : api.fetch(request),
  );
  const onRequestClosed = (): void => {
    inFlightCount--;
    if (inFlightCount === 0) onDrained?.();
  };
  const server = createServer((request, response) => {
    if (!isLongLivedStream(request)) {
      inFlightCount++;
      response.on('close', onRequestClosed);
    }
    // An idle connection may be waiting for a long call, so only one with unread output is closed.
    response.setTimeout(WRITE_TIMEOUT_MS, () => {
      if (response.writableLength > 0) response.destroy();
    });
    void handle(request, response);
  });
  server.maxConnections = MAX_CONNECTIONS;
  await listen(server, port, hostname);
  const url = formatUrl(server, hostname);
  try {
    api = createApi({ ...options, token, origins: [...origins, url] });
  } catch (error) {
    server.close();
    throw error;
  }

  async function drain(): Promise<void> {
    const closed = once(server.close(), 'close');
    if (inFlightCount > 0) await settlesWithin(drainMs, new Promise<void>((resolve) => (onDrained = resolve)));
    await api.close();
    // One event loop iteration lets the ended streams flush their final chunk.
    await new Promise(setImmediate);
    server.closeAllConnections();
    await closed;
  }

  const close = (): Promise<void> => (closing ??= drain());
  const consoleUrl = `${url}/#token=${encodeURIComponent(token)}`;
  return { url, token, consoleUrl, loaded: api.load(), close, [Symbol.asyncDispose]: close };
}
