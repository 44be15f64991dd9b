import { performance } from 'node:perf_hooks';
import { CallError, type GuestMessage } from '@dev3d/guest/protocol/messages';
import { CallTable } from '@dev3d/utils/call-table';
import { createUnsentArgumentsError, type OutgoingCall } from '../outgoing-calls.js';
import {
  RPC_CODES,
  RpcError,
  SessionExpiredError,
  type CancelRequest,
  type HintedText,
  type McpClient,
  type ResponseHandler,
} from './client.js';
import type { CallOrigin } from './attribution.js';
import { continueRequest, isIntermediateResult } from './continue-request.js';
import {
  toForwardedResult,
  toToolProgress,
  toToolResult,
  toUrlElicitationResult,
  type ServerToolResult,
} from './results.js';
import type { ServerRequests } from './server-requests.js';
import type { ServerRequest } from './tool-bindings.js';
import type { ServerConnection } from './server-connection.js';
import type { ToolRoute } from './server-registrations.js';
import { parseTraceContext } from '../../telemetry/tracing.js';

interface ServerCall {
  id: number;
  route: ToolRoute;
  request: ServerRequest;
  startTime: number;
  /** Defined once the request has been sent. */
  cancelRequest?: CancelRequest;
  isRetry?: boolean;
}

interface ServerCallsOptions {
  graceMs: number;
  emitMessage: (message: GuestMessage) => void;
  onCallFailure: (callId: number, error: CallError) => void;
  findCall: (callId: number) => OutgoingCall | undefined;
  requests: ServerRequests;
}

/** One plugin's MCP requests in flight. Each outcome is emitted as a guest message. */
export class ServerCalls {
  readonly #callById = new CallTable<ServerCall>();

  constructor(private readonly options: ServerCallsOptions) {}

  startCall(id: number, route: ToolRoute | undefined, input: unknown): void {
    try {
      if (!route) throw new CallError('unavailable', 'is no longer offered by its MCP server.');
      const call: ServerCall = { id, route, request: route.toRequest(input), startTime: performance.now() };
      this.#callById.add(id, call);
      this.#dispatchCall(call);
    } catch (error) {
      this.#failCall(id, error);
    }
  }

  cancelCall(id: number, reason: string): void {
    const call = this.#callById.remove(id);
    if (!call?.cancelRequest) return;
    call.cancelRequest(reason);
    call.route.runner.probeLiveness();
  }

  cancelAll(reason: string): void {
    for (const [id] of this.#callById.listEntries()) this.#callById.remove(id)?.cancelRequest?.(reason);
  }

  #dispatchCall(call: ServerCall): void {
    const connection = call.route.runner.supervisor.readySession;
    if (connection) this.#sendRequest(call, connection);
    else this.#dispatchAfterStart(call).catch((error: unknown) => this.#failCall(call.id, error));
  }

  async #dispatchAfterStart(call: ServerCall): Promise<void> {
    const failure = await call.route.runner.supervisor.ensureStarted();
    if (failure !== undefined) {
      const problems = call.route.runner.listOutageProblems(failure);
      const fault = problems.some(({ code }) => code === 'not-connected') ? 'not-connected' : 'unavailable';
      throw new CallError(fault, `could not run, because its MCP server did not start: ${failure}`, problems);
    }
    if (this.#callById.get(call.id)) this.#dispatchCall(call);
  }

