import { BundleError } from '@dev3d/bundle';
import type { Diagnostic } from '@dev3d/core';
import { CliError } from './cli-error.js';
import { toSingleLine } from './terminal/text.js';

function formatDiagnosticLine({ file, line, column, message }: Diagnostic): string {
  return toSingleLine(file === undefined ? message : `${[file, line, column].filter(Boolean).join(':')}: ${message}`);
}

/** Runs `operation`, and converts a `BundleError` to a `CliError` with one line for each error diagnostic. */
export async function withBundleErrors<Result>(operation: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    if (!(error instanceof BundleError)) throw error;
    const errors = error.diagnostics.filter(({ severity }) => severity === 'error');
    throw new CliError(errors[0]?.code ?? 'bundle', errors.map(formatDiagnosticLine).join('\n'));
  }
}
