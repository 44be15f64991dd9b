import type { Diagnostic } from '@dev3d/core';
import { pluralize } from '../terminal/text.js';

/** Returns counts such as `1 error` and `2 warnings`, omitting a count of zero. */
export function formatProblemCounts(diagnostics: Diagnostic[]): string[] {
  return (['error', 'warning'] as const).flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length > 0 ? [pluralize(length, severity)] : [];
  });
}
