import { toSingleLine, styled, toPlainText, getDisplayWidth, type Line, type Span } from './text.js';

/** A wider cell shifts only its own row, instead of widening the column. */
const MAX_COLUMN_WIDTH = 48;

/** Formats `rows` as aligned columns, under optional `headings`. */
export function formatTable(rows: Span[][], headings?: string[]): Line[] {
  const allRows = headings ? [headings.map((heading) => styled('dim', heading.toUpperCase())), ...rows] : rows;
  const cells = allRows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? toSingleLine(cell) : styled(cell.style, toSingleLine(cell.text)))),
  );
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(getDisplayWidth(toPlainText(cell)), MAX_COLUMN_WIDTH));
    }
  }
  return cells.map((row) => {
    const lastColumn = row.findLastIndex((cell) => toPlainText(cell) !== '');
    return row.flatMap((cell, column) =>
      column < lastColumn
        ? [cell, ' '.repeat(Math.max(0, (widths[column] ?? 0) - getDisplayWidth(toPlainText(cell))) + 2)]
        : [cell],
    );
  });
}
