import type { AsyncLocalStorage } from 'node:async_hooks';
import type { ToolCaller } from '@dev3d/core';
import { CallTable } from '@dev3d/utils/call-table';
import { getErrorMessage } from '@dev3d/utils/errors';
import { getExceededLimit } from '../protocol/limit-errors.js';
import { CallError, type CallExtras } from '../protocol/messages.js';
import { StateError } from '../protocol/state.js';
import { createRateLimiter } from '@dev3d/utils/timers';
import type { GuestState } from '../state/guest-state.js';
import type { GuestPort } from './guest-port.js';
import { IncomingCall, type Handler } from './incoming-call.js';
import { describeError } from '../describe-error.js';
import type { Outbox } from './outbox.js';

/** Parts within this rate are sent immediately, so that a tool which never yields still reports progress. */
const MAX_UNBUFFERED_PARTS_PER_SECOND = 1_000;
const MAX_PARTS_PER_MESSAGE = 1_000;

/** Runs the host's calls, and sends one response for each call that the host has not cancelled. */
export class IncomingCalls {
  readonly handlers = new Map<string, Handler>();
  readonly #running = new CallTable<IncomingCall>();
  readonly #canSendUnbuffered = createRateLimiter(MAX_UNBUFFERED_PARTS_PER_SECOND);
  /** Propagates the call id across awaits. It is created at the first call, to keep it out of the start. */
  #callIdStorage: AsyncLocalStorage<number> | undefined;

  constructor(
    private readonly port: GuestPort,
    private readonly outbox: Outbox,
    private readonly state: Pick<GuestState, 'prepareCall' | 'finishCall' | 'releaseCall'>,
    private readonly secrets: Record<string, string>,
  ) {}

  /** Returns the id of the call in whose async context the plugin is running, or 0. */
  getCurrentCallId(): number {
    return this.#callIdStorage?.getStore() ?? 0;
  }

  /** Undefined outside a call, and after its end. */
  getCurrentCall(): IncomingCall | undefined {
    return this.#running.get(this.getCurrentCallId());
  }

  release(): void {
    this.#callIdStorage?.disable();
  }

  start(id: number, key: string, input: unknown, caller?: ToolCaller, extras?: CallExtras): void {
    const call = new IncomingCall(id, key, caller, extras);
    this.#running.add(id, call);
    const handler = this.handlers.get(key);
    if (!handler) return this.#sendError(call, new CallError('unavailable', 'is no longer registered.'));
    const preparation = this.state.prepareCall(call);
    if (preparation) void preparation.then(() => this.#runHandler(handler, input, call));
    else this.#runHandler(handler, input, call);
  }

  /** Sends a progress update or a stream chunk before the call's result. */
  sendPart(call: IncomingCall, part: unknown): void {
    if (call.hasEnded) return;
    const copy: unknown = JSON.parse(JSON.stringify(part));
    if (call.pendingParts) {
      call.pendingParts.push(copy);
      if (call.pendingParts.length >= MAX_PARTS_PER_MESSAGE) this.outbox.flush();
      return;
    }
    if (this.#canSendUnbuffered()) return this.port.send(['partial', call.id, [copy]]);
    const parts = (call.pendingParts = [copy]);
    this.outbox.add(() => {
      call.pendingParts = undefined;
      this.port.send(['partial', call.id, parts]);
    });
  }

  cancel(id: number, reason: string): void {
    const call = this.#running.get(id);
    if (!call) return;
    this.#endCall(call);
    call.abort(reason);
  }

  cancelAll(reason: string): void {
    for (const [id] of this.#running.listEntries()) this.cancel(id, reason);
  }

  #runHandler(handler: Handler, input: unknown, call: IncomingCall): void {
    if (call.hasEnded) return;
    this.#callIdStorage ??= new (process.getBuiltinModule('node:async_hooks').AsyncLocalStorage)();
    const onError = (error: unknown): void => {
      if (call.usesState) void this.state.finishCall(call).then(() => this.#sendError(call, error));
      else this.#sendError(call, error);
    };
    const onResult = (value: unknown): void => {
      if (!call.usesState) return this.#sendResult(call, value);
      void this.state
        .finishCall(call)
        .then((error) => (error ? this.#sendError(call, error) : this.#sendResult(call, value)));
    };
    try {
      Promise.resolve(this.#callIdStorage.run(call.id, handler, input, call)).then(onResult, onError);
    } catch (error) {
      onError(error);
    }
  }

  /** Returns false if the call had already ended. */
  #endCall(call: IncomingCall): boolean {
    if (!this.#running.remove(call.id)) return false;
    call.hasEnded = true;
    if (call.usesState) this.state.releaseCall(call);
    return true;
  }

  #sendResult(call: IncomingCall, value: unknown): void {
    if (!this.#endCall(call)) return;
    const { id } = call;
    this.outbox.flush();
    try {
      this.port.send(['result', id, value]);
    } catch (error) {
      this.port.send([
        'fault',
        id,
        'invalid-result',
        `returned a result that cannot be sent: ${getErrorMessage(error)}.`,
      ]);
    }
  }

  #sendError(call: IncomingCall, error: unknown): void {
    if (!this.#endCall(call)) return;
    const { id, extras } = call;
    const secrets = { ...this.secrets, ...extras?.secrets };
    this.outbox.flush();
    const { name, message, stack } = describeError(error, secrets);
    const limit = getExceededLimit(error);
    if (error instanceof CallError) return this.port.send(['fault', id, error.fault, message, undefined, [], limit]);
    if (error instanceof StateError)
      return this.port.send(['fault', id, error.code, `failed on its state: ${message}`]);
    const { text, denials } = this.port.explain(message, id);
    this.port.send(['fault', id, 'threw', `threw: ${text}`, stack, denials, limit, name]);
  }
}
