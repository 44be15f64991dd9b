import type { ReadWriteSet } from './read-write-set.js';

/** A handler is assumed to use state until this many of its calls have shown otherwise. */
const SAMPLE_CALL_COUNT = 100;

/** Predicts one handler's use of one kind of partition, for a runtime that must synchronize before the call. */
export class HandlerProfile {
  #callCount = 0;
  #hasRead = false;
  #hasConditionalWrite = false;

  /** `mayUpdate` is whether the plugin's code mentions `state.update`. */
  constructor(private readonly mayUpdate: boolean) {}

  get needsRefresh(): boolean {
    return this.#hasRead || this.#callCount < SAMPLE_CALL_COUNT;
  }

  get needsLock(): boolean {
    return this.#hasConditionalWrite || (this.mayUpdate && this.#callCount < SAMPLE_CALL_COUNT);
  }

  recordCall(readWriteSet: ReadWriteSet): void {
    this.#callCount++;
    this.#hasRead ||= readWriteSet.hasRead;
    this.#hasConditionalWrite ||= readWriteSet.hasConditionalWrite;
  }
}
