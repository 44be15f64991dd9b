import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Denials } from '../guards/denials.js';
import { createHttpProxy } from '../network/http-proxy.js';
import { Tunnel } from '../network/tunnel.js';

/** Starts an HTTP proxy on loopback, whose connections the host opens or denies. Returns its URL. */
export async function startLocalProxy(denials: Denials): Promise<string> {
  const server = createHttpProxy(async (host, port, scheme) => {
    const tunnel = new Tunnel(host, port, scheme, denials);
    await once(tunnel, 'connect');
    return tunnel;
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
