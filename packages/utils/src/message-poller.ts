import { setImmediate } from 'node:timers';

/** Measured with `process.uptime`, because loading `perf_hooks` adds a millisecond to a plugin's start. */
const POLL_WINDOW_SECONDS = 100e-6;
const MAX_SKIPPED_POLLS = 63;

/**
 * Keeps the event loop from sleeping for a short window when a message is expected, because waking a core costs more
 * than a small call. A window that ends without a message (a slow tool, sparse calls, no free core) doubles the number
 * of windows that are skipped after it.
 */
export class MessagePoller {
  /** End of the open window, or 0 when none is open. */
  #windowEnd = 0;
  #isScheduled = false;
  #backoff = 0;
  #skipsLeft = 0;

  /** Opens a window, unless one is open or the poller is backing off. */
  expectMessage(): void {
    if (this.#windowEnd !== 0) return;
    if (this.#skipsLeft > 0) {
      this.#skipsLeft--;
      return;
    }
    this.#windowEnd = process.uptime() + POLL_WINDOW_SECONDS;
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(this.#poll);
  }

  /** Closes the open window. A message that is read after the window's end counts as a miss. */
  recordMessage(): void {
    if (this.#windowEnd === 0) return;
    if (process.uptime() > this.#windowEnd) return this.#recordMiss();
    this.#windowEnd = 0;
    this.#backoff >>= 1;
  }

  #recordMiss(): void {
    this.#windowEnd = 0;
    this.#backoff = Math.min(this.#backoff * 2 + 1, MAX_SKIPPED_POLLS);
    this.#skipsLeft = this.#backoff;
  }

  readonly #poll = (): void => {
    if (this.#windowEnd !== 0 && process.uptime() > this.#windowEnd) this.#recordMiss();
    this.#isScheduled = this.#windowEnd !== 0;
    if (this.#isScheduled) setImmediate(this.#poll);
  };
}
