import type { ToolCaller } from '@dev3d/core';
import type { CallExtras } from '../protocol/messages.js';

/** One call from the host. Its `AbortSignal` is created lazily, because most handlers never read it. */
export class IncomingCall {
  #controller: AbortController | undefined;
  /** Progress updates or stream chunks that are buffered for one message. */
  pendingParts: unknown[] | undefined;
  usesState = false;
  /** Its response has been sent, or the host has cancelled it. */
  hasEnded = false;

  constructor(
    readonly id: number,
    /** Identifies the handler. */
    readonly key: string,
    readonly caller: ToolCaller | undefined,
    readonly extras: CallExtras | undefined,
  ) {}

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  abort(reason: string): void {
    (this.#controller ??= new AbortController()).abort(new DOMException(reason, 'AbortError'));
  }
}

/** Returns the result of a call, or a promise of it. */
export type Handler = (input: unknown, call: IncomingCall) => unknown;
