import type { EventBacklog } from './event-backlog.js';
import type { CallRecipient, OutgoingCall, OutgoingCalls } from './outgoing-calls.js';

/** The instance that takes over from a replaced one. */
export interface Successor {
  call(call: OutgoingCall): void;
  deliverEvent(type: string, json: string): void;
}

/** A start failed because another version has been installed. That is no failure of the plugin. */
export class SupersededError extends Error {
  /** `successor` resolves once this host serves the other version, or to undefined if it does not. */
  constructor(
    cause: Error,
    readonly successor: Promise<Successor | undefined>,
  ) {
    super(cause.message, { cause });
  }
}

/** The recipient of forwarded calls. The successor enforces each call's signal and timeout itself. */
export const FORWARDED_CALL_RECIPIENT: CallRecipient = { cancelCall: () => undefined };

/** Sends the queued calls and events to `successor`. */
export function forwardQueues(calls: OutgoingCalls, eventBacklog: EventBacklog, successor: Successor): void {
  for (const { type, json } of eventBacklog.dequeueAll()) successor.deliverEvent(type, json);
  for (const [id, call] of calls.assignQueuedCalls(FORWARDED_CALL_RECIPIENT)) {
    if (call.maxDurationMs !== undefined) calls.clearDeadline(id);
    // The successor reads the user's values itself, because it may have other fields or another storage key.
    successor.call({ ...call, userValues: undefined, settle: (...settlement) => calls.settle(id, ...settlement) });
  }
}
