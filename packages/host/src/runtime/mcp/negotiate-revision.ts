import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import { CLIENT_INFO, RPC_CODES, RpcError, sendRequest, type ServerDescription } from './client.js';
import { CLIENT_CAPABILITIES, STATELESS_VERSION, type RpcClient } from './rpc-client.js';

const HANDSHAKE_VERSION = '2025-11-25';
/** Some older servers never respond to a method that they do not know. */
const PROBE_TIMEOUT_MS = 5_000;

function toServerDescription({ capabilities, instructions }: McpObject, isStateless: boolean): ServerDescription {
  return {
    capabilities: isRecord(capabilities) ? capabilities : {},
    instructions: typeof instructions === 'string' && instructions !== '' ? instructions : undefined,
    isStateless,
  };
}

async function initializeSession(client: RpcClient): Promise<ServerDescription> {
  client.isStateless = false;
  const params = { protocolVersion: HANDSHAKE_VERSION, capabilities: CLIENT_CAPABILITIES, clientInfo: CLIENT_INFO };
  const response = await sendRequest(client, 'initialize', params);
  const result = isRecord(response) ? response : {};
  if (typeof result.protocolVersion === 'string') client.channel.setProtocolVersion?.(result.protocolVersion);
  await client.channel.sendMessage({ method: 'notifications/initialized' });
  return toServerDescription(result, false);
}

async function discoverServer(client: RpcClient, signal?: AbortSignal): Promise<ServerDescription> {
  client.isStateless = true;
  const result = await sendRequest(client, 'server/discover', {}, { signal });
  if (
    !isRecord(result) ||
    !Array.isArray(result.supportedVersions) ||
    !result.supportedVersions.includes(STATELESS_VERSION)
  )
    throw new Error(`it does not support the protocol version ${STATELESS_VERSION}`);
  return toServerDescription(result, true);
}

/**
 * Tries `firstMethod`, and then the other revision's. Servers and gateways reject an unknown method in too many ways
 * to classify, so any failure causes the fallback. If both fail, the error is that of `initialize`.
 */
export async function negotiateRevision(
  client: RpcClient,
  firstMethod: 'initialize' | 'server/discover',
): Promise<ServerDescription> {
  const probeServer = (): Promise<ServerDescription | undefined> =>
    discoverServer(client, AbortSignal.timeout(PROBE_TIMEOUT_MS)).catch(() => undefined);
  const discovered = firstMethod === 'server/discover' ? await probeServer() : undefined;
  if (discovered) return discovered;
  try {
    return await initializeSession(client);
  } catch (error) {
    if (error instanceof RpcError && error.code === RPC_CODES.unsupportedVersion) return discoverServer(client);
    // Repeated after a first probe too, which may have failed only because the server was still starting.
    const fallback = await probeServer();
    if (!fallback) throw error;
    return fallback;
  }
}
