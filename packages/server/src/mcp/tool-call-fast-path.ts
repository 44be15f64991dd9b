import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import {
  CLIENT_CAPABILITIES_META_KEY,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
  SERVER_INFO_META_KEY,
  type CallToolResult,
  type ClientCapabilities,
  type InputRequiredResult,
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  type JSONRPCResponse,
  type RequestId,
  type Result,
} from '@modelcontextprotocol/server';
import type { CallContext } from './call-context.js';
import type { CallRunner } from './call-runner.js';
import type { ClientLink } from './client-link.js';
import { SERVER_INFO } from './server-info.js';
import { toUserError } from './user-errors.js';

const RESERVED_META_PREFIX = 'io.modelcontextprotocol/';

/** A `tools/call` request that neither resumes a call nor creates a task. */
export interface PlainToolCall {
  id: RequestId;
  name: string;
  arguments: Record<string, unknown>;
  _meta: CallContext['mcpReq']['_meta'];
  /** `_meta`, if it has one of the protocol's own keys, as a request of the 2026 revision does. */
  envelope: Record<string, unknown> | undefined;
}

/** How a call reaches the client that requested it. */
export interface CallRoute {
  /** Undefined for a request that belongs to no connection or session. */
  link?: ClientLink;
  /** What `link` passes to its transport with each message of this call. Default: the request's id. */
  relatedRequestId?: RequestId;
  request?: Request;
  send: (message: JSONRPCMessage) => void;
}

/** Returns undefined for any other message, and for a malformed call. */
export function parsePlainToolCall(message: JSONRPCMessage): PlainToolCall | undefined {
  if (!('method' in message) || message.method !== 'tools/call' || !('id' in message)) return undefined;
  const { name, arguments: args = {}, _meta, ...otherParams } = message.params ?? {};
  if (typeof name !== 'string' || !isRecord(args) || Object.keys(otherParams).length > 0) return undefined;
  const hasEnvelope = _meta !== undefined && Object.keys(_meta).some((key) => key.startsWith(RESERVED_META_PREFIX));
  return { id: message.id, name, arguments: args, _meta, envelope: hasEnvelope ? _meta : undefined };
}

const getNoRequestState = (): undefined => undefined;

function createContext(call: PlainToolCall, route: CallRoute, signal: AbortSignal): CallContext {
  const { id, envelope, _meta } = call;
  const notify: CallContext['mcpReq']['notify'] = (notification) =>
    Promise.try(route.send, { jsonrpc: '2.0', ...notification });
  return {
    mcpReq: { id: route.relatedRequestId ?? id, signal, envelope, _meta, requestState: getNoRequestState, notify },
    http: { req: route.request },
  };
}

/** The host has checked every other capability that an input request needs. */
function requireSamplingTools({ inputRequests = {} }: InputRequiredResult, capabilities: ClientCapabilities): void {
  const usesTools = Object.values(inputRequests).some(
    ({ params }) => params && ('tools' in params || 'toolChoice' in params),
  );
  if (usesTools && !capabilities.sampling?.tools)
    throw new MissingRequiredClientCapabilityError({ requiredCapabilities: { sampling: { tools: {} } } });
}

/** Adds what the 2026 revision requires of a result. */
function toStatelessResult(result: CallToolResult | InputRequiredResult, envelope: Record<string, unknown>): Result {
  if (result.resultType === 'input_required')
    requireSamplingTools(result as InputRequiredResult, envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities);
  return { resultType: 'complete', ...result, _meta: { [SERVER_INFO_META_KEY]: SERVER_INFO, ...result._meta } };
}

/**
 * Dispatches plain tool calls, over stdio and over HTTP. The SDK's dispatch costs several times as much as the call.
 * All other messages, including malformed ones, go to the SDK.
 */
export class ToolCallFastPath {
  readonly #running = new Map<unknown, AbortController>();

  constructor(private readonly runner: CallRunner) {}

  /** Resolves with the response, or with undefined if its client cancelled it. `cancel` takes the same `key`. */
  async dispatch(key: unknown, call: PlainToolCall, route: CallRoute): Promise<JSONRPCResponse | undefined> {
    const { id, envelope } = call;
    const cancellation = new AbortController();
    this.#running.set(key, cancellation);
    let response: JSONRPCResponse;
    try {
      const result = await this.runner.callTool(call, createContext(call, route, cancellation.signal), route.link);
      response = { jsonrpc: '2.0', id, result: envelope ? toStatelessResult(result, envelope) : result };
    } catch (error) {
      response = { jsonrpc: '2.0', id, error: this.#toRpcError(error) };
    }
    // A client may reuse the id of a cancelled call.
    if (this.#running.get(key) === cancellation) this.#running.delete(key);
    if (!cancellation.signal.aborted) return response;
    const reason: unknown = cancellation.signal.reason;
    return reason instanceof ProtocolError ? { jsonrpc: '2.0', id, error: this.#toRpcError(reason) } : undefined;
  }

  /** If `message` is a cancellation, cancels the call whose key is the request id that it names. */
  applyCancellation(message: JSONRPCMessage): void {
    if ('method' in message && message.method === 'notifications/cancelled') this.cancel(message.params?.requestId);
  }

  cancel(key: unknown): void {
    this.#running.get(key)?.abort();
  }

  /** With `error`, each call responds with it, for clients that are still waiting. */
  cancelAll(error?: ProtocolError): void {
    for (const cancellation of this.#running.values()) cancellation.abort(error);
  }

  #toRpcError(thrown: unknown): JSONRPCErrorResponse['error'] {
    const { userView } = this.runner.view;
    const error = userView ? toUserError(thrown, userView) : thrown;
    if (error instanceof ProtocolError) return { code: error.code, message: error.message, data: error.data };
    return { code: ProtocolErrorCode.InternalError, message: getErrorMessage(error) };
  }
}
