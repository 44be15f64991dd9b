import type { PluginEvent, PluginStatus } from '@dev3d/core';
import type { FinishedCall, PluginHost } from '@dev3d/host';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const DURATION_BUCKETS_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300];
const PLUGIN_STATUSES: PluginStatus[] = ['loaded', 'disabled', 'error'];

export type RunEvent = PluginEvent<'run.created' | 'run.updated'>;

/** The metrics of one host. Each label value is a plugin id or a fixed word, so no request can add a series. */
export class PrometheusRegistry {
  readonly #registry = new Registry();
  readonly #activeRunIds = new Set<string>();
  readonly #calls = new Counter({
    name: 'dev3d_calls_total',
    help: 'Finished tool and command calls. The outcome is ok, error for a failure of the tool itself, or the fault.',
    labelNames: ['plugin', 'kind', 'outcome'],
    registers: [this.#registry],
  });
  readonly #callDurations = new Histogram({
    name: 'dev3d_call_duration_seconds',
    help: 'The duration of calls, guards and plugin starts included.',
    labelNames: ['plugin'],
    buckets: DURATION_BUCKETS_SECONDS,
    registers: [this.#registry],
  });
  readonly #endedRuns = new Counter({
    name: 'dev3d_runs_total',
    help: 'Runs that have ended in this process.',
    labelNames: ['status'],
    registers: [this.#registry],
  });
  readonly #activeRuns = this.#createGauge('dev3d_runs_active', 'Runs that this process is executing.');
  readonly #processes = this.#createGauge('dev3d_processes', 'Running processes of plugins and MCP servers.');
  readonly #runningPlugins = this.#createGauge('dev3d_plugin_running', "1 if the plugin's code is running.", 'plugin');
  readonly #statuses = this.#createGauge('dev3d_plugin_status', "1 for the plugin's status.", 'plugin', 'status');

  constructor(private readonly host: Pick<PluginHost, 'records' | 'countProcesses'>) {}

  recordCall({ pluginId: plugin = '', kind, ok, fault, durationMs }: FinishedCall): void {
    this.#calls.inc({ plugin, kind, outcome: ok ? 'ok' : (fault ?? 'error') });
    this.#callDurations.observe({ plugin }, durationMs / 1000);
  }

  recordRun({ type, run }: RunEvent): void {
    if (type === 'run.created') this.#activeRunIds.add(run.id);
    else if (run.endedAt !== null && this.#activeRunIds.delete(run.id)) this.#endedRuns.inc({ status: run.status });
  }

  async createResponse(): Promise<Response> {
    this.#activeRuns.set(this.#activeRunIds.size);
    this.#processes.set(this.host.countProcesses());
    this.#runningPlugins.reset();
    this.#statuses.reset();
    for (const { id: plugin, running, status: currentStatus } of this.host.records()) {
      this.#runningPlugins.set({ plugin }, Number(running));
      for (const status of PLUGIN_STATUSES) this.#statuses.set({ plugin, status }, Number(status === currentStatus));
    }
    return new Response(await this.#registry.metrics(), { headers: { 'content-type': this.#registry.contentType } });
  }

  #createGauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ name, help, labelNames, registers: [this.#registry] });
  }
}
