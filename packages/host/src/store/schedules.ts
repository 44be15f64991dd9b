import type { ScheduleRun } from '@dev3d/core';
import type { Collection } from './collections.js';

/** The progress of one schedule, shared by all hosts of a store. */
export interface StoredSchedule {
  version: 1;
  /** The timing that `nextRunAt` was computed for, as JSON. */
  timing: string;
  nextRunAt: number | null;
  lastRun: ScheduleRun | null;
}

export const SCHEDULES: Collection<StoredSchedule | undefined> = {
  name: 'schedules',
  empty: undefined,
  findProblem({ version, nextRunAt }) {
    if (version !== 1) return 'its "version" is not 1, so it may be from a newer dev3d';
    return nextRunAt === null || typeof nextRunAt === 'number' ? undefined : '"nextRunAt" must be a number or null';
  },
};

/** No storage key contains a newline. */
export const getScheduleKey = (storageKey: string, name: string): string => `${storageKey}\n${name}`;
