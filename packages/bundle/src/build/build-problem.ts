import type { Diagnostic } from '@dev3d/core';
import type { ErrorCode } from '../codes.js';
import { createErrorDiagnostic } from '../diagnostics.js';

/** The failure of one build step. It is reported at the import that caused it, unless `file` is set. */
export class BuildProblem extends Error {
  readonly diagnostic: Diagnostic;

  constructor(
    readonly code: Extract<ErrorCode, `build-${string}`>,
    cause: string,
    hint: string,
    file?: string,
  ) {
    const diagnostic = createErrorDiagnostic(code, cause, hint, file === undefined ? {} : { file });
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}
