import type { CallContext } from './tools.js';

export type ScheduleTiming =
  | {
      /** Five fields, from the minute to the day of the week; six with seconds first; or a name such as `@daily`. */
      cron: string;
      /** An IANA name, such as `Europe/Oslo`. Default: the host's. */
      timezone?: string;
      intervalMs?: undefined;
    }
  | { intervalMs: number; cron?: undefined; timezone?: undefined };

/** Work that the host starts at set times, on one of its replicas. */
export type PluginSchedule = ScheduleTiming & {
  name: string;
  run(ctx: CallContext): unknown;
};

export interface ScheduleRun {
  startedAt: number;
  /** `interrupted`: its host ended before it did. */
  status: 'running' | 'ok' | 'failed' | 'interrupted';
  finishedAt?: number;
  error?: string;
}

export type ScheduleInfo = ScheduleTiming & {
  pluginId: string;
  name: string;
  lastRun: ScheduleRun | null;
  /** In the past if a run was missed. Null if a cron expression has no further match. */
  nextRunAt: number | null;
};
