import type { ResourceRegistration } from '@dev3d/guest/protocol/registrations';
import type { StateSource } from '@dev3d/guest/state/source';
import type { ServiceCall } from './incoming-requests.js';
import type { OutgoingCall } from './outgoing-calls.js';

/** `userCall` is a call in flight whose user's state is addressed, or undefined for the shared state. */
export interface SessionState {
  /** Validates and runs one operation of a blocked process. `maxBytes` lowers `limits.stateBytes` for a commit. */
  handleRequest: (
    operation: unknown,
    userCall: Pick<OutgoingCall, 'caller' | 'startedAt'> | undefined,
    maxBytes?: number,
  ) => Promise<unknown>;
  /** For inline code, which cannot block. */
  openLocalCopy: (userCall: OutgoingCall | undefined) => StateSource;
  waitUntilIdle: () => Promise<void>;
}

/** The host's services for one session. Each method validates its input, and throws if that is invalid. */
export interface SessionServices {
  /** `isActivating` is true until the plugin's `activate` has returned. */
  handleRequest: (call: ServiceCall, isActivating: boolean) => unknown;
  state: SessionState;
  updateStatuses: (changes: unknown) => void;
  /** Adds the contents of the resource directory to `registration`. */
  readResources: (registration: ResourceRegistration) => Promise<void>;
  /** Clears the session's statuses and waits for its commits. Never rejects. */
  dispose: () => Promise<void>;
}
