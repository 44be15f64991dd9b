// The SDK's client takes longer to load than a server takes to start, adds more latency to a call than the rest of the
// host, and does not report which call caused a server's request.
import { CallTable } from '@dev3d/utils/call-table';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import { attributeMessage, type Attribution, type CallOrigin } from './attribution.js';
import {
  CLIENT_INFO,
  RPC_CODES,
  RpcError,
  type CancelRequest,
  type McpClientListener,
  type ResponseHandler,
} from './client.js';

export const STATELESS_VERSION = '2026-07-28';
export const CLIENT_CAPABILITIES = { roots: {}, sampling: {}, elicitation: { form: {}, url: {} } };

/** The `_meta` of each request in the protocol revisions that have no handshake. */
const STATELESS_METADATA = {
  'io.modelcontextprotocol/protocolVersion': STATELESS_VERSION,
  'io.modelcontextprotocol/clientInfo': CLIENT_INFO,
  'io.modelcontextprotocol/clientCapabilities': CLIENT_CAPABILITIES,
};

/** How long a server is assumed to keep working on a cancelled call. It sends no confirmation. */
const CANCELLED_CALL_WINDOW_MS = 30_000;

/** The transport under an `RpcClient`. */
export interface RpcChannel {
  /** Throws if the request cannot be sent. */
  sendRequest: (id: number, method: string, params: McpObject, headers?: Record<string, string>) => void;
  sendMessage: (message: McpObject) => Promise<void>;
  /** Present if each request has its own stream. In the 2026 revision, closing it cancels the request. */
  closeRequestStream?: (id: number) => void;
  setProtocolVersion?: (version: string) => void;
}

/** MCP's JSON-RPC layer: requests in both directions, progress and cancellation. */
export class RpcClient {
  /** Whether requests use the 2026 revision. */
  isStateless = false;
  readonly #handlerById = new CallTable<ResponseHandler>();
  readonly #cancelledOriginById = new Map<unknown, CallOrigin>();
  readonly #controllerByServerRequestId = new Map<unknown, AbortController>();
  #lastId = 0;
  #failure: Error | undefined;

  constructor(
    readonly channel: RpcChannel,
    private readonly listener: McpClientListener,
  ) {}

  /** Throws if the request cannot be sent. */
  request(method: string, params: McpObject, handler: ResponseHandler): CancelRequest {
    const id = ++this.#lastId;
    const metadata = this.#createMetadata(id, handler);
    params._meta = handler.metadata ? { ...metadata, ...handler.metadata } : metadata;
    if (this.#failure) handler.settle(this.#failure);
    else {
      this.channel.sendRequest(id, method, params, this.isStateless ? handler.headers : undefined);
      this.#handlerById.add(id, handler);
    }
    return (reason) => this.#cancelRequest(id, reason);
  }

  /** Returns whether `message` settled a pending request. `relatedId` is the request on whose stream it arrived. */
  receiveMessage(message: McpObject, relatedId?: number): boolean {
    const { id, method, error } = message;
    if (typeof method !== 'string') {
      const rpcError = isRecord(error) ? new RpcError(error.code, String(error.message), error.data) : undefined;
      return this.settleRequest(id, rpcError, message.result);
    }
    const params = isRecord(message.params) ? message.params : {};
    if (id == null) this.#handleNotification(method, params, relatedId);
    else void this.#handleServerRequest(id, method, params, relatedId);
    return false;
  }

  /** Returns whether the request was pending. */
  settleRequest(id: unknown, error: Error | undefined, result?: unknown): boolean {
    const handler = this.#handlerById.remove(id);
    if (!handler) return false;
    handler.settle(error, result);
    return true;
  }

  /** Fails the requests in flight, and all later ones. */
  failRequests(error: Error): void {
    this.#failure ??= error;
    for (const controller of this.#controllerByServerRequestId.values()) controller.abort(error);
    for (const [id] of this.#handlerById.listEntries()) this.settleRequest(id, error);
  }

  #createMetadata(id: number, { onProgress, origin }: ResponseHandler): McpObject | undefined {
    const progressToken = onProgress && id;
    const metadata = origin?.traceContext ? { ...origin.traceContext, progressToken } : { progressToken };
    if (!this.isStateless) return progressToken === undefined && !origin?.traceContext ? undefined : metadata;
    return { ...STATELESS_METADATA, ...metadata, 'io.modelcontextprotocol/logLevel': origin?.mcpClient?.logLevel };
  }

  #cancelRequest(id: number, reason: string): void {
    const handler = this.#handlerById.remove(id);
    if (!handler) return;
    if (handler.origin) {
      this.#cancelledOriginById.set(id, handler.origin);
      setTimeout(() => this.#cancelledOriginById.delete(id), CANCELLED_CALL_WINDOW_MS).unref();
    }
    this.channel.closeRequestStream?.(id);
    if (this.isStateless && this.channel.closeRequestStream) return;
    this.channel
      .sendMessage({ method: 'notifications/cancelled', params: { requestId: id, reason } })
      .catch(() => undefined);
  }

  #attributeMessage(relatedId: number | undefined): Attribution {
    const cancelled = [...this.#cancelledOriginById.values()];
    if (relatedId === undefined)
      return attributeMessage(
        this.#handlerById.listEntries().flatMap(([, { origin }]) => origin ?? []),
        cancelled,
      );
    const origin = this.#handlerById.get(relatedId)?.origin;
    return origin ? attributeMessage([origin]) : attributeMessage([], cancelled);
  }

  #handleNotification(method: string, params: McpObject, relatedId: number | undefined): void {
    if (method === 'notifications/progress') this.#handlerById.get(params.progressToken)?.onProgress?.(params);
    else if (method === 'notifications/cancelled')
      this.#controllerByServerRequestId.get(params.requestId)?.abort(new Error('The server cancelled the request.'));
    else if (method === 'notifications/subscriptions/acknowledged' && isRecord(params._meta))
      this.#handlerById.get(params._meta['io.modelcontextprotocol/subscriptionId'])?.onAcknowledged?.();
    else this.listener.onNotification(method, params, () => this.#attributeMessage(relatedId));
  }

  async #handleServerRequest(id: unknown, method: string, params: McpObject, relatedId?: number): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const sendResponse = async (response: McpObject): Promise<void> => {
      if (!signal.aborted) await this.channel.sendMessage({ id, ...response });
    };
    this.#controllerByServerRequestId.set(id, controller);
    try {
      const result =
        method === 'ping'
          ? {}
          : await this.listener.onRequest(method, params, this.#attributeMessage(relatedId), signal);
      await sendResponse({ result });
    } catch (error) {
      const code = isRecord(error) && Number.isSafeInteger(error.code) ? error.code : RPC_CODES.internalError;
      await sendResponse({ error: { code, message: getErrorMessage(error) } }).catch(() => undefined);
    } finally {
      this.#controllerByServerRequestId.delete(id);
    }
  }
}
