import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import { connect } from 'node:tls';
import { formatCommand } from '@dev3d/core/internal';
import { HOST_VERSION } from '@dev3d/core/internal';
import { readWidgets } from '@dev3d/validator';
import { formatBytes } from '@dev3d/utils/bytes';
import { getErrorCode } from '@dev3d/utils/errors';
import { openConnection, type NetworkPolicy } from '../network/connect.js';
import { ACCESS_DENIED, formatHostAndPort } from '@dev3d/guest/protocol/denials';
import { isRecord } from '@dev3d/utils/type-guards';

interface PanelFetchOptions extends Omit<NetworkPolicy, 'hosts'> {
  signal: AbortSignal;
  maxBytes: number;
}

/** An error whose message is safe to show to a viewer. Node's own messages contain the source's hostname. */
class PanelSourceError extends Error {}

async function sendRequest(url: URL, { signal, maxBytes, ...policy }: PanelFetchOptions): Promise<IncomingMessage> {
  const isHttps = url.protocol === 'https:';
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port) || (isHttps ? 443 : 80);
  const socket = await openConnection(
    { host, port, scheme: isHttps ? 'https' : 'http' },
    { ...policy, hosts: [formatHostAndPort(host, port)] },
    signal,
  );
  const request = (isHttps ? https : http).get(url, {
    signal,
    headers: { host: url.host, accept: 'application/json', 'user-agent': `dev3d/${HOST_VERSION}` },
    createConnection: () => (isHttps ? connect({ socket, host, servername: isIP(host) ? '' : host }) : socket),
  });
  // An error after the headers is also emitted by the response stream, and is handled there.
  request.on('error', () => undefined).on('close', () => socket.destroy());
  const [response] = (await once(request, 'response', { signal })) as [IncomingMessage];
  return response;
}

async function readResponseText(response: IncomingMessage, maxBytes: number): Promise<string> {
  const { statusCode = 0 } = response;
  if (statusCode >= 300 && statusCode < 400)
    throw new PanelSourceError('The source redirects, which is not followed. Put the final URL in the manifest.');
  if (statusCode >= 400) throw new PanelSourceError(`The source responded with status ${statusCode}.`);
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    byteCount += chunk.length;
    if (byteCount > maxBytes)
      throw new PanelSourceError(`The source's response is larger than ${formatBytes(maxBytes)}.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Fetches a panel's widgets from `url`, under the sandbox's network policy. */
export async function fetchWidgets(url: string, options: PanelFetchOptions): Promise<ReturnType<typeof readWidgets>> {
  const body: unknown = JSON.parse(await readResponseText(await sendRequest(new URL(url), options), options.maxBytes));
  if (Array.isArray(isRecord(body) ? body.widgets : body)) return readWidgets(body);
  throw new PanelSourceError('The source\'s response has no widgets. It must be {"widgets": [...]}.');
}

/** Returns a message for a failed fetch that contains no part of the URL. */
export function describeFailure(error: unknown, pluginId: string): string {
  if (error instanceof PanelSourceError) return error.message;
  if (error instanceof SyntaxError) return 'The source\'s response is not JSON. It must be {"widgets": [...]}.';
  if (getErrorCode(error) !== ACCESS_DENIED)
    return `The source could not be reached (${getErrorCode(error) ?? 'no connection'}).`;
  // The URL can contain a secret, so the command has a placeholder instead of its host.
  const command = `${formatCommand('grant', pluginId, '--network')} <its host and port>`;
  return `The source is not at a public address. To allow a private one, run: ${command}`;
}
