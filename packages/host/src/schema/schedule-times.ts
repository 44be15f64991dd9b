import type { ScheduleTiming } from '@dev3d/core';
import { Cron } from 'croner';

/**
 * Returns the first run time after `now`, or null if there is none. An interval counts from `previousDueAt`, so that it
 * does not drift. Throws if the cron expression or the time zone is invalid.
 */
export function getNextRunTime(timing: ScheduleTiming, now: number, previousDueAt = now): number | null {
  if (timing.intervalMs !== undefined) {
    const elapsedIntervals = Math.max(0, Math.floor((now - previousDueAt) / timing.intervalMs));
    return previousDueAt + (elapsedIntervals + 1) * timing.intervalMs;
  }
  return new Cron(timing.cron, { timezone: timing.timezone }).nextRun(new Date(now))?.getTime() ?? null;
}
