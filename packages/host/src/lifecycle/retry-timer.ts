const MIN_DELAY_MS = 100;
const MAX_DELAY_MS = 2_000;

/** Repeats a failed action with exponential backoff and jitter. It keeps no process alive. */
export class RetryTimer {
  #delayMs = MIN_DELAY_MS;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly action: () => void) {}

  schedule(): void {
    if (this.#timer) return;
    const run = (): void => {
      this.#timer = undefined;
      this.action();
    };
    this.#timer = setTimeout(run, this.#delayMs * (0.5 + Math.random() / 2)).unref();
    this.#delayMs = Math.min(this.#delayMs * 2, MAX_DELAY_MS);
  }

  /** Cancels a scheduled attempt, and resets the delay. */
  reset(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#delayMs = MIN_DELAY_MS;
  }
}
