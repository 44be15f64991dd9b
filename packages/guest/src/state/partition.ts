import { describeType } from '@dev3d/utils/type-guards';
import { LimitError } from '../protocol/limit-errors.js';
import type { Log } from '../protocol/log.js';
import { requireFunction, parseString } from '../protocol/parsers.js';
import {
  describeStateLimit,
  getValueFingerprint,
  StateError,
  type StateFailure,
  type StateValue,
  type StateWrite,
} from '../protocol/state.js';
import { ReadWriteSet } from './read-write-set.js';
import type { OpenStateSource, StateSource } from './source.js';
import { WriteBuffer, type PendingTransaction } from './write-buffer.js';

const MAX_UPDATE_ATTEMPTS = 1_000;

export interface PartitionOptions {
  pluginId: string;
  stateBytes: number;
  openSource: OpenStateSource;
  log: Log;
  warn: (description: string, error: unknown) => void;
}

const parseValue = (json: StateValue): unknown => (json === null ? undefined : JSON.parse(json));

function serializeValue(value: unknown, method: string): StateValue {
  if (value === undefined) return null;
  const json = JSON.stringify(value) as string | undefined;
  if (json === undefined) throw new Error(`api.state.${method} needs a JSON value; received ${describeType(value)}.`);
  return json;
}

/** The shared state or one user's, as this process sees it. `readWriteSet` is undefined outside a call. */
export class StatePartition {
  readonly source: StateSource;
  readonly buffer: WriteBuffer;
  readonly readWriteSetByCallId = new Map<number, ReadWriteSet>();
  /** The running calls that use this partition. */
  readonly #callIds = new Set<number>();
  #lastUnawaitedTransaction: PendingTransaction | undefined;

  /** A user's partition is created for a call, because the host identifies the user by it. */
  constructor(
    private readonly options: PartitionOptions,
    firstUserCallId?: number,
  ) {
    if (firstUserCallId !== undefined) this.#callIds.add(firstUserCallId);
    this.source = options.openSource(firstUserCallId === undefined ? undefined : this.#callIds);
    this.buffer = new WriteBuffer(this.source);
  }

  openReadWriteSet(callId: number): ReadWriteSet {
    return this.readWriteSetByCallId.getOrInsertComputed(callId, () => {
      this.#callIds.add(callId);
      if (!this.source.localCopy) this.source.invalidate();
      return new ReadWriteSet(callId, this.source.localCopy);
    });
  }

  closeReadWriteSet(callId: number): void {
    const readWriteSet = this.readWriteSetByCallId.get(callId);
    if (!readWriteSet) return;
    readWriteSet.releaseLock?.();
    this.readWriteSetByCallId.delete(callId);
    this.#callIds.delete(callId);
    if (!readWriteSet.isFinished)
      for (const transaction of readWriteSet.writeTransactions) this.#logIfCommitFails(transaction);
  }

  get(key: string, readWriteSet: ReadWriteSet | undefined): unknown {
    if (typeof key !== 'string') return undefined;
    const json = this.#readValue(key, readWriteSet);
    const writeTransaction = this.buffer.values.get(key)?.transaction;
    readWriteSet?.readValues.set(key, json);
    if (writeTransaction) readWriteSet?.readTransactions.set(key, writeTransaction);
    return parseValue(json);
  }

  listKeys(readWriteSet: ReadWriteSet | undefined): string[] {
    this.#recordRead(readWriteSet);
    const keys = new Set(this.source.listKeys());
    for (const [key, { json, transaction }] of this.buffer.values) {
      if (json === null) keys.delete(key);
      else keys.add(key);
      readWriteSet?.readTransactions.set(key, transaction);
    }
    return [...keys];
  }

  set(key: string, value: unknown, readWriteSet: ReadWriteSet | undefined): void {
    const json = serializeValue(value, 'set');
    const readValue = readWriteSet?.readValues.get(parseString(key, 'a key of api.state'));
    const write: StateWrite = readValue === undefined ? [key, json] : [key, json, getValueFingerprint(readValue)];
    this.#trackTransaction(this.#bufferWrite(readWriteSet, write, readWriteSet), readWriteSet);
  }

  update(key: string, updater: (current: unknown) => unknown, readWriteSet: ReadWriteSet | undefined): unknown {
    requireFunction(updater, 'the second argument of api.state.update');
    for (let attempt = 1; ; attempt++) {
      const currentJson = this.#readValue(parseString(key, 'a key of api.state'), readWriteSet);
      const next = updater(parseValue(currentJson));
      if (next instanceof Promise)
        throw new Error('api.state.update needs a synchronous function; it returned a promise.');
      const json = serializeValue(next, 'update');
      // A unique transaction key makes it a transaction of its own, so that a conflict discards no other write.
      const transaction = this.#bufferWrite(Symbol(), [key, json, getValueFingerprint(currentJson)], readWriteSet);
      if (this.source.localCopy) {
        if (readWriteSet) this.#trackTransaction(transaction, readWriteSet);
        else void transaction.settled.then(() => this.#retryOnConflict(transaction, key, updater));
        return parseValue(json);
      }
      this.buffer.flush();
      const { failure } = transaction;
      if (!failure) return parseValue(json);
      if (failure.code !== 'state-conflict' || attempt === MAX_UPDATE_ATTEMPTS) throw this.createError(failure);
    }
  }

  createError({ code, message }: StateFailure): Error {
    if (code === 'limit-exceeded') return new LimitError(message, 'stateBytes', this.options.pluginId);
    return new StateError(code, message);
  }

  #recordRead(readWriteSet: ReadWriteSet | undefined): void {
    if (readWriteSet) readWriteSet.hasRead = true;
    // A local copy cannot be refreshed synchronously, so this serves the next read.
    else if (this.source.localCopy) this.source.invalidate();
  }

  #readValue(key: string, readWriteSet: ReadWriteSet | undefined): StateValue {
    this.#recordRead(readWriteSet);
    const bufferedValue = this.buffer.values.get(key);
    return bufferedValue ? bufferedValue.json : this.source.get(key);
  }

