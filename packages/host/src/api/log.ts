import type { Writable } from 'node:stream';
import type { LogLevel, Problem } from '@dev3d/core';
import type { Log } from '@dev3d/guest/protocol/log';

export interface LogEntry {
  level: LogLevel;
  /** `host`, or `plugin:<id>`. */
  scope: string;
  /** With secrets redacted. It may contain any other character that a plugin wrote. */
  message: string;
  /** Present in an entry about a denial, a crash or a failed deactivation. */
  problem?: Problem;
  /** Present in an entry that a plugin's code logged during a call. */
  callId?: string;
  /** The user of that call, or of a per-user process. */
  userId?: string;
  at: number;
}

const MAX_UNREAD_LOG_BYTES = 2 ** 20;

/**
 * Wraps a `log` that writes to `stream`. It drops entries while more than 1 MB is unread, and logs their count once
 * the reader has caught up.
 */
export function dropLogsWhileBlocked(stream: Writable, log: (entry: LogEntry) => void): (entry: LogEntry) => void {
  let droppedCount = 0;
  const reportDropped = (): void => {
    const message = `${droppedCount} log lines were dropped, because the log's reader was too slow.`;
    droppedCount = 0;
    log({ level: 'warn', scope: 'host', message, at: Date.now() });
  };
  return (entry) => {
    if (stream.writableLength <= MAX_UNREAD_LOG_BYTES) log(entry);
    else if (droppedCount++ === 0) stream.once('drain', reportDropped);
  };
}

let writeBounded: ((entry: LogEntry) => void) | undefined;

/** The default destination: everything but `debug`, with control characters replaced and continuation lines marked. */
export function logToStderr(entry: LogEntry): void {
  if (entry.level === 'debug') return;
  writeBounded ??= dropLogsWhileBlocked(process.stderr, writeLogLine);
  writeBounded(entry);
}

function writeLogLine({ level, scope, message }: LogEntry): void {
  // A CI runner executes `::` after any indentation, and `##[` anywhere in a line.
  const line = `${level} ${scope} ${message}`
    .replace(/[^\P{Cc}\n\t]|[\p{Bidi_Control}\u2028\u2029]/gu, '\uFFFD')
    .replaceAll('##[', '## [')
    .replaceAll('\n', '\n  | ');
  process.stderr.write(`${line}\n`);
}

/** Creates a log that redacts secrets and truncates lines to `maxLength`, by default `limits.logLineLength`. */
export type CreateLog = (scope: string, maxLength?: number) => Log;
