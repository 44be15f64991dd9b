import type { Problem } from '@dev3d/core';
import { CallError } from '@dev3d/guest/protocol/messages';
import { getErrorMessage } from '@dev3d/utils/errors';
import { listStoreUnavailableProblems } from '../store/availability.js';

/** The runner passes on only the problems of a `CallError`. */
export function rethrowWithProblems(error: unknown): never {
  const problems = listStoreUnavailableProblems(error);
  throw problems.length > 0 ? new CallError('unavailable', getErrorMessage(error), problems) : error;
}

export function rethrowAsBuildFailure(error: unknown): never {
  const problem: Problem = { code: 'build-failed', message: 'The plugin could not be built.', details: {} };
  throw new CallError('unavailable', getErrorMessage(error), [problem]);
}
