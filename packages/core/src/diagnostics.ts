export interface Diagnostic {
  /** An error rejects the plugin. A warning drops at most the entry that it names. */
  severity: 'error' | 'warning';
  /** Stable across releases, such as `model-tier`. */
  code: string;
  /** Such as `contributes.models[2].tier`; empty when the whole file is meant. */
  field: string;
  /** The cause and then the fix, as whole sentences that name the field. */
  message: string;
  /** The fix alone, with which `message` ends. */
  mend: string;
  /** The position; line and column start at 1. Absent when a value was validated without a file. */
  file?: string;
  line?: number;
  column?: number;
}
