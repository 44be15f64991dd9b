import type { PluginManifest, Problem } from '@dev3d/core';
import { formatProblem, isUserScoped } from '@dev3d/core/internal';
import { CallError } from '@dev3d/guest/protocol/messages';

export function createNotConnectedError(problems: Problem[]): CallError {
  return new CallError('not-connected', `is not connected: ${problems.map(formatProblem).join('; ')}`, problems);
}

/** A server that rejects a user's credential is not unavailable: that user has to connect again. */
export function toUserFailure(
  error: CallError,
  { id: pluginId, secrets = [] }: PluginManifest,
  userId: string,
): CallError {
  const reportedProblems = error.problems.filter(({ code }) => code === 'not-connected');
  if (reportedProblems.length > 0) return createNotConnectedError(reportedProblems);
  if (!error.problems.some(({ code }) => code === 'secret-missing')) return error;
  const problems = secrets.filter(isUserScoped).map(({ key, label }): Problem => ({
    code: 'not-connected',
    message: `the MCP server rejected this user's secret "${key}" (${label}).`,
    details: { key, label, userId },
    remediation: { action: 'set-secret', pluginId, key, userId },
  }));
  return problems.length > 0 ? createNotConnectedError(problems) : error;
}

/** `problems` are those of the user's MCP servers that are unavailable. */
export function createOutageError(problems: Problem[]): CallError {
  const causes = problems.flatMap(({ code, details }) => (code === 'server-unavailable' ? String(details.cause) : []));
  return new CallError('unavailable', `could not run, because ${causes.join('\n')}`, problems);
}
