import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { StdioServer } from '@dev3d/core';
import { formatLimitHint } from '@dev3d/guest/protocol/limits';
import type { McpClient, McpClientListener, McpRuntimeOptions } from '../client.js';
import { createStdioClient } from '../stdio-client.js';
import { startListener } from './listener.js';
import { HostApiError, type CallGrant } from './request.js';
import { routeRequest } from './routes.js';

const METADATA_KEY = 'octipus/host';

/** Returns the launch options with which the server can reach `url`, and uses it as its proxy. */
function withHostApiAccess(options: McpRuntimeOptions, url: URL): McpRuntimeOptions {
  const { access, env, policy } = options;
  return {
    ...options,
    access: { ...access, granted: { ...access.granted, network: [...access.granted.network, url.host] } },
    policy: { ...policy, hostApiPort: Number(url.port) },
    env: { ...env, HTTP_PROXY: url.origin, http_proxy: url.origin },
  };
}

function listToolScopes({ tools, hostApi }: StdioServer, toolName: unknown): string[] {
  const isReadOnly = tools?.find(({ name }) => name === toolName)?.effect === 'read';
  return hostApi?.scopes.filter((scope) => !(isReadOnly && scope.endsWith(':write'))) ?? [];
}

/** Starts a server whose tool calls each carry a token for Octipus's host API. */
export async function createHostApiClient(
  server: StdioServer,
  options: McpRuntimeOptions,
  listener: McpClientListener,
): Promise<McpClient> {
  const { limits, manifest } = options.activation;
  const dependencies = { ...options, quotaBytes: server.hostApi?.quotaBytes, maxBodyBytes: limits.messageBytes };
  const grantByAuthorization = new Map<string | undefined, CallGrant>();
  let pendingCount = 0;

  async function handleRequest(request: IncomingMessage, url: URL): Promise<object> {
    const grant = grantByAuthorization.get(request.headers.authorization);
    if (!grant) throw new HostApiError(401, 'unauthorized', 'The bearer token is missing, or its call has ended.');
    if (pendingCount >= limits.requests)
      throw new HostApiError(
        429,
        'rate_limited',
        `A server may wait for ${limits.requests} requests at once. ${formatLimitHint('requests')}`,
      );
    pendingCount++;
    return routeRequest(request, url, grant, dependencies).finally(() => pendingCount--);
  }

  const api = await startListener({ policy: options.policy, maxConnections: limits.connections, handleRequest });
  const closeListener = (): void => api.server.close().closeAllConnections();
  const client = await createStdioClient(server, withHostApiAccess(options, api.url), listener).catch(
    (error: unknown) => {
      closeListener();
      throw error;
    },
  );

  const request: McpClient['request'] = (method, params, handler) => {
    if (method !== 'tools/call') return client.request(method, params, handler);
    const token = randomUUID();
    const scopes = listToolScopes(server, params.name);
    const expiresAt = new Date(Date.now() + (manifest.foreign?.callMs ?? limits.callMs)).toISOString();
    const controller = new AbortController();
    const revokeToken = (): void => {
      grantByAuthorization.delete(`Bearer ${token}`);
      controller.abort(new Error('The call that caused the request has ended.'));
    };
    const cancelRequest = client.request(method, params, {
      ...handler,
      metadata: { [METADATA_KEY]: { url: api.url.origin, token, expiresAt, scopes } },
      settle(error, result) {
        revokeToken();
        handler.settle(error, result);
      },
    });
    // A request to a failed server settles synchronously.
    if (!controller.signal.aborted)
      grantByAuthorization.set(`Bearer ${token}`, { scopes, origin: handler.origin, signal: controller.signal });
    return (reason) => {
      revokeToken();
      cancelRequest(reason);
    };
  };
  return { ...client, request, close: (graceMs) => client.close(graceMs).finally(closeListener) };
}
