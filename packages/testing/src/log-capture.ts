import type { LogEntry } from '@dev3d/host';

export const formatLogEntries = (entries: readonly LogEntry[]): string =>
  entries.map(({ level, scope, message }) => `${level} ${scope} ${message}`).join('\n');

export class LogCapture {
  readonly entries: LogEntry[] = [];
  readonly #listeners = new Set<(entry: LogEntry) => void>();

  readonly add = (entry: LogEntry): void => {
    this.entries.push(entry);
    for (const notify of this.#listeners) notify(entry);
  };

  /** Resolves with the first past or future entry that matches `pattern`. */
  waitFor(pattern: string | RegExp, timeoutMs: number): Promise<LogEntry> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#listeners.delete(notify);
        const logText = formatLogEntries(this.entries) || '(nothing)';
        reject(new Error(`No log line matched ${String(pattern)} within ${timeoutMs} ms. The log has:\n${logText}`));
      }, timeoutMs);
      const notify = (entry: LogEntry): void => {
        if (typeof pattern === 'string' ? !entry.message.includes(pattern) : entry.message.search(pattern) < 0) return;
        this.#listeners.delete(notify);
        clearTimeout(timer);
        resolve(entry);
      };
      this.#listeners.add(notify);
      this.entries.forEach(notify);
    });
  }
}
