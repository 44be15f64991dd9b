/** Node fires a longer timer at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export function startTimer(ms: number, action: () => void): NodeJS.Timeout {
  return setTimeout(action, Math.min(ms, MAX_TIMER_MS));
}

/** Whether `promise` settles, either way, within `ms` and before `signal` aborts. */
export function settlesWithin(ms: number, promise: Promise<unknown>, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (hasSettled: boolean): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onTimeout);
      resolve(hasSettled);
    };
    // One more event loop iteration reads a response that arrived while this process was blocked.
    const onTimeout = (): void => void setImmediate(finish, false);
    const timer = startTimer(signal?.aborted ? 0 : ms, onTimeout);
    signal?.addEventListener('abort', onTimeout);
    promise.then(
      () => finish(true),
      () => finish(true),
    );
  });
}

/** Returns a function that counts one use, and returns whether the current second is within `maxPerSecond`. */
export function createRateLimiter(maxPerSecond: number): () => boolean {
  let windowEnd = 0;
  let useCount = 0;
  return () => {
    // `performance.now` would load `perf_hooks`, which adds a millisecond to a plugin's start.
    const now = process.uptime() * 1000;
    if (now >= windowEnd) {
      windowEnd = now + 1000;
      useCount = 0;
    }
    return ++useCount <= maxPerSecond;
  };
}
