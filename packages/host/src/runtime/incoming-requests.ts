import { getErrorMessage } from '@dev3d/utils/errors';
import { formatLimitHint } from '@dev3d/guest/protocol/limits';
import { list, parseUnknown, oneOf } from '@dev3d/guest/protocol/parsers';
import { REQUESTS, type RequestName } from '@dev3d/guest/protocol/requests';
import type { OutgoingCall } from './outgoing-calls.js';

export interface ServiceCall {
  name: RequestName;
  args: unknown[];
  /** The host's call that the plugin was handling, if that is still in flight. */
  parentCall: Pick<OutgoingCall, 'caller' | 'point'> | undefined;
  signal: AbortSignal;
}

interface IncomingRequestsOptions {
  maxPendingRequests: number;
  handleRequest: (call: ServiceCall) => unknown;
  findCallInFlight: (callId: unknown) => OutgoingCall | undefined;
  /** Returns a function that resumes the timeout. */
  pauseCallTimeout: (callId: unknown) => () => void;
  sendReply: (requestId: number, errorMessage: string | null, value?: unknown) => void;
}

const parseRequestName = oneOf(Object.keys(REQUESTS) as RequestName[]);

/** One session's pending requests to the host's services. */
export class IncomingRequests {
  readonly #pendingRequests = new Map<number, { parentCallId: unknown; controller: AbortController }>();
  readonly #closeController = new AbortController();

  constructor(private readonly options: IncomingRequestsOptions) {}

  get pendingCount(): number {
    return this.#pendingRequests.size;
  }

  /** Returns the response, or throws. */
  handleBlockingRequest(request: unknown): unknown {
    return this.options.handleRequest(this.#parseRequest(request, true, this.#closeController.signal));
  }

  startRequest(id: number, request: unknown): void {
    const { maxPendingRequests, handleRequest, sendReply } = this.options;
    if (this.#pendingRequests.size >= maxPendingRequests || this.#pendingRequests.has(id)) {
      return sendReply(
        id,
        `A plugin may wait for ${maxPendingRequests} requests at once. Await some before sending more. ${formatLimitHint('requests')}`,
      );
    }
    const controller = new AbortController();
    const [name, , parentCallId] = Array.isArray(request) ? (request as unknown[]) : [];
    const entry = { parentCallId, controller };
    // A question has the prompt service's own timeout, which may be longer than the call's.
    const isQuestion = name === 'ui.ask' || name === 'ui.select';
    const resumeTimeout = isQuestion ? this.options.pauseCallTimeout(parentCallId) : undefined;
    const finishRequest = (errorMessage: string | null, value?: unknown): void => {
      if (this.#pendingRequests.get(id) !== entry) return;
      this.#pendingRequests.delete(id);
      resumeTimeout?.();
      try {
        sendReply(id, errorMessage, value);
      } catch (error) {
        sendReply(id, `The response could not be sent: ${getErrorMessage(error)}.`);
      }
    };
    this.#pendingRequests.set(id, entry);
    // An abort is reported to the plugin immediately, even if the service ignores the signal.
    controller.signal.addEventListener('abort', () => finishRequest(getErrorMessage(controller.signal.reason)));
    Promise.try(() => handleRequest(this.#parseRequest(request, false, controller.signal))).then(
      (value) => finishRequest(null, value),
      (error: unknown) => finishRequest(getErrorMessage(error)),
    );
  }

  cancelRequest(id: number): void {
    this.#pendingRequests.get(id)?.controller.abort(new Error('The plugin withdrew the request.'));
  }

  /** Aborts the requests that the plugin made while handling a call that timed out or was cancelled. */
  abortRequestsForCall(callId: number, reason: string): void {
    for (const { parentCallId, controller } of this.#pendingRequests.values()) {
      if (parentCallId === callId) controller.abort(new Error(`The request was cancelled, because ${reason}`));
    }
  }

  close(): void {
    const reason = new Error('The request was cancelled, because the plugin is stopping.');
    this.#closeController.abort(reason);
    for (const { controller } of this.#pendingRequests.values()) controller.abort(reason);
  }

  #parseRequest(request: unknown, isBlocking: boolean, signal: AbortSignal): ServiceCall {
    this.#closeController.signal.throwIfAborted();
    const [rawName, args, parentCallId] = list(parseUnknown)(request, 'a request');
    const name = parseRequestName(rawName, "a request's name");
    if (REQUESTS[name].blocking !== isBlocking) throw new Error(`The request ${name} was sent on the wrong channel.`);
    const parentCall = this.options.findCallInFlight(parentCallId);
    return { name, args: list(parseUnknown)(args, 'its arguments'), parentCall, signal };
  }
}
