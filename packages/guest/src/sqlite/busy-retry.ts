const LOCK_TIMEOUT_MS = 8_000;

/** The busy timeout of one attempt. SQLite's backoff grows to 100 ms, at which a continuous writer starves others. */
export const BUSY_TIMEOUT_MS = 8;

/** SQLITE_BUSY and SQLITE_BUSY_RECOVERY. SQLITE_BUSY_SNAPSHOT persists until the transaction ends. */
const RETRYABLE_CODES: unknown[] = [5, 261];

/** Repeats `execute`, which runs one statement, while another connection holds the lock that it needs. */
export function retryWhileBusy<Result>(execute: () => Result): Result {
  let deadline: number | undefined;
  for (;;) {
    try {
      return execute();
    } catch (error) {
      deadline ??= performance.now() + LOCK_TIMEOUT_MS;
      if (!RETRYABLE_CODES.includes((error as { errcode?: number }).errcode) || performance.now() >= deadline)
        throw error;
      // SQLite does not wait at all when it upgrades a read lock, as the switch to WAL does.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 2);
    }
  }
}
