import type { PluginServer, Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import { getErrorMessage } from '@dev3d/utils/errors';
import { settlesWithin } from '@dev3d/utils/timers';
import { CallError } from '@dev3d/guest/protocol/messages';
import { parseDenials } from '../parse-denials.js';
import { HealthCheck } from '../health-check.js';
import type { CrashKind, SupervisedSession } from '../supervisor.js';
import { sendRequest, type McpClient, type McpClientListener, type McpRuntimeOptions } from './client.js';
import { ChangeSubscriptions } from './change-subscriptions.js';
import {
  LIST_NAMES,
  LISTS_BY_NOTIFICATION,
  refreshLists,
  createEmptyListing,
  type ListName,
  type ServerListing,
} from './server-listing.js';
import type { ServerRequests } from './server-requests.js';
import { expandRemoteServer } from './server-values.js';
import { createStdioClient } from './stdio-client.js';

/** Multiples of `activationMs`. A server loads its own runtime and libraries, and `npx` may first download them. */
const START_TIMEOUT_FACTORS = { default: 6, downloading: 30 };

/** One process of a stdio server, or one session with a remote server. */
export interface ServerConnection extends SupervisedSession {
  readonly client: McpClient;
  /** Sends a call's request, in the form that the server's revision requires. */
  request: McpClient['request'];
}

interface ServerConnectionListener {
  requests: ServerRequests;
  /** Runs during the activation, and after each `list_changed` notification. */
  onListing: (listing: ServerListing) => Promise<void>;
  /** Runs only after the activation. An earlier exit rejects `activate` instead. */
  onCrash: (connection: ServerConnection, cause: string, kind: CrashKind, problems?: Problem[]) => void;
}

async function createClient(
  server: PluginServer,
  options: McpRuntimeOptions,
  listener: McpClientListener,
): Promise<McpClient> {
  if (server.type === 'stdio') {
    if (!server.hostApi) return createStdioClient(server, options, listener);
    const { createHostApiClient } = await import('./host-api/client.js');
    return createHostApiClient(server, options, listener);
  }
  const { createHttpClient } = await import('./http-client.js');
  return createHttpClient(expandRemoteServer(server, options), options, listener);
}

function computeStartTimeoutMs(server: PluginServer, { activation, policy }: McpRuntimeOptions): number {
  const mayDownload = server.type === 'stdio' && !server.node && policy.hosts.length > 0;
  return activation.limits.activationMs * START_TIMEOUT_FACTORS[mayDownload ? 'downloading' : 'default'];
}

export async function createServerConnection(
  server: PluginServer,
  options: McpRuntimeOptions,
  { requests, onListing, onCrash }: ServerConnectionListener,
): Promise<ServerConnection> {
  const { activation, log } = options;
  const pluginId = activation.manifest.id;
  let phase: 'starting' | 'running' | 'closed' = 'starting';
  let startFailure: CallError | undefined;
  let listing = createEmptyListing({ capabilities: {}, instructions: undefined, isStateless: false });
  let subscriptions: ChangeSubscriptions | undefined;
  // A format that declares its tools exposes no other feature in its original host either.
  const listNames: readonly ListName[] = server.tools ? ['tools'] : LIST_NAMES;
  const staleLists = new Set<ListName>();
  let isRefreshing = false;
  let needsLogLevel = false;

  const client = await createClient(server, options, {
    onRequest: (method, params, attribution, signal) => requests.handleRequest(method, params, attribution, signal),
    onNotification(method, params, getAttribution) {
      const changedLists = LISTS_BY_NOTIFICATION.get(method);
      if (changedLists) invalidateLists(changedLists);
      else requests.handleNotification(server.name, method, params, getAttribution);
    },
    onClose(cause, problems) {
      if (phase === 'running') onCrash(connection, cause, 'crash', problems);
      else startFailure = new CallError('unavailable', cause, problems);
    },
  });

  const healthCheck: HealthCheck = new HealthCheck({
    pluginId,
    limits: activation.limits,
    sendPing() {
      // An error response also shows that the server's event loop is running.
      const recordPong = (): void => healthCheck.recordPong();
      sendRequest(client, 'ping').then(recordPong, recordPong);
    },
    onUnresponsive: (cause, kind) => onCrash(connection, cause, kind),
  });

  function invalidateLists(names: readonly ListName[]): void {
    for (const name of names) if (listNames.includes(name)) staleLists.add(name);
    void refreshListing();
  }

  /** Any number of notifications during one refresh cause a single further refresh. */
  async function refreshListing(): Promise<void> {
    if (isRefreshing) return;
    isRefreshing = true;
    while (staleLists.size > 0 && phase === 'running') {
      const names = [...staleLists];
      staleLists.clear();
      try {
        listing = await refreshLists(client, listing, names, activation);
        await onListing(listing);
      } catch (error) {
        log('warn', `its new tools were not listed: ${getErrorMessage(error)}`);
      }
    }
    isRefreshing = false;
  }

  async function fetchFirstListing(): Promise<ServerListing> {
    const description = await client.initialize();
    needsLogLevel = !description.isStateless && 'logging' in description.capabilities;
    subscriptions = new ChangeSubscriptions(client, description, () => invalidateLists(listNames));
    await subscriptions.start(options.subscriptions.listUris(pluginId, server.name));
    listing = await refreshLists(client, createEmptyListing(description), listNames, activation);
    return listing;
  }

  const request: McpClient['request'] = (method, params, handler) => {
    if (needsLogLevel && handler.origin?.mcpClient?.logLevel !== undefined) {
      needsLogLevel = false;
      // The server is shared, so it sends every level, and each client's own level is applied later.
      sendRequest(client, 'logging/setLevel', { level: 'debug' }).catch(() => undefined);
    }
    return subscriptions?.tryTranslateRequest(method, params, handler) ?? client.request(method, params, handler);
  };

  async function activate(): Promise<void> {
    const timeoutMs = computeStartTimeoutMs(server, options);
    const pendingListing = fetchFirstListing();
    if (!(await settlesWithin(timeoutMs, pendingListing))) {
      const problem = createLimitProblem(`it did not list its tools within ${timeoutMs} ms.`, 'activationMs', pluginId);
      const { text, denials } = await client.appendHints(formatProblem(problem), 0);
      throw new CallError('unavailable', text, [problem, ...parseDenials(activation.manifest, denials)]);
    }
    await onListing(await pendingListing);
    if (startFailure !== undefined) throw startFailure;
    if (phase === 'starting') phase = 'running';
    void refreshListing();
  }

  function stop(graceMs: number): Promise<void> {
    phase = 'closed';
    healthCheck.stop();
    subscriptions?.close();
    return client.close(graceMs);
  }

  const connection: ServerConnection = { client, request, healthCheck, activate, stop };
  return connection;
}
