import type { Problem } from '@dev3d/core';
import type { Log } from '@dev3d/guest/protocol/log';

/**
 * Logs a plugin's denial, unless it is for a variable that the host does not have either. The host decides this, so that
 * a plugin cannot learn which variables are set.
 */
export function logDenial(log: Log, message: string, problem: Problem | undefined): void {
  const remediation = problem?.remediation;
  const [variable] = (remediation?.action === 'grant' && remediation.access.env) || [];
  if (variable === undefined || process.env[variable] !== undefined) log('warn', message, problem);
}
