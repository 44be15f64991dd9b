import { toSingleLine, styled, getDisplayWidth, type Line } from './text.js';

/** Long lines are truncated to a window around the caret. */
const MAX_VISIBLE_COLUMNS = 100;
const COLUMNS_BEFORE_CARET = 60;

const escapeSourceText = (text: string) => toSingleLine(text.replaceAll('\t', '  '));

/** Formats `line` (1-based) with its adjacent lines, and a caret under `column`. */
export function formatCodeFrame(lines: string[], line: number, column: number): Line[] {
  const text = lines[line - 1];
  if (text === undefined) return [];
  const start = column > MAX_VISIBLE_COLUMNS ? column - 1 - COLUMNS_BEFORE_CARET : 0;
  const sliceVisibleText = (sourceLine: string, end: number) =>
    (start > 0 && sourceLine.length > 0 ? '…' : '') + escapeSourceText(sourceLine.slice(start, end));
  const formatGutter = (label: string) => styled('dim', `    ${label.padStart(String(line + 1).length)} | `);
  const formatNumberedLine = (lineNumber: number): Line[] => {
    const sourceLine = lines[lineNumber - 1];
    if (!sourceLine && lineNumber !== line) return [];
    const ellipsis = (sourceLine ?? '').length > start + MAX_VISIBLE_COLUMNS ? '…' : '';
    return [
      [formatGutter(String(lineNumber)), sliceVisibleText(sourceLine ?? '', start + MAX_VISIBLE_COLUMNS) + ellipsis],
    ];
  };
  const caret = [formatGutter(''), ' '.repeat(getDisplayWidth(sliceVisibleText(text, column - 1))), styled('red', '^')];
  return [...formatNumberedLine(line - 1), ...formatNumberedLine(line), caret, ...formatNumberedLine(line + 1)];
}
