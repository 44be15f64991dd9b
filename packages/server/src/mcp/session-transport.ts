import { randomUUID } from 'node:crypto';
import {
  ProtocolError,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport,
  type JSONRPCMessage,
  type RequestId,
} from '@modelcontextprotocol/server';
import type { CallResponse } from './call-response.js';

/** No client can guess it, so no request of the SDK has such an id. */
const ROUTE_PREFIX = `${randomUUID()}/`;

/** The response to a request whose session ends. A stream that only closes leaves a client waiting until its timeout. */
export const SESSION_ENDED_ERROR = new ProtocolError(
  ProtocolErrorCode.InternalError,
  'The request was cancelled, because its session ended. It may have been executed in part. Initialize a new session.',
);

/** A session's transport, which also delivers the messages of calls that the SDK did not dispatch. */
export class SessionTransport extends WebStandardStreamableHTTPServerTransport {
  readonly #responses = new Map<RequestId, CallResponse>();
  /** The unanswered requests that the SDK dispatched, each with the HTTP request that carried it. */
  readonly #pendingRequests = new Map<RequestId, Request | undefined>();
  #routeCount = 0;

  get isIdle(): boolean {
    return this.#responses.size === 0 && this.#pendingRequests.size === 0;
  }

  /** Call it for each message from the client, before the SDK handles it. */
  trackMessage(message: JSONRPCMessage, request: Request | undefined): void {
    if (!('method' in message)) return;
    if ('id' in message) this.#pendingRequests.set(message.id, request);
    else if (message.method === 'notifications/cancelled')
      this.#releaseCancelled(message.params?.requestId as RequestId);
  }

  /** Returns the `relatedRequestId` with which `send` writes to `response`. */
  addRoute(response: CallResponse): RequestId {
    const id = `${ROUTE_PREFIX}${this.#routeCount++}`;
    this.#responses.set(id, response);
    return id;
  }

  removeRoute(id: RequestId): void {
    this.#responses.delete(id);
  }

  override async send(message: JSONRPCMessage, options?: { relatedRequestId?: RequestId }): Promise<void> {
    if (!('method' in message) && message.id !== undefined) this.#pendingRequests.delete(message.id);
    const id = options?.relatedRequestId;
    if (typeof id !== 'string' || !id.startsWith(ROUTE_PREFIX)) return super.send(message, options);
    const response = this.#responses.get(id);
    // A server may cancel its elicitation after the call has ended. That goes on the session's own stream.
    if (!response) return super.send(message);
    response.send(message);
  }

  override async close(): Promise<void> {
    const error = { code: SESSION_ENDED_ERROR.code, message: SESSION_ENDED_ERROR.message };
    const ids = [...this.#pendingRequests.keys()];
    await Promise.allSettled(ids.map((id) => this.send({ jsonrpc: '2.0', id, error })));
    await super.close();
  }

  /** The SDK sends no response to a cancelled request, and would keep its stream open, which counts as an open request. */
  #releaseCancelled(id: RequestId): void {
    const request = this.#pendingRequests.get(id);
    if (!this.#pendingRequests.delete(id)) return;
    const isStreamShared = this.#pendingRequests.values().some((other) => other === request);
    if (!isStreamShared) this.closeSSEStream(id);
  }
}
