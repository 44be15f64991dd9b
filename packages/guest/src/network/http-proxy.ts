import http from 'node:http';
import { pipeline, type Duplex } from 'node:stream';

export type OpenConnection = (host: string, port: number, scheme: 'http' | 'https') => Promise<Duplex>;

const ignore = (): undefined => undefined;

/** Returns an HTTP proxy that is not listening yet, and opens its connections with `openConnection`. */
export function createHttpProxy(openConnection: OpenConnection): http.Server {
  async function connectToUrl(url: string, scheme: 'http' | 'https'): Promise<Duplex> {
    const { hostname, port } = new URL(url);
    const defaultPort = scheme === 'http' ? 80 : 443;
    return await openConnection(hostname.replace(/^\[|\]$/g, ''), Number(port) || defaultPort, scheme);
  }

  const server = http.createServer((request, response) => {
    const { url = '', method, headers } = request;
    const respondWithError = (error: Error): void => {
      if (response.headersSent) response.destroy();
      else response.writeHead(502).end(error.message);
    };
    connectToUrl(url, 'http')
      .then((tunnel) => {
        const upstreamRequest = http.request(
          url,
          { method, headers, createConnection: () => tunnel },
          (upstreamResponse) => {
            pipeline(
              upstreamResponse,
              response.writeHead(upstreamResponse.statusCode ?? 502, upstreamResponse.rawHeaders),
              ignore,
            );
          },
        );
        request.pipe(upstreamRequest.on('error', respondWithError));
        response.once('close', () => tunnel.destroy());
      })
      .catch(respondWithError);
  });
  server.on('connect', ({ url = '' }, socket: Duplex, head: Buffer) => {
    socket.on('error', ignore).unshift(head);
    connectToUrl(`https://${url}`, 'https').then(
      (tunnel) => {
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        pipeline(socket, tunnel, socket, ignore);
      },
      () => socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'),
    );
  });
  return server;
}
