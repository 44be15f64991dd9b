import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import type { Scheme } from '@dev3d/guest/protocol/tunnel';
import { chosenProxy } from '@dev3d/utils/select-proxy';

/** The HTTP proxy that the environment chooses for `host:port`, if any. It throws for a proxy of another kind. */
export function findProxy(scheme: Scheme, authority: string): URL | undefined {
  const proxyUrl = chosenProxy(`${scheme}://${authority}`);
  if (proxyUrl === undefined) return undefined;
  const proxy = URL.parse(proxyUrl);
  if (proxy?.protocol === 'http:' || proxy?.protocol === 'https:') return proxy;
  throw new Error(
    'the proxy variable must contain an http:// or https:// URL. Correct it, or list the host in NO_PROXY',
  );
}

/** Opens a tunnel through an HTTP proxy to `host:port`. */
export async function connectThroughProxy(proxy: URL, authority: string, signal: AbortSignal): Promise<Socket> {
  const credentials = proxy.username && Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  const request = (proxy.protocol === 'https:' ? https : http).request(proxy.origin, {
    method: 'CONNECT',
    path: authority,
    agent: false,
    signal,
    // If omitted, the name would be taken from the Host header, which is the target's.
    servername: /^[\d.]+$|^\[/.test(proxy.hostname) ? '' : proxy.hostname,
    headers: { host: authority, ...(credentials && { 'proxy-authorization': `Basic ${credentials}` }) },
  });
  const [response, socket, head] = (await once(request.end(), 'connect')) as [IncomingMessage, Socket, Buffer];
  if (response.statusCode !== 200) {
    socket.destroy();
    throw new Error(`the proxy ${proxy.host} responded with ${String(response.statusCode)} to CONNECT ${authority}`);
  }
  socket.unshift(head);
  return socket;
}
