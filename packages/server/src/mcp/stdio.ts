import type { Readable, Writable } from 'node:stream';
import type { PluginHost } from '@dev3d/host';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { watchPlugins } from './watch-plugins.js';
import { HostView, type McpOptions } from './host-view.js';
import { waitForInstructions } from './instructions.js';
import { listRequestedUris, ResourceSubscriptions } from './resource-subscriptions.js';
import { CallRunner } from './call-runner.js';
import type { ClientLink } from './client-link.js';
import { LineTransport } from './line-transport.js';
import { parsePlainToolCall, ToolCallFastPath } from './tool-call-fast-path.js';
import { HostServer } from './server.js';

export interface McpStdioOptions extends McpOptions {
  /** The user that every list and call is for. */
  userId?: string;
  /** Default: this process's stdin. */
  input?: Readable;
  /** Default: this process's stdout. Nothing else may write to it. */
  output?: Writable;
  /** Called for client input that cannot be parsed. */
  onError?: (error: Error) => void;
}

export interface McpStdio {
  /** Resolves when the client has disconnected, or after `close`. */
  closed: Promise<void>;
  /** Cancels the calls in flight. The host stays open. */
  close(): Promise<void>;
}

/**
 * Serves a host to the one MCP client at the other end of two streams.
 *
 * @example
 * await using host = createPluginHost({ pluginsDir: 'plugins' });
 * await serveMcpStdio(host).closed;
 */
export function serveMcpStdio(host: PluginHost, options: McpStdioOptions = {}): McpStdio {
  const transport = new LineTransport(options.input ?? process.stdin, options.output ?? process.stdout, () =>
    host.load(),
  );
  let server: HostServer | undefined;
  const view = new HostView(host, options, options);
  const runner = new CallRunner(view);
  const fastPath = new ToolCallFastPath(runner);
  const send = (message: JSONRPCMessage): void => void transport.send(message);
  const tryFastPath = (message: JSONRPCMessage, link: ClientLink): boolean => {
    fastPath.applyCancellation(message);
    const call = parsePlainToolCall(message);
    if (!call || call.envelope) return false;
    fastPath
      .dispatch(call.id, call, { link, send })
      .then((response) => response && send(response))
      .catch((error: unknown) => transport.onerror?.(error as Error));
    return true;
  };
  // The SDK serves `subscriptions/listen` itself, and delivers the updates that a stream has requested.
  const listenSubscriptions = new ResourceSubscriptions(view, (uri) =>
    server?.link.sendNotification('notifications/resources/updated', { uri }),
  );
  transport.intercept = (message) => {
    if (server?.isInitialized) return tryFastPath(message, server.link);
    if (!('method' in message)) return false;
    if ('id' in message) void listenSubscriptions.subscribeAll(message.id, listRequestedUris(message));
    else if (message.method === 'notifications/cancelled')
      listenSubscriptions.unsubscribeAll(message.params?.requestId);
    return false;
  };
  const createServer = async (): Promise<HostServer> => {
    await waitForInstructions(view);
    return (server = new HostServer(runner));
  };
  const connection = serveStdio(createServer, { transport, onerror: options.onError });
  let hasLoaded = false;
  // Each request reports a failure to load.
  host.load().then(
    () => (hasLoaded = true),
    () => undefined,
  );
  // The initial starts change nothing for a client that has not listed yet, such as a script that pipes in one call.
  const stopWatching = watchPlugins(
    host,
    (affectsUser) => {
      if (affectsUser(options.userId)) void server?.notifyListsChanged();
    },
    () => hasLoaded || server?.hasListed === true,
  );
  const closed = transport.closed.then(() => {
    fastPath.cancelAll();
    runner.cancelSuspendedCalls();
    listenSubscriptions.close();
    stopWatching();
  });
  return { closed, close: () => connection.close() };
}
