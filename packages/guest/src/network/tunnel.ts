import type * as Http2 from 'node:http2';
import { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { ACCESS_DENIED, formatHostAndPort } from '../protocol/denials.js';
import { NETWORK_FD } from '../protocol/messages.js';
import { TUNNEL_HEADERS, MAX_TUNNEL_MEMORY_MB, type Scheme } from '../protocol/tunnel.js';
import type { Denials } from '../guards/denials.js';

type StreamCallback = (error?: Error | null) => void;

let gatewaySocket: Socket | undefined;
let session: Http2.ClientHttp2Session | undefined;
let openStreamCount = 0;

/** Wraps the gateway's descriptor, once. The socket keeps the process alive only while a connection is open. */
export function openGatewaySocket(): Socket {
  return (gatewaySocket ??= new Socket({ fd: NETWORK_FD }).unref());
}

function getHostSession(): Http2.ClientHttp2Session {
  session ??= process
    .getBuiltinModule('node:http2')
    .connect('http://host', {
      createConnection: openGatewaySocket,
      maxSessionMemory: MAX_TUNNEL_MEMORY_MB,
    })
    // Each stream reports the session's failure for itself.
    .on('error', () => undefined);
  return session;
}

/** A TCP connection that the host opens for this plugin. Emits `connect` when it is established. */
export class Tunnel extends Duplex {
  readonly #stream: Http2.ClientHttp2Stream;

  constructor(host: string, port: number, scheme: Scheme, denials: Denials) {
    super();
    const stream = getHostSession().request({
      ':method': 'CONNECT',
      ':authority': 'host',
      [TUNNEL_HEADERS.host]: encodeURIComponent(host),
      [TUNNEL_HEADERS.port]: port,
      [TUNNEL_HEADERS.scheme]: scheme,
    });
    this.#stream = stream;
    if (openStreamCount++ === 0) openGatewaySocket().ref();
    stream.once('close', () => --openStreamCount === 0 && openGatewaySocket().unref());
    const destroyWithReset = (): void => {
      this.destroy(Object.assign(new Error(`the connection to ${host}:${port} was reset`), { code: 'ECONNRESET' }));
    };
    stream.on('error', destroyWithReset);
    stream.on('response', (headers) => {
      if (headers[':status'] === 200) {
        stream.on('data', (chunk) => this.push(chunk) || stream.pause());
        stream.on('end', () => (stream.rstCode ? destroyWithReset() : this.push(null)));
        this.emit('connect');
        return;
      }
      const code = String(headers[TUNNEL_HEADERS.code]);
      const message = decodeURIComponent(String(headers[TUNNEL_HEADERS.message]));
      if (code !== ACCESS_DENIED) {
        this.destroy(Object.assign(new Error(message), { code }));
        return;
      }
      const value = formatHostAndPort(host, port);
      this.destroy(
        denials.record(message, { operation: `connecting to ${value}`, permission: { kind: 'network', value } }),
      );
    });
  }

  override _read(): void {
    if (this.#stream.listenerCount('data') > 0) this.#stream.resume();
  }

  override _write(chunk: Buffer, _encoding: string, done: StreamCallback): void {
    // A failed write also fails the stream, which is where it is reported.
    this.#stream.write(chunk, () => done());
  }

  override _final(done: StreamCallback): void {
    this.#stream.end();
    done();
  }

  override _destroy(error: Error | null, done: StreamCallback): void {
    // After both directions end, the stream closes itself once its buffered data is written.
    if (!(this.writableFinished && this.readableEnded)) this.#stream.destroy();
    done(error);
  }
}
