import type { FinishedCall } from '@dev3d/host';
import type { CallStatistics, ToolHistory, ToolMetrics } from './response-types.js';

const MINUTE_MS = 60_000;
const RETENTION_LIMITS = { minutes: 60, tools: 5_000 };
/** The ratio between adjacent histogram buckets, so a bucket's midpoint is within 5% of every duration in it. */
const BUCKET_RATIO = 1.09;
const MIN_DURATION_MS = 0.001;

const roundDuration = (ms: number): number => Number(ms.toPrecision(3));

/** A logarithmic histogram of call durations, whose size does not grow with the call count. */
class LatencyHistogram {
  readonly #buckets = new Map<number, number>();
  #calls = 0;
  #failures = 0;
  #totalMs = 0;
  #maxMs = 0;

  add({ ok, durationMs }: FinishedCall): void {
    const bucket = Math.round(Math.log(Math.max(durationMs, MIN_DURATION_MS)) / Math.log(BUCKET_RATIO));
    this.#buckets.set(bucket, (this.#buckets.get(bucket) ?? 0) + 1);
    this.#calls++;
    if (!ok) this.#failures++;
    this.#totalMs += durationMs;
    this.#maxMs = Math.max(this.#maxMs, durationMs);
  }

  getStatistics(): CallStatistics {
    const buckets = [...this.#buckets].sort(([left], [right]) => left - right);
    const getPercentile = (quantile: number): number => {
      let cumulativeCount = 0;
      for (const [bucket, count] of buckets) {
        cumulativeCount += count;
        if (cumulativeCount >= quantile * this.#calls)
          return roundDuration(Math.min(BUCKET_RATIO ** bucket, this.#maxMs));
      }
      return roundDuration(this.#maxMs);
    };
    return {
      calls: this.#calls,
      failures: this.#failures,
      meanMs: roundDuration(this.#totalMs / this.#calls),
      p50Ms: getPercentile(0.5),
      p95Ms: getPercentile(0.95),
      maxMs: roundDuration(this.#maxMs),
    };
  }
}

interface ToolSeries extends Omit<ToolMetrics, keyof CallStatistics> {
  total: LatencyHistogram;
  minutes: { at: number; histogram: LatencyHistogram }[];
}

const toToolMetrics = ({ total, minutes, ...identity }: ToolSeries): ToolMetrics => ({
  ...identity,
  ...total.getStatistics(),
});

/** Call counts and latency, by tool. */
export class Metrics {
  readonly #seriesByTool = new Map<string, ToolSeries>();
  readonly #changed = new Set<ToolSeries>();

  add(call: FinishedCall): void {
    // Callers can send arbitrary tool names, so unknown tools are not recorded.
    if (call.kind !== 'tool' || call.fault === 'unknown-tool') return;
    const series = this.#seriesByTool.get(call.name) ?? this.#createSeries(call);
    series.lastCallAt = Date.now();
    const at = series.lastCallAt - (series.lastCallAt % MINUTE_MS);
    // When the wall clock steps back, the history moves with it, so that its minutes stay unique and in order.
    const clockStepMs = (series.minutes.at(-1)?.at ?? at) - at;
    if (clockStepMs > 0) for (const minute of series.minutes) minute.at -= clockStepMs;
    if (series.minutes.at(-1)?.at !== at) {
      series.minutes = [...series.minutes, { at, histogram: new LatencyHistogram() }].slice(-RETENTION_LIMITS.minutes);
    }
    series.minutes.at(-1)?.histogram.add(call);
    series.total.add(call);
    this.#changed.add(series);
  }

  getTotals(): ToolMetrics[] {
    return [...this.#seriesByTool.values()].map(toToolMetrics);
  }

  getHistory(pluginId: string): ToolHistory[] {
    return [...this.#seriesByTool.values()]
      .filter((series) => series.pluginId === pluginId)
      .map((series) => ({
        ...toToolMetrics(series),
        minutes: series.minutes.map(({ at, histogram }) => ({ at, ...histogram.getStatistics() })),
      }));
  }

  /** Returns the metrics of the tools that were called since the previous `takeChanges`. */
  takeChanges(): ToolMetrics[] {
    const changes = [...this.#changed].map(toToolMetrics);
    this.#changed.clear();
    return changes;
  }

  #createSeries({ name, pluginId }: FinishedCall): ToolSeries {
    if (this.#seriesByTool.size >= RETENTION_LIMITS.tools) {
      const leastRecent = [...this.#seriesByTool.values()].reduce((left, right) =>
        right.lastCallAt < left.lastCallAt ? right : left,
      );
      this.#seriesByTool.delete(leastRecent.tool);
    }
    const series = {
      tool: name,
      pluginId: pluginId ?? null,
      lastCallAt: 0,
      total: new LatencyHistogram(),
      minutes: [],
    };
    this.#seriesByTool.set(name, series);
    return series;
  }
}
