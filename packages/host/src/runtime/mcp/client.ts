import type { Problem } from '@dev3d/core';
import type { Denial } from '@dev3d/guest/protocol/denials';
import { getErrorMessage } from '@dev3d/utils/errors';
import { HOST_VERSION } from '@dev3d/core/internal';
import type { McpObject } from '../../api/mcp.js';
import type { ServiceCall } from '../incoming-requests.js';
import type { SessionState } from '../session-services.js';
import type { Attribution, CallOrigin } from './attribution.js';
import type { HostPaths } from '../../api/paths.js';
import type { Access } from '../../sandbox/access.js';
import type { SandboxCapabilities } from '../../sandbox/capabilities.js';
import type { Log } from '@dev3d/guest/protocol/log';
import type { NetworkPolicy } from '../../network/connect.js';
import type { Activation } from '@dev3d/guest/protocol/messages';

export const CLIENT_INFO = { name: 'dev3d', version: HOST_VERSION };

export const RPC_CODES = {
  requestRejected: -1,
  methodNotFound: -32601,
  invalidParams: -32602,
  internalError: -32603,
  unsupportedVersion: -32022,
  urlElicitationRequired: -32042,
};

export interface ServerCredential {
  accessToken: string;
  /** It changes with each authorization, and not with a refresh. */
  grantId: string;
}

/** The OAuth tokens of one connection to a remote server. */
export interface ServerAuthorizer {
  loginProblem: Problem;
  /** Resolves to undefined without an authorization. It refreshes `rejectedToken` even if that has not expired. */
  getCredential: (rejectedToken?: string) => Promise<ServerCredential | undefined>;
  addMissingScopes: (scopes: string[]) => Promise<void>;
}

/** The dependencies of one session's MCP servers. */
export interface McpRuntimeOptions {
  activation: Activation;
  /** All of the plugin's secrets, including those that its manifest does not declare. */
  secrets: Record<string, string>;
  env: Record<string, string>;
  access: Access;
  installed: boolean;
  policy: NetworkPolicy;
  createAuthorizer: (serverName: string) => ServerAuthorizer;
  paths: HostPaths;
  getSandboxCapabilities: () => Promise<SandboxCapabilities>;
  redact: (text: string) => string;
  redactValue: <Value>(value: Value) => Value;
  /** Redacts only this plugin's secrets. */
  redactOwnSecrets: <Value>(value: Value) => Value;
  log: Log;
  getState: () => SessionState;
  /** Calls one of the application's bound services. */
  callService: (call: ServiceCall) => unknown;
  subscriptions: {
    listUris: (pluginId: string, server: string) => string[];
    publishUpdate: (pluginId: string, server: string, uri: string) => void;
    publishLog: (message: McpObject) => void;
  };
}

/** A JSON-RPC error response. */
export class RpcError extends Error {
  constructor(
    readonly code: unknown,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }
}

/** The server no longer knows this session and did not run the request, so it can be retried on a new connection. */
export class SessionExpiredError extends Error {}

/** Its arguments are unvalidated. `settle` runs once, unless the request is cancelled. */
export interface ResponseHandler {
  settle: (error: Error | undefined, result?: unknown) => void;
  onProgress?: (params: McpObject) => void;
  /** Runs when the server acknowledges a `subscriptions/listen` request. */
  onAcknowledged?: () => void;
  /** The host's call that this request belongs to. */
  origin?: CallOrigin;
  /** Added to the request's `_meta`. */
  metadata?: McpObject;
  /** HTTP headers that mirror the request's parameters. */
  headers?: Record<string, string>;
}

/** The result of the handshake. */
export interface ServerDescription {
  capabilities: McpObject;
  instructions: string | undefined;
  /** Whether the server uses the 2026 revision, which has no session. */
  isStateless: boolean;
}

export type CancelRequest = (reason: string) => void;

/** An error message with its hints appended, and the denials that the hints describe. */
export interface HintedText {
  text: string;
  denials: Denial[];
}

/** One connection to an MCP server, over any transport. */
export interface McpClient {
  initialize: () => Promise<ServerDescription>;
  request: (method: string, params: Record<string, unknown>, handler: ResponseHandler) => CancelRequest;
  /** Appends to an error message the commands that would grant the permissions denied since `startTime`. */
  appendHints: (text: string, startTime: number) => Promise<HintedText>;
  /** Allows the server `graceMs` to exit cleanly. Never rejects. */
  close: (graceMs: number) => Promise<void>;
}

export interface McpClientListener {
  onNotification: (method: string, params: McpObject, getAttribution: () => Attribution) => void;
  /** Resolves with the result of the server's request. */
  onRequest: (method: string, params: McpObject, attribution: Attribution, signal: AbortSignal) => Promise<unknown>;
  /** The connection has failed or was closed by the server. */
  onClose: (cause: string, problems: Problem[]) => void;
}

interface SendOptions extends Omit<ResponseHandler, 'settle'> {
  /** Cancels the request, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export function sendRequest(
  client: Pick<McpClient, 'request'>,
  method: string,
  params = {},
  { signal, ...handler }: SendOptions = {},
): Promise<unknown> {
  let cancelRequest: CancelRequest | undefined;
  const response = Promise.withResolvers();
  const onAbort = (): void => {
    cancelRequest?.(getErrorMessage(signal?.reason));
    response.reject(signal?.reason);
  };
  signal?.addEventListener('abort', onAbort);
  Promise.try(() => {
    signal?.throwIfAborted();
    const settle: ResponseHandler['settle'] = (error, result) =>
      error ? response.reject(error) : response.resolve(result);
    cancelRequest = client.request(method, params, { ...handler, settle });
  }).catch(response.reject);
  return response.promise.finally(() => signal?.removeEventListener('abort', onAbort));
}
