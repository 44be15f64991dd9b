import type { Problem, RemoteServer } from '@dev3d/core';
import {
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isLoopbackHostname } from '@dev3d/utils/loopback';
import { createCheckedFetch } from '../../network/checked-fetch.js';
import { findRootCause } from '../../network/root-cause.js';
import { ConnectionDeniedError, type NetworkPolicy } from '../../network/connect.js';
import { getUrlAuthority } from '../../network/url-authority.js';
import { createDenialProblem } from '@dev3d/guest/protocol/denials';
import { CallError } from '@dev3d/guest/protocol/messages';
import { settlesWithin } from '@dev3d/utils/timers';
import { createAuthorizedFetch } from './authorized-fetch.js';
import { getServerTokenKey } from './server-values.js';
import { preserveExactResults } from './exact-results.js';
import { createHttpRpcClient } from './http-channel.js';
import { negotiateRevision } from './negotiate-revision.js';
import { createClientWithSseFallback, PostRejectedError } from './sse-fallback.js';
import { SessionExpiredError, type McpClient, type McpClientListener, type McpRuntimeOptions } from './client.js';

const POST_REJECTION_STATUSES = [400, 404, 405];

/** The URL is part of what was approved. A literal loopback host needs no grant; a name that resolves to loopback does. */
function createServerPolicy(url: URL, policy: NetworkPolicy): NetworkPolicy {
  const authority = getUrlAuthority(url);
  const isLoopback = isLoopbackHostname(url.hostname);
  return {
    ...policy,
    hosts: [authority, ...policy.hosts],
    operatorHosts: isLoopback ? [authority] : policy.operatorHosts,
  };
}

function getRootCauseMessage(error: unknown): string {
  return getErrorMessage(findRootCause(error));
}

/** The protocol specifies 404, but servers based on the SDKs' examples respond with 400. */
function isUnknownSessionError(error: unknown): boolean {
  if (!(error instanceof SdkHttpError)) return false;
  return error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message));
}

function createStaticTokenProblem(pluginId: string, server: RemoteServer): Problem {
  const key = getServerTokenKey(server);
  return {
    code: 'secret-missing',
    message: `The MCP server "${server.name}" rejected the request, and needs a valid bearer token in the secret "${key}".`,
    details: { key },
    remediation: { action: 'set-secret', pluginId, key },
  };
}

function createTransportClient(
  server: RemoteServer,
  runtimeOptions: McpRuntimeOptions,
  listener: McpClientListener,
): McpClient {
  const { activation, secrets, log, redact } = runtimeOptions;
  const formatError = (error: unknown): string => redact(getRootCauseMessage(error)).slice(0, 1_000);
  const url = new URL(server.url);
  const network = createCheckedFetch(createServerPolicy(url, runtimeOptions.policy), activation.limits.messageBytes);
  const token = secrets[getServerTokenKey(server)];
  const headers = new Headers(server.headers);
  if (token) headers.set('authorization', `Bearer ${token}`);

  const authorizedFetch = createAuthorizedFetch(
    network.fetch,
    runtimeOptions.createAuthorizer(server.name),
    createStaticTokenProblem(activation.manifest.id, server),
  );
  // The older transport reports a failure to open its event stream without the cause.
  let authorizationError: CallError | undefined;
  const fetch: typeof network.fetch = async (requestUrl, init) => {
    if (new URL(requestUrl).origin !== url.origin) throw new Error('it directed the host to another origin');
    const response = await authorizedFetch(requestUrl, init).catch((error: unknown) => {
      if (error instanceof CallError) authorizationError = error;
      throw error;
    });
    return preserveExactResults(response);
  };
  const options = { fetch, requestInit: { headers } };
  const transport =
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the format lets a plugin name this transport
    server.type === 'sse' ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);
  transport.onerror = (error) => {
    // On the older transport, the one event stream is the session.
    if (error instanceof SseError) listener.onClose(formatError(error), []);
    else log('debug', `${server.name}: ${formatError(error)}`);
  };

  const toClientError = (error: unknown): Error => {
    if (error instanceof CallError || error instanceof SessionExpiredError) return error;
    if (error instanceof SseError && authorizationError) return authorizationError;
    const hadSession = 'sessionId' in transport && transport.sessionId !== undefined;
    if (hadSession && isUnknownSessionError(error)) return new SessionExpiredError('it ended the session');
    if (error instanceof SdkHttpError && POST_REJECTION_STATUSES.includes(error.status))
      return new PostRejectedError(formatError(error));
    const cause = findRootCause(error);
    if (cause instanceof ConnectionDeniedError && cause.denial)
      return new CallError('unavailable', formatError(cause), [createDenialProblem(activation.manifest, cause.denial)]);
    return new Error(formatError(error));
  };

  const client = createHttpRpcClient(transport, listener, toClientError);
  return {
    async initialize() {
      await transport.start().catch((error: unknown) => {
        throw toClientError(error);
      });
      // A server that has both revisions may keep no session for the older one, and then cannot report changes in it.
      return negotiateRevision(client, server.type === 'sse' ? 'initialize' : 'server/discover');
    },
    request: (method, params, handler) => client.request(method, params, handler),
    appendHints: (text) => Promise.resolve({ text, denials: [] }),
    async close(graceMs) {
      if (graceMs > 0 && 'terminateSession' in transport) await settlesWithin(graceMs, transport.terminateSession());
      client.failRequests(new Error('it was stopped'));
      await Promise.allSettled([transport.close(), network.close()]);
    },
  };
}

/** Connects to an MCP server over HTTP. */
export function createHttpClient(
  server: RemoteServer,
  runtimeOptions: McpRuntimeOptions,
  listener: McpClientListener,
): McpClient {
  if (server.type === 'sse') return createTransportClient(server, runtimeOptions, listener);
  return createClientWithSseFallback(
    (type, transportListener) => createTransportClient({ ...server, type }, runtimeOptions, transportListener),
    listener,
  );
}
