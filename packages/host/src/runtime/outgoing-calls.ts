import { performance } from 'node:perf_hooks';
import type { HookPoint } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { CallTable } from '@dev3d/utils/call-table';
import { getErrorMessage } from '@dev3d/utils/errors';
import { createLimitProblem, getErrorProblems } from '@dev3d/guest/protocol/limit-errors';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { CallError, type UserValues } from '@dev3d/guest/protocol/messages';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { CallOptions } from '../api/dispatcher.js';
import { startTimer } from '@dev3d/utils/timers';

/** A call from the host to a plugin. `settle` runs exactly once, with the result or a `CallError`. */
export interface OutgoingCall extends CallOptions {
  key: string;
  input: unknown;
  timeoutMs: number;
  /** The limit that `timeoutMs` comes from, where the caller did not choose it. */
  timeoutLimit?: keyof Limits;
  /** Where present, progress restarts `timeoutMs` until the call has run this long. */
  maxDurationMs?: number;
  /** `userRedactor` contains the secrets in `userValues`. */
  settle: (outcome: unknown, userRedactor?: Redactor) => void;
  userValues?: UserValues;
  /** For a user's call: when it was first queued or sent, in epoch milliseconds. */
  startedAt?: number;
  /** Present in a call to a hook. */
  point?: HookPoint;
  /** Receives progress updates or stream chunks, unvalidated. If it throws, the call fails. */
  onParts?: (parts: unknown[]) => void;
}

interface CallEntry {
  call: OutgoingCall;
  deadline: number;
  /** The latest time that progress can move `deadline` to. */
  maxDeadline: number;
  /** The number of the call's questions that await an answer, and since when there has been one. */
  pauseCount: number;
  pausedAt: number;
  onAbort: (() => void) | undefined;
  /** The session that was sent the call. Undefined while the call is queued. */
  recipient: CallRecipient | undefined;
}

export interface CallRecipient {
  /** The call has timed out or been cancelled, and is already settled. */
  cancelCall(id: number, reason: string): void;
}

/** For arguments that are not serializable or exceed `limits.messageBytes`. */
export function createUnsentArgumentsError(cause: unknown): CallError {
  return new CallError('invalid-arguments', `could not be sent its arguments: ${getErrorMessage(cause)}.`);
}

/** One plugin's calls in flight, with one timer for all of their deadlines. */
export class OutgoingCalls {
  readonly #entries = new CallTable<CallEntry>();
  /** When the last call in flight was settled, by `performance.now`. */
  idleSince = 0;
  #lastId = 0;
  #timer: NodeJS.Timeout | undefined;
  #timerDeadline = Infinity;
  #nextSettlement: PromiseWithResolvers<void> | undefined;

  constructor(private readonly pluginId: string) {}

  get size(): number {
    return this.#entries.size;
  }

  /** Returns the call if it is in flight and was sent to `recipient`. */
  findSentCall(recipient: CallRecipient, id: unknown): OutgoingCall | undefined {
    const entry = this.#entries.get(id);
    return entry?.recipient === recipient ? entry.call : undefined;
  }

