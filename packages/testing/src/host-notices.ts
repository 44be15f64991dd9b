import type { LogEntry } from '@dev3d/host';

// The host recovers from these errors and only logs them, so tests detect them in the log.

/** The cause of each crash. */
export function findCrashes(entries: readonly LogEntry[]): string[] {
  return entries.flatMap(({ problem, message }) =>
    problem?.code === 'plugin-crashed' ? [String(problem.details.cause ?? message)] : [],
  );
}

export function findFailedDeactivations(entries: readonly LogEntry[]): string[] {
  return entries.filter(({ problem }) => problem?.code === 'deactivation-failed').map(({ message }) => message);
}
