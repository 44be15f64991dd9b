import { isOneOf, isRecord } from '@dev3d/utils/type-guards';
import {
  createMcpHandler as createSdkHandler,
  isInitializeRequest,
  isLegacyRequest,
  ProtocolError,
  ProtocolErrorCode,
  type JSONRPCResponse,
} from '@modelcontextprotocol/server';
import type { CallResponse } from './call-response.js';
import { CallRunner } from './call-runner.js';
import type { HostView } from './host-view.js';
import { parseHttpToolCall } from './http-tool-call.js';
import { waitForInstructions } from './instructions.js';
import { listRequestedUris, ResourceSubscriptions } from './resource-subscriptions.js';
import { createRpcErrorResponse } from './rpc-request.js';
import { HostServer } from './server.js';
import { Sessions } from './sessions.js';
import { ToolCallFastPath, type PlainToolCall } from './tool-call-fast-path.js';

const HANDSHAKE_METHODS = ['initialize', 'server/discover'];

/**
 * The HTTP state of one identity: its sessions, suspended calls and subscriptions. Another identity has its own, so a
 * session id or `requestState` is unknown to it.
 */
export class McpEndpoint {
  openRequestCount = 0;
  readonly #runner: CallRunner;
  readonly #sessionlessFastPath: ToolCallFastPath;
  readonly #sessionless: ReturnType<typeof createSdkHandler>;
  readonly #sessions: Sessions;
  readonly #listenSubscriptions: ResourceSubscriptions;

  constructor(
    readonly view: HostView,
    maxSessions: number,
  ) {
    this.#runner = new CallRunner(view);
    this.#sessionless = createSdkHandler(() => new HostServer(this.#runner));
    this.#sessionlessFastPath = new ToolCallFastPath(this.#runner);
    this.#sessions = new Sessions(this.#runner, maxSessions);
    // The SDK serves `subscriptions/listen` itself, and delivers the updates that a stream has requested.
    this.#listenSubscriptions = new ResourceSubscriptions(view, (uri) => this.#sessionless.notify.resourceUpdated(uri));
  }

  /** Serves a plain tool call without the SDK. Returns undefined for any other request. */
  tryCallTool(
    request: Request,
    parsedBody: unknown,
    createResponse: () => CallResponse,
  ): Promise<Response> | undefined {
    const call = parseHttpToolCall(request, parsedBody);
    if (!call || request.signal.aborted) return undefined;
    const sessionId = call.envelope ? null : request.headers.get('mcp-session-id');
    if (sessionId !== null && !this.#sessions.has(sessionId)) return undefined;
    const response = createResponse();
    const dispatching =
      sessionId === null
        ? this.#dispatchSessionlessCall(call, request, response)
        : this.#sessions.dispatchToolCall(sessionId, call, request, response);
    // If the result cannot be serialized, the response ends without it.
    dispatching.then(response.end).catch(() => response.end(undefined));
    return response.httpResponse;
  }

  async handleRequest(request: Request, parsedBody: unknown): Promise<Response> {
    if (isRecord(parsedBody) && isOneOf(HANDSHAKE_METHODS, parsedBody.method)) await waitForInstructions(this.view);
    if (!(await isLegacyRequest(request, parsedBody))) return this.#serveStateless(request, parsedBody);
    if (isInitializeRequest(parsedBody)) return this.#sessions.create(request, parsedBody);
    const id = request.headers.get('mcp-session-id');
    if (id === null) return this.#sessionless.fetch(request, { parsedBody });
    return (
      this.#sessions.resume(id, request, parsedBody) ??
      createRpcErrorResponse(404, 'The session has ended. Initialize a new one.')
    );
  }

  notifyListsChanged(): void {
    const { notify } = this.#sessionless;
    notify.toolsChanged();
    notify.promptsChanged();
    notify.resourcesChanged();
    for (const server of this.#sessions.servers) void server.notifyListsChanged();
  }

  async close(): Promise<void> {
    this.#sessionlessFastPath.cancelAll(
      new ProtocolError(
        ProtocolErrorCode.InternalError,
        'The request was cancelled, because the server is stopping. It may have been executed in part.',
      ),
    );
    this.#runner.cancelSuspendedCalls();
    this.#listenSubscriptions.close();
    await Promise.all([this.#sessionless.close(), ...this.#sessions.servers.map((server) => server.close())]);
  }

  /** Without a session, a disconnect cancels the call. Clients share ids, so the request is the call's key. */
  #dispatchSessionlessCall(
    call: PlainToolCall,
    request: Request,
    { send }: CallResponse,
  ): Promise<JSONRPCResponse | undefined> {
    request.signal.addEventListener('abort', () => this.#sessionlessFastPath.cancel(request));
    return this.#sessionlessFastPath.dispatch(request, call, { request, send });
  }

  async #serveStateless(request: Request, parsedBody: unknown): Promise<Response> {
    const uris = listRequestedUris(parsedBody);
    if (uris.length === 0) return this.#sessionless.fetch(request, { parsedBody });
    await this.#listenSubscriptions.subscribeAll(request, uris);
    const response = await this.#sessionless.fetch(request, { parsedBody });
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const unsubscribe = (): void => this.#listenSubscriptions.unsubscribeAll(request);
    (response.body?.pipeTo(writable) ?? writable.close()).then(unsubscribe, unsubscribe);
    return new Response(readable, response);
  }
}
