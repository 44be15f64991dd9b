import type { ScheduleInfo, ScheduleRun } from '@dev3d/core';

export interface ScheduleOperations {
  /** Lists the schedules of the loaded plugins, with their last and next run on any replica. */
  listSchedules(options?: { pluginId?: string }): Promise<ScheduleInfo[]>;
  /**
   * Runs a schedule now, and resolves when it has finished or failed. It rejects with `schedule-running` if a run is in
   * progress on any replica.
   */
  runSchedule(pluginId: string, name: string): Promise<ScheduleRun>;
}
