import { cpus, totalmem, type } from 'node:os';

export const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function describeMachine() {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${cpus().length} x ${cpus()[0]?.model}, ${memory} GB, ${type()} ${process.arch}, Node ${process.versions.node}`;
}

function formatVerdict({ target }, { ours, lead, floor }) {
  if (target === undefined) return '';
  const formatOutcome = (description, isMet) => `${description}: ${isMet ? 'met' : 'MISSED'}`;
  if (target.atMost !== undefined) return formatOutcome(`at most ${target.atMost}`, ours <= target.atMost);
  if (target.floorShare !== undefined)
    return formatOutcome(`at least ${target.floorShare * 100}% of the floor`, ours >= target.floorShare * floor);
  if (target.ofFloor !== undefined)
    return formatOutcome(`at most ${target.ofFloor}x the floor`, ours <= target.ofFloor * floor);
  return formatOutcome(`${target.lead}x lead`, lead >= target.lead);
}

function formatCells(row) {
  const { dev3d: ours, floor, ...peers } = row.figures;
  const advantage = (other) => (row.higherIsBetter ? ours / other : other / ours);
  const lead = Math.min(...Object.values(peers).map(advantage));
  return [
    `${row.name}, ${row.unit}`,
    figure(ours),
    Object.entries(peers)
      .map(([name, value]) => `${figure(value)} (${name})`)
      .join(', '),
    Number.isFinite(lead) ? `${lead.toFixed(2)}x` : '',
    floor === undefined ? '' : `${figure(floor)} (${(1 / advantage(floor)).toFixed(2)}x)`,
    formatVerdict(row, { ours, lead, floor }),
  ];
}

/**
 * Prints a Markdown table, with notes on the method below it.
 *
 * A row is `{ name, unit, figures, higherIsBetter?, target? }`. In `figures`, `dev3d` is ours, `floor` is the least
 * that the job can cost, and every other key is a peer; the lead is over the best of them. A target is `{ lead }`,
 * `{ atMost }` in the row's unit, `{ ofFloor }` for a cost, or `{ floorShare }` for a rate.
 */
export function report(title, rows, notes = []) {
  printTable(
    title,
    [['', 'dev3d', 'Peers', 'Lead', 'Floor (our cost over it)', 'Target'], ...rows.map(formatCells)],
    notes,
  );
}

export function printTable(title, lines, notes) {
  const widths = lines[0].map((_, column) => Math.max(3, ...lines.map((line) => line[column].length)));
  const dashes = widths.map((width) => '-'.repeat(width));
  const table = lines
    .toSpliced(1, 0, dashes)
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  console.log([`\n## ${title}\n`, ...table, '', ...notes.map((note) => `- ${note}`)].join('\n'));
}
