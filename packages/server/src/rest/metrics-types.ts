// The response bodies of the metrics routes. Types only, so that browser code can import them.

export interface CallStatistics {
  calls: number;
  failures: number;
  meanMs: number;
  /** The percentiles are accurate to within 5%. */
  p50Ms: number;
  p95Ms: number;
  maxMs: number;
}

/** A tool's calls since the server started, through any interface. */
export interface ToolMetrics extends CallStatistics {
  tool: string;
  /** Null for the application's own tools. */
  pluginId: string | null;
  lastCallAt: number;
}

export interface ToolHistory extends ToolMetrics {
  /** The latest 60 minutes that had a call, oldest first. `at` is when the minute began. */
  minutes: (CallStatistics & { at: number })[];
}
