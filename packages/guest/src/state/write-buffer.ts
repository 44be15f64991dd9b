// Imported, so that a call's commit does not depend on a test's fake timers.
import { setImmediate } from 'node:timers';
import { getErrorMessage } from '@dev3d/utils/errors';
import {
  getEntrySize,
  type StateCommitResult,
  type StateFailure,
  type StateValue,
  type StateWrite,
} from '../protocol/state.js';
import type { StateSource } from './source.js';

/** Consecutive writes with the same `transactionKey`. */
export class PendingTransaction {
  readonly writes = new Map<string, StateWrite>();
  /** Undefined until the commit has ended, and null if it succeeded. */
  failure: StateFailure | null | undefined;
  readonly #settlement: PromiseWithResolvers<void> = Promise.withResolvers();

  constructor(readonly transactionKey: unknown) {}

  get settled(): Promise<void> {
    return this.#settlement.promise;
  }

  settle(failure: StateFailure | null): void {
    this.failure = failure;
    this.#settlement.resolve();
  }
}

interface BufferedValue {
  json: StateValue;
  transaction: PendingTransaction;
}

/** The uncommitted writes to one source. Those of one event loop iteration share a commit. */
export class WriteBuffer {
  /** The latest write to each key, until its commit has ended. */
  readonly values = new Map<string, BufferedValue>();
  #unsentTransactions: PendingTransaction[] = [];
  #lastTransaction: PendingTransaction | undefined;
  /** An upper bound on the bytes that `values` adds. It is exact when `#unmeasuredKeys` is empty. */
  #addedBytes = 0;
  /** The buffered keys whose committed size has not been subtracted from `#addedBytes`. */
  readonly #unmeasuredKeys = new Set<string>();

  constructor(private readonly source: StateSource) {}

  /** Reads committed sizes only if the upper bound exceeds `maxBytes`, so that most writes need no request. */
  exceedsLimit(key: string, json: StateValue, maxBytes: number): boolean {
    const { source } = this;
    const size = getEntrySize(key, json);
    if (size === 0 || source.usedBytes + this.#addedBytes + size <= maxBytes) return false;
    for (const unmeasuredKey of this.#unmeasuredKeys) {
      this.#addedBytes -= getEntrySize(unmeasuredKey, source.get(unmeasuredKey));
      this.#unmeasuredKeys.delete(unmeasuredKey);
    }
    const bufferedValue = this.values.get(key);
    const growth = size - getEntrySize(key, bufferedValue ? bufferedValue.json : source.get(key));
    const availableBytes = maxBytes - this.#addedBytes - growth;
    return growth > 0 && source.usedBytes > availableBytes && source.readUsedBytes() > availableBytes;
  }

  add(transactionKey: unknown, write: StateWrite): PendingTransaction {
    const [key, json] = write;
    let transaction = this.#unsentTransactions.at(-1);
    if (!transaction || transaction.transactionKey !== transactionKey) {
      transaction = this.#lastTransaction = new PendingTransaction(transactionKey);
      if (this.#unsentTransactions.push(transaction) === 1) setImmediate(this.flush);
    }
    // Only the first write to a key can have a condition on the committed value.
    const [, , expectedFingerprint] = transaction.writes.get(key) ?? write;
    transaction.writes.set(key, expectedFingerprint === undefined ? [key, json] : [key, json, expectedFingerprint]);
    const previous = this.values.get(key);
    if (!previous) this.#unmeasuredKeys.add(key);
    this.#addedBytes += getEntrySize(key, json) - getEntrySize(key, previous?.json ?? null);
    this.values.set(key, { json, transaction });
    return transaction;
  }

  /** Never throws: a failure is reported through its transactions. */
  readonly flush = (): void => {
    const transactions = this.#unsentTransactions;
    if (transactions.length === 0) return;
    this.#unsentTransactions = [];
    const onResult = ({ failures }: StateCommitResult): void => this.#settle(transactions, failures);
    const onError = (error: unknown): void => {
      const failure: StateFailure = { code: 'state-unavailable', message: getErrorMessage(error) };
      this.#settle(transactions, Array<StateFailure>(transactions.length).fill(failure));
    };
    try {
      const result = this.source.commit(transactions.map(({ writes }) => [...writes.values()]));
      if (result instanceof Promise) result.then(onResult, onError);
      else onResult(result);
    } catch (error) {
      onError(error);
    }
  };

  /** Commits the buffered writes, and those that are added meanwhile because of a conflict. */
  async drain(): Promise<void> {
    let awaitedTransaction: PendingTransaction | undefined;
    while (awaitedTransaction !== this.#lastTransaction) {
      awaitedTransaction = this.#lastTransaction;
      this.flush();
      await awaitedTransaction?.settled;
      if (awaitedTransaction?.failure?.code !== 'state-conflict') return;
    }
  }

  #settle(transactions: PendingTransaction[], failures: (StateFailure | null)[]): void {
    for (const [index, transaction] of transactions.entries()) {
      for (const key of transaction.writes.keys())
        if (this.values.get(key)?.transaction === transaction) this.values.delete(key);
      transaction.writes.clear();
      transaction.settle(failures[index] ?? null);
    }
    this.#addedBytes = 0;
    this.#unmeasuredKeys.clear();
    for (const [key, { json }] of this.values) {
      this.#addedBytes += getEntrySize(key, json);
      this.#unmeasuredKeys.add(key);
    }
  }
}
