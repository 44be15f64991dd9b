import type { Diagnostic } from '@dev3d/core';
import { escapeNonPrintable } from './wording.js';

/**
 * Two lines of plain text: location, severity and code, then cause and fix.
 *
 * @example
 * plugins/notes/plugin.json:14:17  warning  model-tier
 *   contributes.models[2].tier is "smal"; the model was dropped. Did you mean "small"?
 */
export function formatDiagnostic({ file, line, column, severity, code, message }: Diagnostic): string {
  const location = [file, line, column].filter((part) => part !== undefined).join(':');
  const heading = [location, severity, code].filter((part) => part !== '').join('  ');
  return `${escapeNonPrintable(heading)}\n  ${escapeNonPrintable(message)}`;
}
