import type { Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { HostError, type HostErrorCode } from '../api/errors.js';

/** Creates an error that has `problem` as data and, rendered, as its message. `hint` follows on its own line. */
export function createProblemError(code: HostErrorCode, problem: Problem, hint?: string): HostError {
  const message = formatProblem(problem);
  return new HostError(code, hint === undefined ? message : `${message}\n${hint}`, { problems: [problem] });
}

export function createMissingCatalogError(message: string, hint?: string): HostError {
  const remediation = { action: 'add-source' } as const;
  return createProblemError('not-found', { code: 'catalog-missing', message, details: {}, remediation }, hint);
}
