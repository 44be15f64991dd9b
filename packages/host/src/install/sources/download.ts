import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import { addAbortSignal } from 'node:stream';
import { connect, type TLSSocket } from 'node:tls';
import { gunzipSync } from 'node:zlib';
import { HOST_VERSION } from '@dev3d/core/internal';
import { formatBytes } from '@dev3d/utils/bytes';
import { isLoopbackHostname } from '@dev3d/utils/loopback';
import { HostError } from '../../api/errors.js';
import { createOptionError } from '../../api/option-problem.js';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import type { FetchOptions } from '../../api/installer.js';
import { withoutCredentials } from '../../store/origins.js';
import { connectThroughProxy, findProxy } from '../../network/proxy.js';
import { startTimer } from '@dev3d/utils/timers';
import { FETCH_TIMEOUT_MS, getMaxBundleBytes, type Candidate } from './candidate.js';

const IDLE_TIMEOUT_MS = 30_000;
const MAX_REDIRECTS = 5;

export const isLoopback = ({ hostname }: URL): boolean => isLoopbackHostname(hostname);

/** Parses a URL and checks that it may be fetched. One that came from a remote server, `referrer`, may not be loopback. */
export function parseDownloadUrl(inputUrl: string, referrer?: URL): URL {
  const url = URL.parse(inputUrl, referrer?.href);
  const throwInvalidUrl = (reason: string): never => {
    throw new HostError('invalid-source', `${withoutCredentials(url?.href ?? inputUrl)} ${reason}`);
  };
  // Without a scheme, "localhost:8000" parses as though "localhost" were one.
  if (!url || /^[\w.-]+:\d+(?:\/|$)/.test(inputUrl))
    return throwInvalidUrl('is not a valid URL. It must start with https://, or with http:// on loopback.');
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && isLoopback(url)))
    throwInvalidUrl('is not https. Plain http is allowed only on loopback.');
  if (referrer && isLoopback(url) && !isLoopback(referrer))
    throwInvalidUrl(`is on this machine, where ${referrer.host} may not point.`);
  return url;
}

/**
 * Resolves after the TLS handshake. `node:http` treats unread bytes on a connected socket as an unsolicited response
 * and fails with "socket hang up", so it must not receive the socket while handshake messages can arrive.
 */
async function connectTlsByProxy(proxy: URL, url: URL, authority: string, signal: AbortSignal): Promise<TLSSocket> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const tunnel = await connectThroughProxy(proxy, authority, signal);
  const socket = addAbortSignal(signal, connect({ socket: tunnel, host, servername: isIP(host) ? '' : host }));
  await once(socket, 'secureConnect');
  return socket;
}

async function sendGetRequest(url: URL, signal: AbortSignal, gzip: boolean): Promise<IncomingMessage> {
  const authority = `${url.hostname}:${url.port || '443'}`;
  const proxy = isLoopback(url) ? undefined : findProxy('https', authority);
  const socket = proxy && (await connectTlsByProxy(proxy, url, authority, signal));
  const request = (url.protocol === 'https:' ? https : http).get(url, {
    signal,
    headers: { host: url.host, 'user-agent': `dev3d/${HOST_VERSION}`, 'accept-encoding': gzip ? 'gzip' : 'identity' },
    ...(socket ? { createConnection: () => socket } : { agent: false }),
  });
  // An error after the headers is also emitted by the response stream, and is handled there.
  request.on('error', () => undefined);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  return response;
}

async function followRedirects(initialUrl: URL, signal: AbortSignal, gzip: boolean): Promise<[IncomingMessage, URL]> {
  for (let url = initialUrl, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await sendGetRequest(url, signal, gzip);
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) return [response, url];
    response.destroy();
    if (statusCode < 300 || statusCode > 399 || headers.location === undefined)
      throw new Error(`the server responded with ${statusCode} ${http.STATUS_CODES[statusCode] ?? ''}`);
    url = parseDownloadUrl(headers.location, url);
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
}

/** Downloads into memory, within `maxBytes`, `timeoutMs` and an idle timeout. The returned `url` is after redirects. */
export async function download(
  inputUrl: URL,
  {
    maxBytes,
    gzip = false,
    signal,
    timeoutMs = FETCH_TIMEOUT_MS,
    onProgress,
  }: FetchOptions & { maxBytes: number; gzip?: boolean },
): Promise<{ bytes: Buffer; url: URL }> {
  const redactedUrl = withoutCredentials(inputUrl.href);
  const step = `Downloading ${redactedUrl}`;
  const sizeLimitError = new Error(`it is larger than the limit of ${formatBytes(maxBytes)}`);
  const controller = new AbortController();
  const totalTimer = startTimer(timeoutMs, () =>
    controller.abort(new Error(`it took more than ${timeoutMs / 1000} s`)),
  );
  const idleTimer = startTimer(IDLE_TIMEOUT_MS, () =>
    controller.abort(new Error(`no data was received for ${IDLE_TIMEOUT_MS / 1000} s`)),
  );
  try {
    onProgress?.({ step });
    const [response, url] = await followRedirects(
      inputUrl,
      AbortSignal.any([controller.signal, signal ?? []].flat()),
      gzip,
    );
    const totalBytes = Number(response.headers['content-length']) || undefined;
    if (totalBytes !== undefined && totalBytes > maxBytes) throw sizeLimitError;
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw sizeLimitError;
      chunks.push(chunk);
      idleTimer.refresh();
      onProgress?.({ step, bytes, totalBytes });
    }
    // Some servers label a .tar.gz as gzip-encoded, so the body is inflated only if gzip was requested.
    const isCompressed = gzip && response.headers['content-encoding'] === 'gzip';
    const body = Buffer.concat(chunks);
    return { bytes: isCompressed ? gunzipSync(body, { maxOutputLength: maxBytes }) : body, url };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof HostError) throw error;
    const cause: unknown =
      controller.signal.reason ?? (getErrorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? sizeLimitError : error);
    const hint = /CERT|VERIFY/.test(getErrorCode(error) ?? '')
      ? 'For a private authority, set NODE_EXTRA_CA_CERTS.'
      : 'Check the URL, or try again.';
    throw new HostError(
      'source-failed',
      `${redactedUrl} was not downloaded: ${getErrorMessage(cause) || (getErrorCode(error) ?? '')}. ${hint}`,
      { cause },
    );
  } finally {
    clearTimeout(totalTimer);
    clearTimeout(idleTimer);
    controller.abort();
  }
}

export async function fetchUrl(
  inputUrl: string,
  sha256: string | undefined,
  options: FetchOptions,
): Promise<Candidate> {
  const url = parseDownloadUrl(inputUrl);
  const location = withoutCredentials(url.href);
  if (sha256 === undefined || !/^[\da-f]{64}$/i.test(sha256)) {
    throw createOptionError(
      'invalid-source',
      `${location} needs its sha256: the 64 hex digits from its publisher. For a repository, write git+ before the URL.`,
      'sha256',
    );
  }
  const { bytes } = await download(url, { ...options, maxBytes: getMaxBundleBytes() });
  return { bytes, origin: { kind: 'url', location }, expected: { sha256 } };
}
