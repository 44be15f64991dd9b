import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';

const SQLITE_BUSY = 5;
const RETRY_INTERVAL_MS = 10;
const LOCK_STATEMENTS = {
  shared: 'BEGIN; SELECT 1 FROM sqlite_schema',
  exclusive: 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE',
};

/**
 * Locks `file`, or resolves to undefined after `timeoutMs`. Node has no `flock`, so the lock is a SQLite transaction.
 * The kernel releases it when its process dies, in any PID namespace.
 */
export async function lockFile(
  file: string,
  mode: keyof typeof LOCK_STATEMENTS,
  timeoutMs: number,
): Promise<Disposable | undefined> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const database = new DatabaseSync(file);
    try {
      database.exec(LOCK_STATEMENTS[mode]);
      return database;
    } catch (error) {
      database.close();
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    }
    if (performance.now() >= deadline) return undefined;
    await sleep(RETRY_INTERVAL_MS);
  }
}
