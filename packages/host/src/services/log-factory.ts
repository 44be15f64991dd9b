import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { CreateLog, LogEntry } from '../api/log.js';
import { createLogRedactor } from './redaction/log-redactor.js';
import type { Log } from '@dev3d/guest/protocol/log';

/** Attributes every line of a per-user process to its user. */
export function withLogUser(log: Log, userId: string | undefined): Log {
  if (userId === undefined) return log;
  return (level, text, problem, origin) => log(level, text, problem, { ...origin, userId });
}

export function createLogFactory(writeLog: (entry: LogEntry) => void, redactor: Redactor, limits: Limits): CreateLog {
  return (scope, maxLength = limits.logLineLength) => {
    const redactLine = createLogRedactor(redactor, maxLength);
    return (level, text, problem, origin) =>
      writeLog({
        level,
        scope,
        message: redactLine(level, text),
        ...(problem && {
          problem: redactor.redactValue(text.length > maxLength ? { ...problem, details: {} } : problem),
        }),
        ...origin,
        at: Date.now(),
      });
  };
}
