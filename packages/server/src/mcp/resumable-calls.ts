import { randomUUID } from 'node:crypto';
import type { McpCallClient, McpObject } from '@dev3d/host';
import { ProtocolError, ProtocolErrorCode, type InputRequiredResult } from '@modelcontextprotocol/server';
import type { CallContext } from './call-context.js';

/** How long a call waits for the client to return with input. */
const INPUT_TIMEOUT_MS = 600_000;

/** What a call uses to reach its client. */
export interface CallChannel {
  signal: AbortSignal;
  /** Returns the context of the client's latest request for this call. */
  getContext: () => CallContext;
  handleRequest: McpCallClient['handleRequest'];
}

interface PendingInput {
  request: { method: string; params: McpObject };
  response: PromiseWithResolvers<unknown>;
}

class ResumableCall {
  readonly controller = new AbortController();
  readonly #pendingInputs = new Map<string, PendingInput>();
  readonly #outcome: Promise<{ result: unknown }>;
  #inputRequested: PromiseWithResolvers<undefined> = Promise.withResolvers();
  #context: CallContext;

  constructor(context: CallContext, start: (channel: CallChannel) => Promise<unknown>) {
    this.#context = context;
    const channel = {
      signal: this.controller.signal,
      getContext: () => this.#context,
      handleRequest: this.#requestInput,
    };
    this.#outcome = start(channel).then((result) => ({ result }));
  }

  get inputRequests(): InputRequiredResult['inputRequests'] {
    return Object.fromEntries(
      [...this.#pendingInputs].map(([key, { request }]) => [key, request]),
    ) as InputRequiredResult['inputRequests'];
  }

  /** Delivers the request's input. Resolves with the result, or with undefined if the call needs more input. */
  async runRound(context: CallContext): Promise<{ result: unknown } | undefined> {
    const { inputResponses = {}, signal } = context.mcpReq;
    this.#context = context;
    for (const [key, response] of Object.entries(inputResponses)) {
      this.#pendingInputs.get(key)?.response.resolve(response);
      this.#pendingInputs.delete(key);
    }
    if (this.#pendingInputs.size === 0) this.#inputRequested = Promise.withResolvers();
    const abort = (): void => this.controller.abort();
    signal.addEventListener('abort', abort);
    try {
      return await Promise.race([this.#outcome, this.#inputRequested.promise]);
    } finally {
      signal.removeEventListener('abort', abort);
    }
  }

  readonly #requestInput: CallChannel['handleRequest'] = (method, params, signal) => {
    const key = randomUUID();
    const response = Promise.withResolvers();
    this.#pendingInputs.set(key, { request: { method, params }, response });
    signal.addEventListener('abort', () => {
      this.#pendingInputs.delete(key);
      response.reject(signal.reason);
    });
    this.#inputRequested.resolve(undefined);
    return response.promise;
  };
}

/**
 * In the 2026 revision a server sends no requests: it returns `input_required`, and the client repeats its request with
 * the input. The host's call keeps running in between, under a `requestState` that only that client knows.
 */
export class ResumableCalls {
  readonly #suspended = new Map<string, { call: ResumableCall; timer: NodeJS.Timeout }>();

  async run<Result>(
    context: CallContext,
    start: (channel: CallChannel) => Promise<Result>,
  ): Promise<Result | InputRequiredResult> {
    const previousState = context.mcpReq.requestState<string>();
    const call = previousState === undefined ? new ResumableCall(context, start) : this.#takeCall(previousState);
    const outcome = await call.runRound(context);
    if (outcome) return outcome.result as Result;
    const requestState = randomUUID();
    const timer = setTimeout(() => this.#takeCall(requestState).controller.abort(), INPUT_TIMEOUT_MS).unref();
    this.#suspended.set(requestState, { call, timer });
    return { resultType: 'input_required', inputRequests: call.inputRequests, requestState };
  }

  cancelAll(): void {
    for (const requestState of this.#suspended.keys()) this.#takeCall(requestState).controller.abort();
  }

  #takeCall(requestState: string): ResumableCall {
    const entry = this.#suspended.get(requestState);
    if (!entry)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        'The requestState has expired or is not from this server. Send the request without it.',
      );
    this.#suspended.delete(requestState);
    clearTimeout(entry.timer);
    return entry.call;
  }
}
