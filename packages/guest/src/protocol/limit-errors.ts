import type { Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import type { Limits } from './limits.js';
import { CallError } from './messages.js';

/** Without `pluginId`, the remediation raises the limit of the host. */
export function createLimitProblem(message: string, limit: keyof Limits, pluginId?: string): Problem {
  const remediation = { action: 'set-limit', limit, ...(pluginId !== undefined && { pluginId }) } as const;
  return { code: 'limit-exceeded', message, details: { limit }, remediation };
}

/** An exceeded limit. Its message ends with the command that raises the limit. */
export class LimitError extends Error {
  readonly problem: Problem;

  constructor(message: string, limit: keyof Limits, pluginId?: string) {
    const problem = createLimitProblem(message, limit, pluginId);
    super(formatProblem(problem));
    this.problem = problem;
  }
}

export function getErrorProblems(error: unknown): Problem[] {
  if (error instanceof LimitError) return [error.problem];
  return error instanceof CallError ? error.problems : [];
}

/** Returns the name of the limit that caused `error`, for the guest to report with a failure. */
export function getExceededLimit(error: unknown): unknown {
  return getErrorProblems(error).find(({ code }) => code === 'limit-exceeded')?.details.limit;
}
