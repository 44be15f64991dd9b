import type { Diagnostic } from '@dev3d/core';
import { summarizeDiagnostics } from '../diagnostics.js';

/** A plugin's code could not be built. */
export class BuildError extends Error {
  override readonly name = 'BuildError';

  constructor(
    readonly diagnostics: Diagnostic[],
    /** The paths, existing or not, whose change may fix the build. */
    readonly inputs: string[],
  ) {
    super(summarizeDiagnostics(diagnostics));
  }
}
