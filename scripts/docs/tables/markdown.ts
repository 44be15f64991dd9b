export function formatTable(headings: string[], rows: string[][]): string {
  const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [row(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(row)].join('\n');
}

export const formatCode = (text: string): string => `\`${text}\``;

export const formatCodeList = (texts: readonly string[]): string => texts.map(formatCode).join(', ');

export const formatCount = (number: number): string => number.toLocaleString('en');

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms <= 120_000 ? `${ms / 1000} s` : `${ms / 60_000} min`;
}
