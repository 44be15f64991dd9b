import { setTimeout as sleep } from 'node:timers/promises';

/** One save is often several writes, and a formatter's rewrite may follow it. */
const DEBOUNCE_MS = 10;
/** Limits debouncing, so that a continuously written file cannot delay a reload indefinitely. */
const MAX_DEBOUNCE_ROUNDS = 30;

/** Debounces and serializes reloads. A change during a reload schedules one more. */
export class ReloadScheduler {
  #changeCount = 0;
  #running: Promise<void> | undefined;

  /** `isSuperseded` returns whether another change has arrived since the reload started. */
  constructor(private readonly reload: (isSuperseded: () => boolean) => Promise<void>) {}

  readonly request = (): void => {
    this.#changeCount++;
    this.#running ??= this.#run();
  };

  /** Resolves when no reload is running or scheduled. */
  async waitUntilIdle(): Promise<void> {
    await this.#running;
  }

  async #run(): Promise<void> {
    let observedCount = 0;
    do {
      for (let round = 0; observedCount !== this.#changeCount && round < MAX_DEBOUNCE_ROUNDS; round++) {
        observedCount = this.#changeCount;
        await sleep(DEBOUNCE_MS);
      }
      observedCount = this.#changeCount;
      await this.reload(() => observedCount !== this.#changeCount);
    } while (observedCount !== this.#changeCount);
    this.#running = undefined;
  }
}
