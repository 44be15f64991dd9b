import type { TraceContext } from '@dev3d/core';
import type { CallOptions } from '@dev3d/host';
import { parseTraceContext } from '@dev3d/host/internal';
import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolRequestParams,
  type CallToolResult,
  type InputRequiredResult,
} from '@modelcontextprotocol/server';
import { parseTraceHeaders } from '../trace-headers.js';
import type { CallContext } from './call-context.js';
import { createSessionlessClient, createStatelessClient, type ClientLink } from './client-link.js';
import type { HostView } from './host-view.js';
import { ResumableCalls } from './resumable-calls.js';
import { MAX_REQUESTS_PER_USER } from './size-limits.js';
import { createProgressHandler, findUrlElicitationError, toMcpResult } from './tools.js';

/** `_meta` takes precedence, because one HTTP request can carry several messages. */
function getTraceContext({ mcpReq, http }: CallContext): TraceContext | undefined {
  return parseTraceContext(mcpReq._meta) ?? (http?.req && parseTraceHeaders(http.req.headers));
}

/** Runs the host calls of one identity's MCP requests, whether the SDK or the fast path dispatches them. */
export class CallRunner {
  readonly #resumableCalls = new ResumableCalls();
  #userCallCount = 0;

  constructor(readonly view: HostView) {}

  /**
   * Runs a host call, whose servers can reach the client in the way that its revision allows. `link` is undefined for
   * a request that belongs to no connection or session.
   */
  run<Output>(
    context: CallContext,
    link: ClientLink | undefined,
    call: (options: CallOptions, getContext: () => CallContext) => Promise<Output>,
  ): Promise<Output | InputRequiredResult> {
    const { id, signal, envelope } = context.mcpReq;
    const { caller } = this.view;
    const traceContext = getTraceContext(context);
    if (envelope === undefined) {
      const mcpClient = link ? link.createSessionClient(id) : createSessionlessClient(context);
      const startCall = () => call({ caller, traceContext, signal, mcpClient }, () => context);
      return this.view.userView ? this.#runWithinUserLimit(startCall) : startCall();
    }
    return this.#resumableCalls.run(context, (channel) => {
      const mcpClient = createStatelessClient(link ?? channel, channel);
      return call({ caller, traceContext, signal: channel.signal, mcpClient }, channel.getContext);
    });
  }

  callTool(
    params: Pick<CallToolRequestParams, 'name' | 'arguments'>,
    context: CallContext,
    link: ClientLink | undefined,
  ): Promise<CallToolResult | InputRequiredResult> {
    return this.run(context, link, async ({ caller, traceContext, signal, mcpClient }, getContext) => {
      const options = { caller, traceContext, signal, mcpClient, onProgress: createProgressHandler(getContext) };
      const result = await this.view.callTool(params.name, params.arguments, options);
      const error = context.mcpReq.envelope ? undefined : findUrlElicitationError(result, mcpClient);
      if (error) throw new ProtocolError(error.code, error.message, error.data);
      return toMcpResult(result);
    });
  }

  /** Cancels the calls that are waiting for their client's input. */
  cancelSuspendedCalls(): void {
    this.#resumableCalls.cancelAll();
  }

  /** A session's call outlives its connection, so the limit of open requests does not bound it. */
  async #runWithinUserLimit<Output>(startCall: () => Promise<Output>): Promise<Output> {
    if (this.#userCallCount >= MAX_REQUESTS_PER_USER) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidRequest,
        `This user has reached the limit of ${MAX_REQUESTS_PER_USER} running calls. Cancel one, or end its session.`,
      );
    }
    this.#userCallCount++;
    try {
      return await startCall();
    } finally {
      this.#userCallCount--;
    }
  }
}
