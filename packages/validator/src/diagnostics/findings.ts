import type { Diagnostic } from '@dev3d/core';
import { DIAGNOSTIC_CODES, type DiagnosticCode } from './codes.js';
import { quote } from './wording.js';

/** Keys and list indexes, from the root of a document down to one value. */
export type FieldPath = readonly (string | number)[];

/** A diagnostic that has a field path but no file position yet. */
export interface Finding {
  code: DiagnosticCode;
  path: FieldPath;
  /** Whether the finding concerns the key rather than its value. */
  onKey?: boolean;
  cause: string;
  /** The part of `cause` that describes the value, without the field's name or how the value was handled. */
  predicate?: string;
  mend: string;
}

const MAX_FINDINGS = 10_000;

/** Collects findings up to a limit, so that a small file cannot cause an enormous report. */
export class Findings {
  readonly list: Finding[] = [];
  /** Once true, the document is rejected and readers stop. */
  isFull = false;

  add(finding: Finding): void {
    if (this.isFull) return;
    this.isFull = this.list.length === MAX_FINDINGS;
    this.list.push(this.isFull ? TOO_MANY_FINDINGS : finding);
  }

  get hasErrors(): boolean {
    return this.list.some(({ code }) => DIAGNOSTIC_CODES[code].severity === 'error');
  }
}

const TOO_MANY_FINDINGS: Finding = {
  code: 'too-many-diagnostics',
  path: [],
  cause: `There are more than ${MAX_FINDINGS} diagnostics, and the rest are not listed.`,
  mend: 'Fix these, then validate again.',
};

/** Formats a path such as `contributes.models[2].tier`. */
export function formatFieldPath(path: FieldPath): string {
  const segments = path.map((segment) =>
    typeof segment === 'string' && /^[A-Za-z_$][\w$-]{0,63}$/.test(segment) ? `.${segment}` : `[${quote(segment)}]`,
  );
  return segments.join('').replace(/^\./, '');
}

export function toDiagnostic({ code, path, cause, mend: fix }: Finding): Diagnostic {
  return {
    severity: DIAGNOSTIC_CODES[code].severity,
    code,
    field: formatFieldPath(path),
    message: `${cause} ${fix}`,
    mend: fix,
  };
}

/** Creates a diagnostic about a whole file, at line 1 and column 1. */
export function createFileDiagnostic(file: string, finding: Omit<Finding, 'path'>): Diagnostic {
  return { ...toDiagnostic({ ...finding, path: [] }), file, line: 1, column: 1 };
}
