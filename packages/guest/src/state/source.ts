import type { StateCommitResult, StateTransaction, StateValue } from '../protocol/state.js';

/** The committed state of a plugin, or of one of its users, as a runtime reaches it. */
export interface StateSource {
  /** The size of the state when it was last read or written. */
  readonly usedBytes: number;
  get(key: string): StateValue;
  listKeys(): Iterable<string>;
  /** Returns the most recent size that the runtime can obtain. */
  readUsedBytes(): number;
  /** Makes the next read see the commits of other processes. */
  invalidate(): void;
  /** A runtime that cannot block returns a promise. */
  commit(transactions: StateTransaction[]): StateCommitResult | Promise<StateCommitResult>;
  /** Present in a runtime that cannot block, where reads are served from a copy. */
  readonly localCopy?: LocalStateCopy;
}

/** The inline runtime's in-memory copy of the state. */
export interface LocalStateCopy {
  /** Increases whenever a refresh finds a commit of another host. */
  readonly remoteChangeCount: number;
  refresh(): Promise<void>;
  /** Waits for the other hosts' calls that hold the advisory lock, and resolves to the function that releases it. */
  acquireLock(): Promise<() => void>;
}

/** `callIds` is the live set of one user's running calls, or undefined for the shared state. */
export type OpenStateSource = (callIds: ReadonlySet<number> | undefined) => StateSource;
