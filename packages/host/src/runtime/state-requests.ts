import { parseUnknown, list } from '@dev3d/guest/protocol/parsers';
import type { OutgoingCall } from './outgoing-calls.js';

export const isStateRequest = (request: unknown): request is unknown[] =>
  Array.isArray(request) && request[0] === 'state';

/**
 * Returns the call that authorizes access to a user's state, or undefined if `callIds` is null, which addresses the
 * shared state. A plugin never names a user itself.
 */
export function findUserCall(
  callIds: unknown,
  findCallInFlight: (callId: unknown) => OutgoingCall | undefined,
): OutgoingCall | undefined {
  if (callIds === null) return undefined;
  for (const callId of list(parseUnknown)(callIds, 'the call ids of a state request')) {
    const call = findCallInFlight(callId);
    if (call?.caller?.userId !== undefined) return call;
  }
  throw new Error("A user's state is available only during a call of that user.");
}
