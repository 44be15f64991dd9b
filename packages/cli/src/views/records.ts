import type { PluginRecord, PluginStatus } from '@dev3d/core';
import type { GlobalOptions } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { indentContinuation, toSingleLine, styled, type Line, type Span, type Style } from '../terminal/text.js';

const STATUS_STYLES: Record<PluginStatus, Style> = { loaded: 'green', disabled: 'dim', error: 'red' };

export const formatStatus = ({ status, awaitsApproval }: PluginRecord): Span =>
  awaitsApproval ? styled('yellow', 'awaits approval') : styled(STATUS_STYLES[status], status);

/** Formats a plugin's error and warnings under its id. Returns no lines if it has neither. */
export function formatProblems({ id, error, warnings }: PluginRecord): Line[] {
  const formatProblem = (label: Span, message: string): Line => ['  ', label, indentContinuation(message, '    ')];
  const problems = [
    ...(error === null ? [] : [formatProblem(styled('red', 'error: '), error)]),
    ...warnings.map((warning) => formatProblem(styled('yellow', 'warning: '), warning)),
  ];
  return problems.length > 0 ? ['', styled('bold', toSingleLine(id)), ...problems] : [];
}

/** Prints the outcome of a change to a plugin: its record under `--json`, otherwise the lines and its problems. */
export function printChange(flags: GlobalOptions, record: PluginRecord, lines: Line[]): void {
  printResult(flags, record, () => [...lines, ...formatProblems(record)]);
}
