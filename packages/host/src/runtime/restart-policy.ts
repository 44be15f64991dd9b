import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '@dev3d/guest/protocol/limits';

/** Exponential back-off: `baseMs` after the first failure, doubled after each further one. */
export function computeBackoffMs(baseMs: number, failureCount: number): number {
  return baseMs * 2 ** (failureCount - 1);
}

/** The recent crashes of one plugin or MCP server, which decide whether and when it is restarted. */
export class RestartPolicy {
  #crashTimes: number[] = [];

  constructor(private readonly limits: Limits) {}

  get hasCrashed(): boolean {
    return this.#crashTimes.length > 0;
  }

  /** Whether `limits.crashes` crashes occurred within `limits.crashWindowMs`. */
  get isExhausted(): boolean {
    return this.#crashTimes.length >= this.limits.crashes;
  }

  recordCrash(): void {
    const now = performance.now();
    const windowStart = now - this.limits.crashWindowMs;
    this.#crashTimes = [...this.#crashTimes.filter((time) => time > windowStart), now];
  }

  /** Resolves when the next start is allowed. Rejects if `signal` aborts. */
  async waitForBackoff(signal: AbortSignal): Promise<void> {
    const lastCrashTime = this.#crashTimes.at(-1) ?? -Infinity;
    const restartTime = lastCrashTime + computeBackoffMs(this.limits.backoffMs, this.#crashTimes.length);
    const delayMs = restartTime - performance.now();
    if (delayMs > 0) await sleep(delayMs, undefined, { signal });
    signal.throwIfAborted();
  }
}
