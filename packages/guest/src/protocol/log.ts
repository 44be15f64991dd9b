import { formatProblem } from '@dev3d/core/internal';
import type { LogLevel, Problem } from '@dev3d/core';
import { createLimitProblem } from './limit-errors.js';
import { createRateLimiter } from '@dev3d/utils/timers';

/** The call during which a plugin logged a line. */
export interface LogOrigin {
  callId?: string;
  userId?: string;
}

export type Log = (level: LogLevel, message: string, problem?: Problem, origin?: LogOrigin) => void;

/** Forwards at most `linesPerSecond` lines to `log`. Warns when it starts to drop lines, and reports their count. */
export function createRateLimitedLog(log: Log, linesPerSecond: number): Log {
  const isWithinRateLimit = createRateLimiter(linesPerSecond);
  let droppedCount = 0;
  return (level, message, problem, origin) => {
    if (!isWithinRateLimit()) {
      if (droppedCount++ === 0) {
        const limitProblem = createLimitProblem(
          `more than ${linesPerSecond} log lines in a second; dropping the rest.`,
          'logLinesPerSecond',
        );
        log('warn', formatProblem(limitProblem), limitProblem);
      }
      return;
    }
    if (droppedCount > 0) log('warn', `${droppedCount} log lines were dropped.`);
    droppedCount = 0;
    log(level, message, problem, origin);
  };
}
