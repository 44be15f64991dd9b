const NUMBER_FORMAT = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 3 });
const USD_FORMAT = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 4 });

export const formatDuration = (ms: number): string =>
  ms < 1000 ? `${NUMBER_FORMAT.format(ms)} ms` : `${NUMBER_FORMAT.format(ms / 1000)} s`;
export const formatUsd = (amount: number): string => USD_FORMAT.format(amount);
export const formatTime = (at: number): string => new Date(at).toLocaleTimeString();
export const formatDateTime = (at: number): string => new Date(at).toLocaleString();
/** Keeps every integer digit, and three significant digits of a small fraction. */
export const formatNumber = (value: number): string =>
  value.toLocaleString(undefined, {
    maximumSignificantDigits: 3,
    maximumFractionDigits: 2,
    roundingPriority: 'morePrecision',
  });
export const pluralize = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;

/** Whether every typed word occurs in one of the texts. */
export function matchesFilter(filterText: string, ...texts: string[]): boolean {
  const searchText = texts.join(' ').toLowerCase();
  return filterText
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searchText.includes(word));
}
