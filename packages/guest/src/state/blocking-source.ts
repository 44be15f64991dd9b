import { getErrorMessage } from '@dev3d/utils/errors';
import {
  StateError,
  type StateChanges,
  type StateCommitResult,
  type StateCursor,
  type StateEntry,
  type StateOperation,
  type StateTransaction,
  type StateValue,
} from '../protocol/state.js';
import type { StateSource } from './source.js';

/** After this many reads by key in one event loop iteration, loading every key is expected to be cheaper. */
const MAX_READS_BY_KEY = 100;

/**
 * Reads and commits with blocking requests. It reads by key until the plugin lists the keys or reads many. From then on
 * it keeps every key, and requests only the changes.
 */
export class BlockingStateSource implements StateSource {
  readonly #values = new Map<string, StateValue>();
  /** Defined while `#values` contains every key. */
  #cursor: StateCursor | undefined;
  #isCurrent = false;
  #readByKeyCount = 0;

  constructor(
    private readonly sendRequest: (operation: StateOperation) => unknown,
    public usedBytes: number,
  ) {}

  get(key: string): StateValue {
    this.#ensureCurrent();
    if (this.#cursor === undefined && !this.#values.has(key)) {
      if (++this.#readByKeyCount > MAX_READS_BY_KEY) this.#readChanges();
      else this.#values.set(key, this.#read(['get', key]) as StateValue);
    }
    return this.#values.get(key) ?? null;
  }

  listKeys(): Iterable<string> {
    this.#ensureCurrent();
    if (this.#cursor === undefined) this.#readChanges();
    return this.#values.keys();
  }

  readUsedBytes(): number {
    return (this.usedBytes = this.#read(['size']) as number);
  }

  readonly invalidate = (): void => {
    this.#isCurrent = false;
  };

  commit(transactions: StateTransaction[]): StateCommitResult {
    // The next read fetches these writes, or the write that they conflicted with.
    this.invalidate();
    const result = this.sendRequest(['commit', transactions]) as StateCommitResult;
    this.usedBytes = result.usedBytes;
    return result;
  }

  #read(operation: StateOperation): unknown {
    try {
      return this.sendRequest(operation);
    } catch (error) {
      throw new StateError('state-unavailable', getErrorMessage(error));
    }
  }

  #ensureCurrent(): void {
    if (this.#isCurrent) return;
    if (this.#cursor !== undefined) this.#readChanges();
    else this.#values.clear();
    this.#readByKeyCount = 0;
    this.#isCurrent = true;
    setImmediate(this.invalidate);
  }

  #readChanges(): void {
    const { cursor, isSnapshot, entries } = this.#read(['changes', this.#cursor ?? 0]) as StateChanges;
    if (isSnapshot) this.#values.clear();
    for (const entry of entries) this.#applyEntry(entry);
    this.#cursor = cursor;
  }

  #applyEntry([key, json]: StateEntry): void {
    if (json === null) this.#values.delete(key);
    else this.#values.set(key, json);
  }
}
