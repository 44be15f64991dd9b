import type { Problem } from '@dev3d/core';

export function createCrashProblem(cause: string): Problem {
  return { code: 'plugin-crashed', message: 'The plugin crashed.', details: { cause } };
}