  deliverParts(recipient: CallRecipient, id: number, parts: unknown[]): void {
    const entry = this.#entries.get(id);
    if (entry?.recipient !== recipient) return;
    const { timeoutMs, onParts } = entry.call;
    entry.deadline = Math.max(entry.deadline, Math.min(performance.now() + timeoutMs, entry.maxDeadline));
    try {
      onParts?.(parts);
    } catch (error) {
      this.#abortCall(
        id,
        new CallError(
          'invalid-result',
          `sent an invalid progress update or chunk: ${getErrorMessage(error)}`,
          getErrorProblems(error),
        ),
      );
    }
  }

  add(call: OutgoingCall, recipient: CallRecipient | undefined): number {
    const id = ++this.#lastId;
    if (call.caller?.userId !== undefined) call.startedAt ??= Date.now();
    const now = performance.now();
    const deadline = now + call.timeoutMs;
    const maxDeadline = now + (call.maxDurationMs ?? 0);
    const onAbort = call.signal && ((): void => this.#abortCall(id, new CallError('cancelled', 'was cancelled.')));
    if (onAbort) call.signal?.addEventListener('abort', onAbort);
    this.#entries.add(id, { call, deadline, maxDeadline, pauseCount: 0, pausedAt: 0, onAbort, recipient });
    if (deadline < this.#timerDeadline || !this.#timer) this.#scheduleTimer(deadline);
    else if (this.#entries.size === 1) this.#timer.ref();
    return id;
  }

  /** Marks the queued calls as sent to `recipient`, and returns them in arrival order. */
  assignQueuedCalls(recipient: CallRecipient): [id: number, call: OutgoingCall][] {
    const queuedEntries = this.#entries.listEntries().filter(([, entry]) => !entry.recipient);
    for (const [, entry] of queuedEntries) entry.recipient = recipient;
    return queuedEntries.map(([id, { call }]) => [id, call]);
  }

  /** For a call that is forwarded to another supervisor, which enforces its timeout from then on. */
  clearDeadline(id: number): void {
    const entry = this.#entries.get(id);
    if (entry) entry.deadline = Infinity;
  }

  /** Stops the timeout of a call that was sent to `recipient`. The returned function resumes it with the time left. */
  pauseTimeout(recipient: CallRecipient, id: unknown): () => void {
    const entry = this.#entries.get(id);
    if (entry?.recipient !== recipient) return () => undefined;
    if (entry.pauseCount++ === 0) entry.pausedAt = performance.now();
    return () => {
      if (--entry.pauseCount > 0 || !this.#entries.get(id)) return;
      const pausedMs = performance.now() - entry.pausedAt;
      entry.deadline += pausedMs;
      entry.maxDeadline += pausedMs;
      if (entry.deadline < this.#timerDeadline) this.#scheduleTimer(entry.deadline);
    };
  }

  settle(id: number, outcome: unknown, userRedactor?: Redactor): void {
    const entry = this.#entries.remove(id);
    if (!entry) return;
    if (entry.onAbort) entry.call.signal?.removeEventListener('abort', entry.onAbort);
    if (this.#entries.size === 0) {
      this.#timer?.unref();
      this.idleSince = performance.now();
    }
    this.#nextSettlement?.resolve();
    this.#nextSettlement = undefined;
    entry.call.settle(outcome, userRedactor);
  }

  /** Fails the calls that were sent to `recipient`, or the queued calls if it is undefined. */
  failCalls(recipient: CallRecipient | undefined, callError: CallError): void {
    for (const [id, entry] of this.#entries.listEntries())
      if (entry.recipient === recipient) this.settle(id, callError);
  }

  /** Resolves when no call is in flight: none at all, or none that was sent to `recipient`. */
  async waitUntilIdle(recipient?: CallRecipient): Promise<void> {
    const hasCallInFlight = (): boolean =>
      recipient ? this.#entries.some((entry) => entry.recipient === recipient) : this.size > 0;
    while (hasCallInFlight()) {
      this.#nextSettlement ??= Promise.withResolvers();
      await this.#nextSettlement.promise;
    }
  }

  /** Fails every call, except those that were sent to `exemptRecipient`. */
  close(callError: CallError, exemptRecipient?: CallRecipient): void {
    for (const [id, { recipient }] of this.#entries.listEntries())
      if (!recipient || recipient !== exemptRecipient) this.settle(id, callError);
    if (this.size === 0) clearTimeout(this.#timer);
  }

  #abortCall(id: number, callError: CallError): void {
    const recipient = this.#entries.get(id)?.recipient;
    this.settle(id, callError);
    recipient?.cancelCall(id, `the call ${callError.message}`);
  }

  #createTimeoutError({ call, deadline, maxDeadline }: CallEntry): CallError {
    const { timeoutMs, timeoutLimit, maxDurationMs = 0 } = call;
    const isAtMaximum = deadline === maxDeadline && maxDurationMs > timeoutMs;
    const limit = isAtMaximum ? 'maxCallMs' : timeoutLimit;
    const message = `timed out after ${isAtMaximum ? maxDurationMs : timeoutMs} ms.`;
    if (!limit) return new CallError('timeout', message);
    const problem = createLimitProblem(message, limit, this.pluginId);
    return new CallError('timeout', formatProblem(problem), [problem]);
  }

  #scheduleTimer(deadline: number): void {
    clearTimeout(this.#timer);
    this.#timerDeadline = deadline;
    // `setImmediate` first lets the event loop read responses that arrived while this process was blocked.
    this.#timer = startTimer(Math.max(1, deadline - performance.now()), () => setImmediate(this.#expireCalls));
  }

  readonly #expireCalls = (): void => {
    const now = performance.now();
    for (const [id, entry] of this.#entries.listEntries()) {
      if (entry.deadline <= now && entry.pauseCount === 0) this.#abortCall(id, this.#createTimeoutError(entry));
    }
    let nextDeadline = Infinity;
    for (const [, { deadline, pauseCount }] of this.#entries.listEntries())
      if (pauseCount === 0) nextDeadline = Math.min(nextDeadline, deadline);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#entries.size > 0) this.#scheduleTimer(nextDeadline);
  };
}