  /** Consecutive writes with the same `transactionKey` share a transaction. */
  #bufferWrite(transactionKey: unknown, write: StateWrite, readWriteSet: ReadWriteSet | undefined): PendingTransaction {
    const [key, json, expectedFingerprint] = write;
    const { stateBytes } = this.options;
    if (this.buffer.exceedsLimit(parseString(key, 'a key of api.state'), json, stateBytes))
      throw this.createError({ code: 'limit-exceeded', message: describeStateLimit(key, stateBytes) });
    if (readWriteSet && expectedFingerprint !== undefined) {
      readWriteSet.hasConditionalWrite = true;
      // The write's condition now validates the value that was read.
      readWriteSet.readTransactions.delete(key);
    }
    // Calls in one process do not conflict: they share its state as they share its variables.
    for (const { readValues } of this.readWriteSetByCallId.values()) if (readValues.has(key)) readValues.set(key, json);
    return this.buffer.add(transactionKey, write);
  }

  #trackTransaction(transaction: PendingTransaction, readWriteSet: ReadWriteSet | undefined): void {
    if (readWriteSet && !readWriteSet.isFinished) readWriteSet.writeTransactions.add(transaction);
    else this.#logIfCommitFails(transaction);
  }

  #logIfCommitFails(transaction: PendingTransaction): void {
    if (transaction === this.#lastUnawaitedTransaction) return;
    this.#lastUnawaitedTransaction = transaction;
    void transaction.settled.then(() => {
      if (transaction.failure) this.options.log('error', `its state was not saved: ${transaction.failure.message}`);
    });
  }

  #retryOnConflict(transaction: PendingTransaction, key: string, updater: (current: unknown) => unknown): void {
    if (transaction.failure?.code !== 'state-conflict') return this.#logIfCommitFails(transaction);
    try {
      this.update(key, updater, undefined);
    } catch (error) {
      this.options.warn(`the update of "${key}" was not saved`, error);
    }
  }
}
