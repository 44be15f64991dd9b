import type { Denial } from '../protocol/denials.js';
import type { GuestMessage } from '../protocol/messages.js';
import type { Request } from '../protocol/requests.js';
import type { StateRequest } from '../protocol/state.js';
import type { OpenStateSource } from '../state/source.js';

/** The guest's connection to the host. Each runtime implements it. */
export interface GuestPort {
  /** Throws if `message` cannot be serialized or is too large. */
  send: (message: GuestMessage) => void;
  /** Blocks until the host responds. Throws if the host rejects the request. */
  requestSync: (request: Request | StateRequest) => unknown;
  /** Present in a runtime that cannot block. `mayUpdate` is whether the plugin's code mentions `state.update`. */
  localStateCopies?: { open: OpenStateSource; mayUpdate: boolean };
  /** Appends to an error's `text` the denials since call `sinceCallId` started, or all recent denials for 0. */
  explain: (text: string, sinceCallId: number) => { text: string; denials: Denial[] };
}
