import type { Diagnostic } from '@dev3d/core';
import type { LogEntry } from '@dev3d/host';
import type { SourceLocation } from './source-location.js';

export interface PreflightReport {
  /** Whether there are no errors. */
  ok: boolean;
  errors: string[];
  warnings: string[];
  /** The checks that passed. */
  passed: string[];
  /** The checks that were skipped, each with how to enable it. */
  skipped: string[];
  /** The errors and warnings, with their codes and, where they are known, their source locations. */
  diagnostics: Diagnostic[];
  /** What the plugin and the host logged. */
  logs: LogEntry[];
}

/** The outcomes of the checks so far. */
export class Findings {
  readonly passed: string[] = [];
  readonly skipped: string[] = [];
  readonly diagnostics: Diagnostic[] = [];

  add(severity: Diagnostic['severity'], code: string, cause: string, mend = '', location: SourceLocation = {}): void {
    const singleLineCause = cause.trim().replace(/\s*\n\s*/g, ' ');
    const message = mend === '' ? singleLineCause : `${singleLineCause.replace(/(?<![.?!])$/, '.')} ${mend}`;
    this.diagnostics.push({ severity, code, field: '', message, mend, ...location });
  }

  toReport(logs: LogEntry[] = []): PreflightReport {
    const { passed, skipped, diagnostics } = this;
    const listMessages = (expectedSeverity: Diagnostic['severity']) =>
      diagnostics.filter(({ severity }) => severity === expectedSeverity).map(({ message }) => message);
    const errors = listMessages('error');
    return { ok: errors.length === 0, errors, warnings: listMessages('warning'), passed, skipped, diagnostics, logs };
  }
}