  #sendRequest(call: ServerCall, connection: ServerConnection): void {
    const { id, request } = call;
    const { emitMessage, findCall } = this.options;
    const { caller, mcpClient, onParts, maxDurationMs, traceContext } = findCall(id) ?? {};
    const origin: CallOrigin = {
      callId: id,
      caller,
      mcpClient,
      traceContext: traceContext && parseTraceContext(traceContext),
    };
    const needsProgress = onParts !== undefined || maxDurationMs !== undefined;
    const handler: ResponseHandler = {
      settle: (error, response) => {
        if (error) this.#handleError(call, connection, error);
        else if (isIntermediateResult(request, response))
          this.#continueCall(call, connection, { ...handler, origin }, response);
        else this.#handleResponse(call, connection, response);
      },
      onProgress: needsProgress ? (params) => emitMessage(['partial', id, [toToolProgress(params)]]) : undefined,
      origin,
      headers: request.headers,
    };
    call.cancelRequest = connection.request(request.method, request.params, handler);
  }

  /** Follows a task or a request for input to its final result. */
  #continueCall(
    call: ServerCall,
    connection: ServerConnection,
    handler: ResponseHandler & { origin: CallOrigin },
    response: unknown,
  ): void {
    const controller = new AbortController();
    const { signal } = controller;
    call.cancelRequest = (reason) => controller.abort(new Error(reason));
    // The server has begun the work, so a retry on a new session could repeat it.
    call.isRetry = true;
    const options = { ...handler, client: connection.client, requests: this.options.requests, signal };
    continueRequest(call.request, response, options).then(
      (result) => signal.aborted || this.#handleResponse(call, connection, result),
      (error: unknown) => signal.aborted || this.#handleError(call, connection, error as Error),
    );
  }

  async #appendHints(client: McpClient, text: string, startTime: number): Promise<HintedText> {
    return this.options.requests.appendSamplingHint(await client.appendHints(text, startTime), startTime);
  }

  #emitResult(id: number, result: unknown): void {
    this.#callById.remove(id);
    this.options.emitMessage(['result', id, result]);
  }

  #handleResponse({ id, route, startTime }: ServerCall, { client }: ServerConnection, response: unknown): void {
    if (route.kind === 'forwarded') return this.#emitResult(id, { result: toForwardedResult(response) });
    const { emitMessage } = this.options;
    const isCommand = route.kind === 'command';
    let result: ServerToolResult;
    try {
      result = toToolResult(response, route.runner.server.name);
    } catch (error) {
      return this.#failCall(id, error);
    }
    if (result.ok) return this.#emitResult(id, isCommand ? result.content : result);
    this.#callById.remove(id);
    void this.#appendHints(client, result.content, startTime).then(({ text: content, denials }) => {
      const hints = content.slice(result.content.length).trim();
      if (hints !== '') result.mcp?.content?.push({ type: 'text', text: hints });
      if (isCommand) emitMessage(['fault', id, 'threw', `failed: ${content}`, undefined, denials]);
      else emitMessage(['result', id, { ...result, content, denials }]);
    });
  }

  #handleRpcError({ id, route, startTime }: ServerCall, { client }: ServerConnection, error: RpcError): void {
    const { code, data } = error;
    if (route.kind === 'tool' && code === RPC_CODES.urlElicitationRequired) {
      this.options.requests.trackElicitations(data, this.options.findCall(id)?.mcpClient);
      return this.#emitResult(id, toUrlElicitationResult(error, route.runner.server.name));
    }
    void this.#appendHints(client, error.message, startTime).then(({ text, denials }) => {
      if (route.kind === 'forwarded') return this.#emitResult(id, { error: { code, message: text, data } });
      const fault = code === RPC_CODES.invalidParams ? 'invalid-arguments' : 'threw';
      this.#callById.remove(id);
      this.options.emitMessage(['fault', id, fault, `failed: ${text}`, undefined, denials]);
    });
  }

  #handleError(call: ServerCall, connection: ServerConnection, error: Error): void {
    if (error instanceof SessionExpiredError && !call.isRetry) {
      call.isRetry = true;
      // The delay lets the other calls on this connection receive the same error, and retry too.
      void call.route.runner.supervisor.discardSession(connection, this.options.graceMs);
      this.#dispatchCall(call);
    } else if (error instanceof RpcError) {
      this.#handleRpcError(call, connection, error);
    } else if (error instanceof CallError && error.fault === 'not-connected') {
      this.#failCall(call.id, new CallError(error.fault, `is not connected: ${error.message}`, error.problems));
    } else {
      const message = `did not finish, because its MCP server failed: ${error.message}`;
      const problems = call.route.runner.listOutageProblems(
        error.message,
        error instanceof CallError ? error.problems : [],
      );
      this.#failCall(call.id, new CallError('unavailable', message, problems));
    }
  }

  /** Any error but a `CallError` comes from arguments that are not serializable or are too large. */
  #failCall(id: number, error: unknown): void {
    this.#callById.remove(id);
    this.options.onCallFailure(id, error instanceof CallError ? error : createUnsentArgumentsError(error));
  }
}
