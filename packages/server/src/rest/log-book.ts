import type { Disposer } from '@dev3d/core';
import type { LogEntry } from '@dev3d/host';

/** Applies to each scope, so that a verbose plugin cannot evict the lines of others. */
const RETENTION_LIMITS = { lines: 200, characters: 64_000 };

export interface LogBook {
  /** Pass this to the host as its `log` option. */
  add: (entry: LogEntry) => void;
  /** The latest lines of `host` or `plugin:<id>`, oldest first. */
  getRecent: (scope: string) => LogEntry[];
  clear: (scope: string) => void;
  subscribe: (listener: (entry: LogEntry) => void) => Disposer;
}

/**
 * Keeps a host's latest log lines for the API.
 *
 * @example
 * const logs = createLogBook();
 * const host = createPluginHost({ log: logs.add });
 * await serve({ host, logs });
 */
export function createLogBook(): LogBook {
  const buffers = new Map<string, { lines: LogEntry[]; characters: number }>();
  const listeners = new Set<(entry: LogEntry) => void>();
  return {
    add(entry) {
      const buffer = buffers.get(entry.scope) ?? { lines: [], characters: 0 };
      buffers.set(entry.scope, buffer);
      buffer.lines.push(entry);
      buffer.characters += entry.message.length;
      while (
        buffer.lines.length > RETENTION_LIMITS.lines ||
        (buffer.characters > RETENTION_LIMITS.characters && buffer.lines.length > 1)
      ) {
        buffer.characters -= buffer.lines.shift()?.message.length ?? 0;
      }
      for (const listener of listeners) listener(entry);
    },
    getRecent: (scope) => [...(buffers.get(scope)?.lines ?? [])],
    clear: (scope) => void buffers.delete(scope),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
