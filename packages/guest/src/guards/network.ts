import type * as Dgram from 'node:dgram';
import type * as Dns from 'node:dns';
import net from 'node:net';
import { formatHostAndPort } from '../protocol/denials.js';
import type { Guards } from '../protocol/messages.js';
import { parseConnectionOptions } from '../network/connection-options.js';
import { routeConnectionsThroughHost } from '../network/sockets.js';
import type { Denials } from './denials.js';
import { failCall, patchMethod } from './patch.js';
import { onBuiltinLoad } from './on-builtin-load.js';

const ALL_HOSTS_PERMISSION = { kind: 'network', value: '*' } as const;

/** Listening, UDP and name lookups cannot be tied to a granted host, so they need `*`. */
function denyDirectSockets(denials: Denials): void {
  patchMethod(
    net.Server.prototype,
    'listen',
    () =>
      function (this: unknown) {
        const error = denials.deny('listening for connections', ALL_HOSTS_PERMISSION);
        process.nextTick(() => (this as net.Server).emit('error', error));
        return this;
      },
  );
  onBuiltinLoad('dgram', (dgram: typeof Dgram) => denyUdp(dgram, denials));
  onBuiltinLoad('dns', (dns: typeof Dns) => denyDnsLookups(dns, denials));
}

function denyUdp(dgram: typeof Dgram, denials: Denials): void {
  for (const name of ['bind', 'connect', 'send']) {
    patchMethod(dgram.Socket.prototype, name, () => () => {
      throw denials.deny('a UDP socket', ALL_HOSTS_PERMISSION);
    });
  }
}

function denyDnsLookups(dns: typeof Dns, denials: Denials): void {
  const denyLookup = (name: unknown): Error => denials.deny(`looking up ${String(name)}`, ALL_HOSTS_PERMISSION);
  for (const name of Object.keys(dns).filter((key) => /^(?:lookup|resolve|reverse)/.test(key))) {
    for (const owner of [dns, dns.Resolver.prototype]) {
      patchMethod(
        owner,
        name,
        () =>
          (...args) =>
            failCall(args, denyLookup(args[0])),
      );
    }
    for (const owner of [dns.promises, dns.promises.Resolver.prototype]) {
      patchMethod(owner, name, () => (host) => Promise.reject(denyLookup(host)));
    }
  }
}

export function guardNetwork(mode: Guards['network'], denials: Denials): void {
  if (mode === 'host' || mode === 'proxied') routeConnectionsThroughHost(denials);
  if (mode === 'none' || mode === 'host') denyDirectSockets(denials);
  patchMethod(
    net.Socket.prototype,
    'connect',
    (original) =>
      function (this: unknown, ...args) {
        const { host, port, path } = parseConnectionOptions(args);
        if (mode !== 'none' && !path) return original.apply(this, args);
        const address = formatHostAndPort(host, port);
        const error = path
          ? denials.deny(`connecting to the local socket ${path}`, { kind: 'trust' })
          : denials.deny(`connecting to ${address}`, { kind: 'network', value: address });
        const socket = Object.assign(this as net.Socket, { connecting: true });
        setImmediate(() => socket.destroy(error));
        return socket;
      },
  );
}
