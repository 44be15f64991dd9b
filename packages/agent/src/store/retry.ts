import { setTimeout as sleep } from 'node:timers/promises';
import { HostError } from '@dev3d/host';

const INITIAL_RETRY_DELAY_MS = 50;
const MAX_RETRY_DELAY_MS = 1_000;

const isUnavailableError = (error: unknown): boolean =>
  error instanceof HostError && error.code === 'store-unavailable';

/** Repeats an idempotent `operation` while the store is unavailable, until `timeoutMs` elapses or `signal` aborts. */
export async function retryWhileUnavailable<Result>(
  operation: () => Promise<Result>,
  { timeoutMs = Infinity, signal }: { timeoutMs?: number; signal: AbortSignal },
): Promise<Result> {
  const deadline = performance.now() + timeoutMs;
  for (let delayMs = INITIAL_RETRY_DELAY_MS; ; delayMs = Math.min(2 * delayMs, MAX_RETRY_DELAY_MS)) {
    try {
      return await operation();
    } catch (error) {
      if (!isUnavailableError(error) || signal.aborted || performance.now() >= deadline) throw error;
    }
    await sleep(delayMs, undefined, { signal }).catch(() => undefined);
  }
}
