import type { Disposer } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { isRecord } from '@dev3d/utils/type-guards';
import { scheduleExpiry, type Identity } from '../access/identity.js';
import { UserView } from '../access/user-view.js';
import { waitForCallBatch } from '../call-batch.js';
import { CallResponse } from './call-response.js';
import { McpEndpoint } from './endpoint.js';
import { HostView, type McpOptions } from './host-view.js';
import { isListenRequest } from './resource-subscriptions.js';
import { ResponseBuffers } from './response-buffers.js';
import { createRpcErrorResponse, parseRequestBody } from './rpc-request.js';
import { MAX_REQUESTS_PER_USER } from './size-limits.js';
import { watchPlugins } from './watch-plugins.js';

const MAX_OPERATOR_SESSIONS = 1_000;
const MAX_SESSIONS_PER_USER = 16;
const MAX_ENDPOINTS = 5_000;

const isRpcRequest = (message: unknown): boolean => isRecord(message) && 'method' in message && 'id' in message;

/** Returns a signal that also aborts when the credential of `identity` expires, and the timer for that. */
function withCredentialExpiry(signal: AbortSignal, identity: Identity): { signal: AbortSignal; timer?: Disposable } {
  const expiry = new AbortController();
  return { signal: AbortSignal.any([signal, expiry.signal]), timer: scheduleExpiry(identity, () => expiry.abort()) };
}

/** Passes each HTTP request to the endpoint of its sender. */
export class EndpointRouter {
  /** In the order of their last use. */
  readonly #endpoints = new Map<string, McpEndpoint>();
  readonly #buffers = new ResponseBuffers();
  readonly #userView: UserView;
  readonly #stopWatching: Disposer;
  #isClosed = false;

  constructor(
    private readonly host: PluginHost,
    private readonly options: McpOptions,
  ) {
    this.#userView = new UserView(host.paths);
    this.#stopWatching = watchPlugins(host, (affectsUser) => {
      for (const endpoint of this.#endpoints.values())
        if (affectsUser(endpoint.view.scope.userId)) endpoint.notifyListsChanged();
    });
  }

  /** `onAdmitted` is called once the body has been read, and the request counts toward the limit of open requests. */
  async handleRequest(request: Request, identity: Identity, onAdmitted?: () => void): Promise<Response> {
    // Hono creates the signal at its first use, and would miss a disconnect before that.
    const { signal } = request;
    await this.#buffers.waitForCapacity();
    const parsedBody = await parseRequestBody(request);
    if (parsedBody instanceof Response) return parsedBody;
    await waitForCallBatch();
    if (this.#isClosed) return createRpcErrorResponse(503, 'The server is closing.');
    const endpoint = this.#getEndpoint(identity);
    // Each request of a batch counts. A notification or a response does not, because it can end a call.
    const requestCount = request.method === 'GET' ? 1 : [parsedBody].flat().filter(isRpcRequest).length;
    if (!identity.operator && endpoint.openRequestCount + requestCount > MAX_REQUESTS_PER_USER)
      return createRpcErrorResponse(429, `This user has reached the limit of ${MAX_REQUESTS_PER_USER} open requests.`);

    const isNotificationStream = request.method === 'GET' || isListenRequest(parsedBody);
    const limit = isNotificationStream ? withCredentialExpiry(signal, identity) : undefined;
    endpoint.openRequestCount += requestCount;
    onAdmitted?.();
    const release = (): void => {
      endpoint.openRequestCount -= requestCount;
      limit?.timer?.[Symbol.dispose]();
    };
    try {
      const callResponse = endpoint.tryCallTool(
        request,
        parsedBody,
        () => new CallResponse(this.#buffers, request, release),
      );
      if (callResponse) return await callResponse;
      return this.#buffers.wrap(await endpoint.handleRequest(request, parsedBody), limit?.signal ?? signal, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopWatching();
    await Promise.all([...this.#endpoints.values()].map((endpoint) => endpoint.close()));
  }

  /** The role is part of the key, so that a user who is no longer an operator cannot resume an operator's session. */
  #getEndpoint(identity: Identity): McpEndpoint {
    const key = `${identity.operator ? 'operator' : 'user'} ${identity.userId ?? ''}`;
    const endpoint = this.#endpoints.get(key) ?? this.#createEndpoint(identity);
    this.#endpoints.delete(key);
    this.#endpoints.set(key, endpoint);
    return endpoint;
  }

  #createEndpoint(identity: Identity): McpEndpoint {
    if (this.#endpoints.size >= MAX_ENDPOINTS) this.#evictIdleEndpoint();
    const { operator } = identity;
    const view = new HostView(this.host, identity, this.options, operator ? undefined : this.#userView);
    return new McpEndpoint(view, operator ? MAX_OPERATOR_SESSIONS : MAX_SESSIONS_PER_USER);
  }

  #evictIdleEndpoint(): void {
    const entry = this.#endpoints.entries().find(([, endpoint]) => endpoint.openRequestCount === 0);
    if (!entry) return;
    const [key, endpoint] = entry;
    this.#endpoints.delete(key);
    endpoint.close().catch(() => undefined);
  }
}
