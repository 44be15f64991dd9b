import type { Diagnostic } from '@dev3d/core';
import type { ErrorCode, WarningCode } from './codes.js';

export type SourceLocation = Pick<Diagnostic, 'file' | 'line' | 'column'>;

const createMessageFields = (cause: string, hint: string) => ({
  field: '',
  message: `${cause} ${hint}`.trim(),
  mend: hint,
});

export function createErrorDiagnostic(
  code: ErrorCode,
  cause: string,
  hint: string,
  location: SourceLocation = {},
): Diagnostic {
  return { severity: 'error', code, ...createMessageFields(cause, hint), ...location };
}

export function createWarningDiagnostic(
  code: WarningCode,
  cause: string,
  hint: string,
  location: SourceLocation = {},
): Diagnostic {
  return { severity: 'warning', code, ...createMessageFields(cause, hint), ...location };
}

const MAX_LISTED_ERRORS = 10;

/** The errors as the text of an exception, one `file:line:column: message` a line. */
export function summarizeDiagnostics(diagnostics: Diagnostic[]): string {
  const lines = diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ file, line, column, message }) =>
      file === undefined ? message : `${[file, line, column].filter(Boolean).join(':')}: ${message}`,
    );
  const overflowLines = lines.length > MAX_LISTED_ERRORS ? [`... and ${lines.length - MAX_LISTED_ERRORS} more.`] : [];
  return [...lines.slice(0, MAX_LISTED_ERRORS), ...overflowLines].join('\n');
}
