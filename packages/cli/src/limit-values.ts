import { InvalidArgumentError } from '@commander-js/extra-typings';

type Unit = [suffix: string, factor: number];

/** Largest first. */
const DURATION_UNITS: Unit[] = [
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1_000],
  ['ms', 1],
];
const SIZE_UNITS: Unit[] = [
  ['GB', 2 ** 30],
  ['MB', 2 ** 20],
  ['KB', 2 ** 10],
  ['B', 1],
];

function getUnits(limitName: string): Unit[] {
  if (limitName.endsWith('Ms')) return DURATION_UNITS;
  return limitName.endsWith('Bytes') ? SIZE_UNITS : [];
}

/** Parses a value such as `90000`, `1.5min` or `2GB` into the limit's base unit. */
export function parseLimitValue(limitName: string, text: string): number {
  const units = getUnits(limitName);
  const [, amount, suffix] = /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(text.toLowerCase()) ?? [];
  const factor = suffix === '' ? 1 : units.find(([name]) => name.toLowerCase() === suffix)?.[1];
  if (factor !== undefined) return factor === 1 ? Number(amount) : Math.round(Number(amount) * factor);
  const unitHint = units.length > 0 ? ` with an optional unit (${units.map(([name]) => name).join(', ')})` : '';
  throw new InvalidArgumentError(`${limitName} must be a number${unitHint}; received "${text}".`);
}

/** Formats `value` exactly, in the largest unit that divides it. */
export function formatLimitValue(limitName: string, value: number): string {
  const [suffix, factor] = getUnits(limitName).find(([, size]) => value >= size && value % size === 0) ?? ['', 1];
  return `${value / factor}${suffix}`;
}
