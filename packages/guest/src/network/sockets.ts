import { subscribe } from 'node:diagnostics_channel';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import type { Denials } from '../guards/denials.js';
import { patchMethod } from '../guards/patch.js';
import { parseConnectionOptions } from './connection-options.js';
import { Tunnel } from './tunnel.js';

/** The members of a socket that Node uses but does not declare. */
type SocketInternals = net.Socket & { _unrefTimer(): void; _undestroy(): void };

/** Maps each tunneled socket to a function that detaches and returns its tunnel, for a TLS upgrade. */
const tunnelDetachers = new WeakMap<object, () => Tunnel>();

/** Makes a `net.Socket` that has no handle of its own read and write through a tunnel. */
function attachTunnel(socket: SocketInternals, tunnel: Tunnel, host: string, port: number): void {
  let bytesRead = 0;
  const onData = (chunk: Buffer): void => {
    bytesRead += chunk.length;
    socket._unrefTimer();
    if (!socket.push(chunk)) tunnel.pause();
  };
  const stream: Pick<Duplex, '_read' | '_write' | '_final' | '_destroy'> = {
    _read: () => tunnel.listeners('data').includes(onData) && tunnel.resume(),
    _write(chunk: Buffer, encoding, done) {
      socket._unrefTimer();
      tunnel.write(chunk, encoding, done);
    },
    _final: (done) => void tunnel.end(() => done()),
    _destroy(error, done) {
      tunnel.destroy();
      net.Socket.prototype._destroy.call(socket, error, done);
    },
  };
  if (socket.destroyed) socket._undestroy();
  Object.assign(socket, stream, { _writev: null, connecting: true, ref: () => socket, unref: () => socket });
  Object.defineProperty(socket, 'pending', { configurable: true, get: () => socket.connecting });
  Object.defineProperty(socket, 'bytesRead', { configurable: true, get: () => bytesRead });

  const onError = (error: Error): unknown => socket.destroy(error);
  tunnel.on('data', onData).on('error', onError);
  tunnel.on('end', () => {
    socket.push(null);
    socket.read(0);
  });
  tunnel.on('connect', () => {
    Object.assign(socket, { connecting: false, _peername: { address: host, port } });
    socket.emit('connect');
    socket.emit('ready');
  });
  tunnelDetachers.set(socket, () =>
    tunnel
      .off('data', onData)
      .pause()
      .on('close', () => socket.destroy()),
  );
}

/** Sends the TCP connections of `net` and `tls`, and so of `http`, `fetch` and every client built on them, to the host. */
export function routeConnectionsThroughHost(denials: Denials): void {
  // `fetch` publishes this event just before it connects; `http` connections are identified by `_agentKey`.
  let isFetchConnecting = false;
  subscribe('undici:client:beforeConnect', () => {
    isFetchConnecting = true;
    queueMicrotask(() => (isFetchConnecting = false));
  });

  patchMethod(
    net.Socket.prototype,
    'connect',
    (original) =>
      function (this: unknown, ...args) {
        const { host, port, path, onConnect, _agentKey } = parseConnectionOptions(args);
        if (path) return original.apply(this, args);
        const socket = this as SocketInternals;
        if ('encrypted' in socket)
          throw new Error('A TLSSocket cannot connect by itself in the sandbox. Use tls.connect().');
        if (onConnect) socket.once('connect', onConnect);
        const scheme = isFetchConnecting || _agentKey !== undefined ? 'http' : 'tcp';
        attachTunnel(socket, new Tunnel(host, port, scheme, denials), host, port);
        return socket;
      },
  );

  patchMethod(process.getBuiltinModule('node:tls'), 'connect', (original) => (...args) => {
    const { onConnect, ...options } = parseConnectionOptions(args);
    const detachedTunnel = options.socket && tunnelDetachers.get(options.socket)?.();
    if (!detachedTunnel && (options.socket ?? options.path)) return original(...args);
    const tunnel = detachedTunnel ?? new Tunnel(options.host, options.port, 'https', denials);
    const host =
      detachedTunnel && options.host === 'localhost' ? (options.socket as net.Socket).remoteAddress : options.host;
    const tlsSocket = original({ ...options, host, socket: tunnel }, onConnect) as TLSSocket;
    if (!detachedTunnel) tunnel.once('connect', () => tlsSocket.emit('connect'));
    Object.defineProperty(tlsSocket, 'remotePort', {
      value: detachedTunnel ? (options.socket as net.Socket).remotePort : options.port,
    });
    if (options.timeout) tlsSocket.setTimeout(options.timeout);
    return tlsSocket;
  });
}
