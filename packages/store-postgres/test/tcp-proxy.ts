import { connect, createServer } from 'node:net';
import { listen } from '../../host/test/fixture.js';

/** Starts a TCP proxy to the loopback server of `targetUrl`, until the test ends. `url` is that URL through the proxy. */
export async function startTcpProxy(targetUrl) {
  const url = new URL(targetUrl);
  const targetPort = Number(url.port);
  const connections = new Set();
  let isPartitioned = false;
  let cutAfterText;

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const upstream = connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    const connection = { client, isSilent: isPartitioned, dropsResponse: false };
    connections.add(connection);
    proxy.connectionCount++;
    client.on('data', (data) => {
      if (connection.isSilent) return;
      proxy.requests.push(data);
      if (cutAfterText !== undefined && data.includes(cutAfterText)) {
        connection.dropsResponse = true;
        cutAfterText = undefined;
      }
      upstream.write(data);
    });
    upstream.on('data', (data) => {
      if (connection.dropsResponse) client.resetAndDestroy();
      else if (!connection.isSilent) client.write(data);
    });
    client.on('end', () => connection.isSilent || client.end());
    client.on('close', () => {
      connections.delete(connection);
      upstream.destroy();
    });
    upstream.on('error', () => {}).on('close', () => connection.isSilent || client.end());
  });
  url.port = String(await listen(server));

  const proxy = {
    url: url.href,
    /** How many connections it has accepted. */
    connectionCount: 0,
    /** The chunks that it has forwarded to the server. */
    requests: [],
    /** Resets every open connection. */
    cutConnections() {
      for (const { client } of connections) client.resetAndDestroy();
    },
    /** Forwards the next request that contains `text`, and resets its connection instead of returning the response. */
    cutAfterRequest(text) {
      cutAfterText = text;
    },
    /** Discards all data of open and new connections without closing them, which leaves them half-open. */
    startPartition() {
      isPartitioned = true;
      for (const connection of connections) connection.isSilent = true;
    },
    /** New connections work again. The half-open ones stay silent. */
    endPartition() {
      isPartitioned = false;
    },
  };
  return proxy;
}
