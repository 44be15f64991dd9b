import type { Disposer } from '@dev3d/core';
import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { McpObject } from '../api/mcp.js';

interface ResourceSubscription {
  pluginId: string;
  server: string;
  /** Present if the server is that user's own. */
  userId?: string;
  /** The server's own URI. */
  uri: string;
  listener: (uri: string) => void;
}

/** The application's listeners for MCP servers' resource updates and logs. They outlive each server process. */
export class McpSubscriptions {
  readonly #resourceSubscriptions = new Set<ResourceSubscription>();
  readonly #logSubscriptions = new Set<{ listener: (message: McpObject) => void }>();

  constructor(private readonly log: Log) {}

  addResourceListener(subscription: ResourceSubscription): Disposer {
    this.#resourceSubscriptions.add(subscription);
    return () => void this.#resourceSubscriptions.delete(subscription);
  }

  addLogListener(listener: (message: McpObject) => void): Disposer {
    const subscription = { listener };
    this.#logSubscriptions.add(subscription);
    return () => void this.#logSubscriptions.delete(subscription);
  }

  listUris(pluginId: string, server: string, userId?: string): string[] {
    return [...new Set(this.#listSubscriptions(pluginId, server, userId).map(({ uri }) => uri))];
  }

  /** MCP allows an update to name a sub-resource of the subscribed URI. */
  publishUpdate(pluginId: string, server: string, updatedUri: string, userId?: string): void {
    for (const { uri, listener } of this.#listSubscriptions(pluginId, server, userId)) {
      const isCovered = updatedUri === uri || updatedUri.startsWith(uri.endsWith('/') ? uri : `${uri}/`);
      if (isCovered) this.#callListener(listener, updatedUri);
    }
  }

  publishLog(message: McpObject): void {
    for (const { listener } of this.#logSubscriptions) this.#callListener(listener, message);
  }

  #listSubscriptions(pluginId: string, server: string, userId: string | undefined): ResourceSubscription[] {
    return [...this.#resourceSubscriptions].filter(
      (entry) => entry.pluginId === pluginId && entry.server === server && entry.userId === userId,
    );
  }

  #callListener<Value>(listener: (value: Value) => unknown, value: Value): void {
    Promise.try(listener, value).catch((error: unknown) =>
      this.log('warn', `an MCP listener threw: ${getErrorMessage(error)}`),
    );
  }
}
