import { formatSuggestion } from '@dev3d/core/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import { startTimer } from '@dev3d/utils/timers';
import { HostError } from '../../api/errors.js';
import type { CreateLog } from '../../api/log.js';
import type { ScheduleOperations } from '../../api/schedules.js';
import type { HostStore } from '../../api/store.js';
import type { PluginSet } from '../../registry/plugin-set.js';
import type { Route } from '../../registry/routing-table.js';
import type { PluginCalls } from '../plugin-calls.js';
import type { ScheduleRunner } from './schedule-runner.js';

/** An update rebuilds the routing table, so the many changes of a boot share a few. */
const SYNC_DELAY_MS = 50;
const RETRY_DELAY_MS = 5_000;
/** Timers stand still while a machine is suspended, so a long wait compares the wall clock again this often. */
const MAX_TIMER_MS = 60_000;

interface Dependencies {
  plugins: PluginSet;
  store: HostStore;
  calls: PluginCalls;
  createLog: CreateLog;
  /** Whether this host starts the schedules that are due. */
  isEnabled: boolean;
}

/** Keeps one timer for each schedule of the served plugins. */
export class Scheduler implements ScheduleOperations {
  /** By public name. The timer is undefined while its schedule is being checked or run. */
  readonly #entries = new Map<string, { route: Route<'schedule'>; timer?: NodeJS.Timeout | undefined }>();
  readonly #pendingChecks = new Set<Promise<void>>();
  #pendingSync: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(private readonly dependencies: Dependencies) {}

  /** Updates the timers after a change to the plugins. */
  scheduleSync(): void {
    if (!this.dependencies.isEnabled || this.#isStopped) return;
    this.#pendingSync ??= setTimeout(() => {
      this.#pendingSync = undefined;
      this.#syncTimers();
    }, SYNC_DELAY_MS).unref();
  }

  /** Starts no further run. Resolves when those in progress have been recorded. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#pendingSync);
    for (const { timer } of this.#entries.values()) clearTimeout(timer);
    this.#entries.clear();
    await Promise.all(this.#pendingChecks);
  }

  readonly listSchedules: ScheduleOperations['listSchedules'] = async ({ pluginId } = {}) => {
    const routes = await this.#findRoutes(pluginId);
    return Promise.all(routes.map(async (route) => (await this.#createRunner(route)).describe()));
  };

  readonly runSchedule: ScheduleOperations['runSchedule'] = async (pluginId, name) => {
    const routes = await this.#findRoutes(pluginId);
    const route = routes.find(({ registration }) => registration.name === name);
    if (!route) {
      const names = routes.map(({ registration }) => registration.name);
      const hint = formatSuggestion(name, names) || ` It has: ${names.join(', ') || 'none'}.`;
      throw new HostError('unknown-schedule', `${pluginId} has no schedule "${name}".${hint}`);
    }
    const run = await (await this.#createRunner(route)).runNow();
    if (run) return run;
    throw new HostError(
      'schedule-running',
      `The schedule "${name}" of ${pluginId} is running. Try again when it ends.`,
    );
  };

  async #findRoutes(pluginId: string | undefined): Promise<Route<'schedule'>[]> {
    const { plugins, calls } = this.dependencies;
    await calls.ensureRegistrations(({ id, code }) => id === (pluginId ?? id) && !code?.registrations);
    const selectedPlugin = pluginId === undefined ? undefined : plugins.find(pluginId);
    return [...plugins.routes.schedules.values()].filter(({ plugin }) => plugin === (selectedPlugin ?? plugin));
  }

  /** Loaded on first use, because most hosts have no schedule. */
  async #createRunner(route: Route<'schedule'>): Promise<ScheduleRunner> {
    const { ScheduleRunner } = await import('./schedule-runner.js');
    return new ScheduleRunner(route, this.dependencies);
  }

  #syncTimers(): void {
    const { schedules } = this.dependencies.plugins.routes;
    for (const [name, { route, timer }] of this.#entries) {
      const current = schedules.get(name);
      if (current?.plugin === route.plugin && current.registration === route.registration) continue;
      clearTimeout(timer);
      this.#entries.delete(name);
    }
    for (const [name, route] of schedules) {
      if (this.#entries.has(name)) continue;
      this.#entries.set(name, { route });
      this.#scheduleCheckAt(name, route, 0);
    }
  }

  #scheduleCheckAt(name: string, route: Route<'schedule'>, time: number | null): void {
    const entry = this.#entries.get(name);
    if (entry?.route !== route || time === null) return;
    const delayMs = time - Date.now();
    if (delayMs > 0) {
      entry.timer = startTimer(Math.min(delayMs, MAX_TIMER_MS), () => this.#scheduleCheckAt(name, route, time)).unref();
      return;
    }
    const check = this.#runIfDue(route).then((nextTime) => {
      this.#pendingChecks.delete(check);
      this.#scheduleCheckAt(name, route, nextTime);
    });
    this.#pendingChecks.add(check);
  }

  async #runIfDue(route: Route<'schedule'>): Promise<number | null> {
    try {
      const runner = await this.#createRunner(route);
      return this.#isStopped ? null : await runner.runIfDue();
    } catch (error) {
      const message = `the schedule "${route.registration.name}" was not checked: ${getErrorMessage(error)}`;
      this.dependencies.createLog(`plugin:${route.plugin.id}`)('warn', message);
      return Date.now() + RETRY_DELAY_MS;
    }
  }
}
