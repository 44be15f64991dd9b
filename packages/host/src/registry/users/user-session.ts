import type { Configuration } from '../configuration.js';
import type { HandleRequest } from '../../services/request-handlers.js';
import type { McpRuntimeOptions } from '../../runtime/mcp/client.js';
import type { McpSubscriptions } from '../../services/mcp-subscriptions.js';

/** A request that belongs to no call, such as one from an event handler, is still that of the process's user. */
export function withRequestUser(handleRequest: HandleRequest, userId: string): HandleRequest {
  return (requester, call, phase) =>
    handleRequest(requester, { ...call, parentCall: call.parentCall ?? { caller: { userId } } }, phase);
}

/** Limits a server to its own user's resource subscriptions. Its logs reach no subscriber of the whole host. */
export function selectUserSubscriptions(
  subscriptions: McpSubscriptions,
  userId: string,
): McpRuntimeOptions['subscriptions'] {
  return {
    listUris: (pluginId, server) => subscriptions.listUris(pluginId, server, userId),
    publishUpdate: (pluginId, server, uri) => subscriptions.publishUpdate(pluginId, server, uri, userId),
    publishLog: () => undefined,
  };
}

/** A trusted process inherits the host's environment, where all users would share one home directory. */
export function withUserHome(configuration: Configuration, dataDir: string): Configuration {
  if (!configuration.access.granted.trust) return configuration;
  return { ...configuration, env: { ...configuration.env, HOME: dataDir, USERPROFILE: dataDir } };
}
