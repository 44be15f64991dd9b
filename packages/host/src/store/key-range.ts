import type { KeyRange } from '../api/store.js';
import type { DriverQuery, KeyBounds } from './driver.js';

const MAX_CODE_POINT = 0x10ffff;
const LAST_CODE_POINT_BEFORE_SURROGATES = 0xd7ff;
const FIRST_CODE_POINT_AFTER_SURROGATES = 0xe000;

/** Returns the least string that is greater than every string with this prefix, if there is one. */
function getPrefixEnd(prefix: string): string | undefined {
  const codePoints = Array.from(prefix, (character) => character.codePointAt(0) ?? 0);
  const index = codePoints.findLastIndex((codePoint) => codePoint < MAX_CODE_POINT);
  const last = codePoints[index];
  if (last === undefined) return undefined;
  const next = last === LAST_CODE_POINT_BEFORE_SURROGATES ? FIRST_CODE_POINT_AFTER_SURROGATES : last + 1;
  return String.fromCodePoint(...codePoints.slice(0, index), next);
}

export const compareKeys = (left: string, right: string): number =>
  Buffer.compare(Buffer.from(left), Buffer.from(right));

const isLess = (left: string, right: string): boolean => compareKeys(left, right) < 0;

export const getPrefixBounds = (prefix: string): KeyBounds => ({ from: prefix, to: getPrefixEnd(prefix) });

export function toDriverQuery({ prefix = '', after, before, reverse = false, limit }: KeyRange): DriverQuery {
  let { from, to } = getPrefixBounds(prefix);
  // No key contains U+0000, so this is the least key after `after`.
  if (after !== undefined && !isLess(after, from)) from = `${after}\u0001`;
  if (before !== undefined && (to === undefined || isLess(before, to))) to = before;
  return { from, to, reverse, limit };
}

/** Returns the result that a store with these keys gives for `range`. */
export function selectKeys(keys: Iterable<string>, range: KeyRange): string[] {
  const { from, to, reverse, limit } = toDriverQuery(range);
  const selected = [...keys]
    .filter((key) => !isLess(key, from) && (to === undefined || isLess(key, to)))
    .sort(compareKeys);
  return (reverse ? selected.reverse() : selected).slice(0, limit);
}
