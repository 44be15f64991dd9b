import type { ScheduleInfo } from '@dev3d/core';
import { defineCommand } from '../define-command.js';
import { printFailure, printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import type { Line } from '../terminal/text.js';
import { withServices, mayUseServices } from '../agent/with-services.js';
import { withHost } from '../with-host.js';

const formatTime = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

function formatSchedules(schedules: ScheduleInfo[]): Line[] {
  if (schedules.length === 0) return ['No loaded plugin has a schedule.'];
  const rows = schedules.map(({ pluginId, name, cron, timezone, intervalMs, lastRun, nextRunAt }) => [
    pluginId,
    name,
    cron === undefined ? `every ${intervalMs} ms` : [cron, timezone].filter(Boolean).join(' '),
    lastRun ? `${formatTime(lastRun.startedAt)} ${lastRun.status}` : 'never',
    nextRunAt === null ? 'never' : formatTime(nextRunAt),
  ]);
  return formatTable(rows, ['plugin', 'name', 'timing', 'last run', 'next run']);
}

const list = defineCommand({
  name: 'list',
  summary: 'List the schedules, with their last and next run',
  json: 'an array of {pluginId, name, cron, timezone, intervalMs, lastRun, nextRunAt}.',
  examples: ['dev3d schedule list', 'dev3d schedule list acme.notes'],
})
  .argument('[id]', "only this plugin's schedules")
  .action((pluginId, _, command) =>
    withHost(command, async (host, flags) => {
      const schedules = await host.listSchedules({ pluginId });
      printResult(flags, schedules, () => formatSchedules(schedules));
    }),
  );

const run = defineCommand({
  name: 'run',
  summary: 'Run a schedule now',
  details: 'A failed run has exit status 1.',
  json: 'the run, {startedAt, finishedAt, status, error}.',
  examples: ['dev3d schedule run acme.notes prune'],
})
  .argument('<id>', "the plugin's id")
  .argument('<name>', "the schedule's name")
  .action((id, name, _, command) =>
    withHost(
      command,
      async (host, flags) => {
        const result = await withServices(host, mayUseServices(host.record(id).manifest), () =>
          host.runSchedule(id, name),
        );
        if (result.error !== undefined) process.exitCode = 1;
        if (result.error === undefined || flags.json) printResult(flags, result, () => [`${name} of ${id} has run.`]);
        else printFailure(result.error);
      },
      { pluginLogs: true },
    ),
  );

export default defineCommand({
  name: 'schedule',
  group: 'Use plugins',
  summary: "List plugins' schedules, or run one now",
  details: 'Schedules run by themselves while "dev3d serve", "dev3d mcp" or an application is running.',
  examples: ['dev3d schedule list', 'dev3d schedule run acme.notes prune'],
})
  .addCommand(list)
  .addCommand(run);
