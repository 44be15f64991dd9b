import type { DiagnosticCode } from '../diagnostics/codes.js';
import { formatFieldPath, type FieldPath, type Findings } from '../diagnostics/findings.js';

/** Replaces an invalid value after its finding has been reported. */
export const INVALID: unique symbol = Symbol('invalid');
export type Invalid = typeof INVALID;

/** A position in a document, with the diagnostic code and outcome for an invalid value at that position. */
export class FieldCursor {
  constructor(
    readonly findings: Findings,
    /** The whole document, for rules that compare one part with another. */
    readonly document: unknown,
    private readonly code: DiagnosticCode,
    private readonly outcome?: string,
    private readonly parent?: FieldCursor,
    private readonly segment?: string | number,
  ) {}

  get path(): FieldPath {
    return this.parent && this.segment !== undefined ? [...this.parent.path, this.segment] : [];
  }

  get field(): string {
    return formatFieldPath(this.path);
  }

  child(segment: string | number): FieldCursor {
    return new FieldCursor(this.findings, this.document, this.code, this.outcome, this, segment);
  }

  /** Returns a cursor at the same position with another code or outcome. */
  withCode(code = this.code, outcome = this.outcome): FieldCursor {
    return new FieldCursor(this.findings, this.document, code, outcome, this.parent, this.segment);
  }

  /**
   * Reports `<field> <predicate>; <outcome>. <mend>`.
   *
   * @example
   * return cursor.reject('is negative', 'Use 0 or more.');
   */
  reject(predicate: string, fix: string, options?: { onKey: boolean }): Invalid {
    const cause = `${this.field || 'The manifest'} ${predicate}${this.outcome ? `; ${this.outcome}` : ''}.`;
    this.findings.add({ code: this.code, path: this.path, cause, predicate, mend: fix, ...options });
    return INVALID;
  }

  /** Reports a finding without invalidating the value. `predicate` states how the value was handled. */
  report(code: DiagnosticCode, predicate: string, fix: string, options?: { onKey: boolean }): void {
    this.withCode(code, '').reject(predicate, fix, options);
  }
}
