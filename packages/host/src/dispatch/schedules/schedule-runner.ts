import type { ScheduleInfo, ScheduleRun, ScheduleTiming } from '@dev3d/core';
import { parseUnknown } from '@dev3d/guest/protocol/parsers';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { CreateLog } from '../../api/log.js';
import type { HostStore } from '../../api/store.js';
import type { Route } from '../../registry/routing-table.js';
import { getNextRunTime } from '../../schema/schedule-times.js';
import { readDocument, updateDocument } from '../../store/collections.js';
import { readLeaseExpiry, tryAcquireLease, type StoreLease } from '../../store/lease.js';
import { getScheduleKey, SCHEDULES, type StoredSchedule } from '../../store/schedules.js';
import { runInSpan } from '../../telemetry/tracing.js';
import type { PluginCalls } from '../plugin-calls.js';

/** How long the run of a killed host blocks the next one. */
const LEASE_MS = 30_000;
const MAX_ERROR_LENGTH = 2_000;

interface Dependencies {
  store: HostStore;
  calls: PluginCalls;
  createLog: CreateLog;
}

/** Runs one schedule under a lease, so that no two hosts run it at once or for the same time. */
export class ScheduleRunner {
  readonly #key: string;
  readonly #leaseName: string;
  readonly #timing: ScheduleTiming;

  constructor(
    private readonly route: Route<'schedule'>,
    private readonly dependencies: Dependencies,
  ) {
    this.#key = getScheduleKey(route.plugin.configuration.storageKey, route.registration.name);
    this.#leaseName = `schedule/${this.#key}`;
    this.#timing = route.registration.timing;
  }

  async describe(): Promise<ScheduleInfo> {
    const { store } = this.dependencies;
    // Read first, so that a run which ends in between is not taken for an interrupted one.
    const wasLeased = ((await readLeaseExpiry(store, this.#leaseName)) ?? 0) > Date.now();
    const { lastRun, nextRunAt } = await this.#read();
    const isInterrupted =
      lastRun?.status === 'running' &&
      !wasLeased &&
      ((await readLeaseExpiry(store, this.#leaseName)) ?? 0) <= Date.now();
    return {
      pluginId: this.route.plugin.id,
      name: this.route.registration.name,
      ...this.#timing,
      lastRun: isInterrupted ? { ...lastRun, status: 'interrupted' } : lastRun,
      nextRunAt,
    };
  }

  /** Runs the schedule if it is due and no other host does. Resolves to the time at which to check again. */
  async runIfDue(): Promise<number | null> {
    const { store } = this.dependencies;
    let stored = await readDocument(store, SCHEDULES, this.#key);
    if (stored?.timing !== JSON.stringify(this.#timing))
      await updateDocument(store, SCHEDULES, this.#key, (current) => (stored = this.#withCurrentTiming(current)));
    const dueAt = stored?.nextRunAt ?? null;
    if (dueAt === null || dueAt > Date.now()) return dueAt;

    await using lease = await tryAcquireLease(store, this.#leaseName, LEASE_MS);
    // The holder may be killed before it records its run, and then the run is still due.
    if (!lease) return Math.min(getNextRunTime(this.#timing, Date.now(), dueAt) ?? Infinity, Date.now() + LEASE_MS);
    const latest = await this.#read();
    if (latest.nextRunAt === null || latest.nextRunAt > Date.now()) return latest.nextRunAt;
    return (await this.#run(lease, latest)).nextRunAt;
  }

  /** Resolves to undefined if a run is in progress. */
  async runNow(): Promise<ScheduleRun | undefined> {
    await using lease = await tryAcquireLease(this.dependencies.store, this.#leaseName, LEASE_MS);
    return lease && (await this.#run(lease, await this.#read())).lastRun;
  }

  async #read(): Promise<StoredSchedule> {
    return this.#withCurrentTiming(await readDocument(this.dependencies.store, SCHEDULES, this.#key));
  }

  #withCurrentTiming(stored: StoredSchedule | undefined): StoredSchedule {
    const timing = JSON.stringify(this.#timing);
    if (stored?.timing === timing) return stored;
    return {
      version: 1,
      timing,
      nextRunAt: getNextRunTime(this.#timing, Date.now()),
      lastRun: stored?.lastRun ?? null,
    };
  }

  /** Stores `lastRun`, and skips every run time up to now. */
  async #record(
    { fence }: StoreLease,
    stored: StoredSchedule,
    lastRun: ScheduleRun,
  ): Promise<StoredSchedule & { lastRun: ScheduleRun }> {
    const { nextRunAt: dueAt } = stored;
    const nextRunAt = dueAt === null || dueAt > Date.now() ? dueAt : getNextRunTime(this.#timing, Date.now(), dueAt);
    const value = { ...stored, nextRunAt, lastRun };
    const writes = [{ collection: SCHEDULES.name, key: this.#key, value }];
    if (await this.dependencies.store.commit({ checks: [fence], writes, silent: true })) return value;
    throw new Error(`Another host has taken over the schedule "${this.route.registration.name}".`);
  }

  /** The start is recorded before the plugin is called, so that a run whose host is killed is not repeated. */
  async #run(lease: StoreLease, stored: StoredSchedule): Promise<StoredSchedule & { lastRun: ScheduleRun }> {
    const startedAt = Date.now();
    const started = await this.#record(lease, stored, { startedAt, status: 'running' });
    const error = await this.#callPlugin(lease.signal);
    const outcome = error === undefined ? { status: 'ok' as const } : { status: 'failed' as const, error };
    return this.#record(lease, started, { startedAt, finishedAt: Date.now(), ...outcome });
  }

  /** Resolves to the error message if the run fails. */
  async #callPlugin(signal: AbortSignal): Promise<string | undefined> {
    const { calls, createLog } = this.dependencies;
    const { plugin, registration } = this.route;
    const span = { name: `run_schedule ${registration.name}`, attributes: { 'dev3d.plugin.id': plugin.id } };
    try {
      await runInSpan(span, async ({ traceContext }) => {
        const code = (await calls.ensureStarted(plugin))?.code ?? this.route.code;
        const request = {
          input: null,
          parser: parseUnknown,
          defaultTimeout: 'maxCallMs' as const,
          signal,
          traceContext,
        };
        await calls.callRoute(`Schedule "${registration.name}"`, { ...this.route, code }, request);
      });
      return undefined;
    } catch (error) {
      const message = getErrorMessage(error).slice(0, MAX_ERROR_LENGTH);
      createLog(`plugin:${plugin.id}`)('warn', message);
      return message;
    }
  }
}
