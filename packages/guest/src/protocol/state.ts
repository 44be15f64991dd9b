import { formatBytes } from '@dev3d/utils/bytes';

/** A value as JSON text, or null for an absent key. */
export type StateValue = string | null;
export type StateEntry = [key: string, json: StateValue];

/** With `expectedFingerprint`, the write requires that the stored value has this fingerprint. */
export type StateWrite = [key: string, json: StateValue, expectedFingerprint?: string];
/** Writes to distinct keys, which are applied together or not at all. */
export type StateTransaction = StateWrite[];

export interface StateFailure {
  code: 'state-conflict' | 'state-unavailable' | 'limit-exceeded';
  message: string;
}

/** A state method failed. Unless the handler catches it, `code` is the call's fault. */
export class StateError extends Error {
  constructor(
    readonly code: 'state-conflict' | 'state-unavailable',
    message: string,
  ) {
    super(message);
  }
}

export interface StateCommitResult {
  /** One element for each transaction: null if it was committed. */
  failures: (StateFailure | null)[];
  usedBytes: number;
}

/** A position in a collection's history. It is a revision of the store. */
export type StateCursor = number;

export interface StateChanges {
  cursor: StateCursor;
  isSnapshot: boolean;
  /** In the order in which the keys were created. */
  entries: StateEntry[];
}

export type StateOperation =
  ['get', key: string] | ['size'] | ['changes', since: StateCursor] | ['commit', transactions: StateTransaction[]];

/** A blocking request. `callIds` are calls of the user whose state it addresses, or null for the shared state. */
export type StateRequest = ['state', callIds: number[] | null, operation: StateOperation];

/** Added to the size of each entry, so that the limit also bounds the number of entries. */
const ENTRY_OVERHEAD_BYTES = 16;
const MAX_UNHASHED_LENGTH = 1_024;

export const getEntrySize = (key: string, json: StateValue): number =>
  json === null ? 0 : ENTRY_OVERHEAD_BYTES + Buffer.byteLength(key) + Buffer.byteLength(json);

/** Returns text that differs for different values. A long value is hashed, so that it is not sent back to the host. */
export function getValueFingerprint(json: StateValue): string {
  if (json === null) return '';
  return json.length <= MAX_UNHASHED_LENGTH ? json : `#${process.getBuiltinModule('node:crypto').hash('sha256', json)}`;
}

export const describeStateLimit = (key: string, stateBytes: number): string =>
  `"${key}" would exceed the api.state limit of ${formatBytes(stateBytes)}. Keep large data in api.storage.sqlite or api.dataDir.`;
