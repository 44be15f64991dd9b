import { constants, performServerHandshake, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2';
import { unescape } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { formatLimitHint } from '@dev3d/guest/protocol/limits';
import { SCHEMES, TUNNEL_HEADERS, MAX_TUNNEL_MEMORY_MB } from '@dev3d/guest/protocol/tunnel';
import { isOneOf } from '@dev3d/utils/type-guards';
import { openConnection, type Destination, type NetworkPolicy } from './connect.js';

const LINGER_MS = 5_000;

function parseDestination(headers: IncomingHttpHeaders): Destination {
  const scheme = headers[TUNNEL_HEADERS.scheme];
  return {
    host: unescape(String(headers[TUNNEL_HEADERS.host])),
    port: Number(headers[TUNNEL_HEADERS.port]),
    scheme: isOneOf(SCHEMES, scheme) ? scheme : 'tcp',
  };
}

function rejectStream(stream: ServerHttp2Stream, error: unknown): void {
  if (stream.destroyed || stream.closed) return;
  const message =
    error instanceof AggregateError ? error.errors.map(getErrorMessage).join('; ') : getErrorMessage(error);
  const reason = {
    [TUNNEL_HEADERS.code]: getErrorCode(error) ?? 'ECONNREFUSED',
    [TUNNEL_HEADERS.message]: encodeURIComponent(message),
  };
  stream.respond({ ':status': 403, ...reason }, { endStream: true });
}

/** Resolves when the socket has closed, so that it counts toward `limits.connections` until then. */
async function relayConnection(
  stream: ServerHttp2Stream,
  destination: Destination,
  policy: NetworkPolicy,
): Promise<void> {
  const connectController = new AbortController();
  const abortConnect = (): void => connectController.abort();
  stream.once('close', abortConnect);
  const socket = await openConnection(destination, policy, connectController.signal);
  stream.off('close', abortConnect);
  const closed = new Promise((resolve) => socket.once('close', resolve));
  socket.on('error', () => stream.close(constants.NGHTTP2_CONNECT_ERROR));
  if (stream.destroyed || stream.closed) {
    socket.destroy();
    return;
  }

  stream.respond({ ':status': 200 });
  stream.pipe(socket).pipe(stream);
  stream.once('close', () => {
    // The plugin's last writes must be flushed, but a peer that never reads must not keep the socket open.
    const lingerTimer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
    socket.once('close', () => clearTimeout(lingerTimer)).destroySoon();
  });
  await closed;
}

/** Serves one plugin's requests for connections, until its end of the descriptor closes. */
export function serveGateway(descriptor: Duplex, policy: NetworkPolicy, maxConnections: number): void {
  let openCount = 0;
  const session = performServerHandshake(descriptor, {
    maxSessionMemory: MAX_TUNNEL_MEMORY_MB,
    settings: { maxConcurrentStreams: maxConnections * 2 },
  });
  // Invalid data on the descriptor ends the session, which affects only this plugin's network access.
  session.on('error', () => descriptor.destroy());
  session.on('stream', (stream, headers) => {
    stream.on('error', () => undefined);
    if (openCount >= maxConnections) {
      const message = `${policy.pluginId} already has the ${maxConnections} connections that a plugin may open. Close some. ${formatLimitHint('connections', policy.pluginId)}`;
      return rejectStream(stream, Object.assign(new Error(message), { code: 'EMFILE' }));
    }
    openCount++;
    void relayConnection(stream, parseDestination(headers), policy)
      .catch((error: unknown) => rejectStream(stream, error))
      .finally(() => openCount--);
  });
}
