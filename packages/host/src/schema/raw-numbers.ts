// JavaScript code cannot receive a `RawNumber`, so these functions convert at the boundary to tools and guards.
import { isRawNumber, type RawNumber } from '@dev3d/core';
import { formatArgumentPath } from '@dev3d/guest/plugin-api/argument-validator';
import { CallError } from '@dev3d/guest/protocol/messages';

type NumberConverter = (value: number | RawNumber, path: string[]) => unknown;

/** An unsafe integer with fewer significant digits, such as 1e18, is taken to be what the model wrote. */
const ROUNDED_INTEGER = /^-?\d{10,}[1-9]0*$/;

/** Well below the depth at which the stack overflows, where V8 does not always throw a `RangeError`. */
const MAX_DEPTH = 1_000;

function isContainer(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === Array.prototype || prototype === null;
}

function searchRawNumber(value: unknown): boolean {
  if (!isContainer(value)) return false;
  if (Array.isArray(value)) return value.some(searchRawNumber);
  for (const key in value) if ((key === 'rawJSON' && isRawNumber(value)) || searchRawNumber(value[key])) return true;
  return false;
}

/** Allocates nothing, since it runs for every call. */
export function hasRawNumber(value: unknown): boolean {
  try {
    return searchRawNumber(value);
  } catch {
    // A circular value or a throwing getter is reported where the value is serialized.
    return false;
  }
}

function mapNumbers(value: unknown, convert: NumberConverter, path: string[] = []): unknown {
  if (typeof value === 'number' || isRawNumber(value)) return convert(value, path);
  if (!isContainer(value)) return value;
  if (path.length >= MAX_DEPTH) throw new RangeError(`the value is nested more than ${MAX_DEPTH} levels deep.`);
  if (Array.isArray(value)) return value.map((item, index) => mapNumbers(item, convert, [...path, String(index)]));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapNumbers(item, convert, [...path, key])]),
  );
}

const toNumber = (value: number | RawNumber): number => (typeof value === 'number' ? value : Number(value.rawJSON));

/** Returns `value` with the nearest double in place of each `RawNumber`. */
export function roundRawNumbers<Value>(value: Value): Value {
  return hasRawNumber(value) ? (mapNumbers(value, toNumber) as Value) : value;
}

/** Returns the arguments for a JavaScript tool: a long fraction is rounded, and an integer that would change throws. */
export function toJavaScriptArguments(args: unknown): unknown {
  if (!hasRawNumber(args)) return args;
  return mapNumbers(args, (value, path) => {
    const rounded = toNumber(value);
    if (typeof value === 'number' || (Number.isFinite(rounded) && /[.eE]/.test(value.rawJSON))) return rounded;
    throw new CallError(
      'invalid-arguments',
      `was not run: ${formatArgumentPath(path)} is ${value.rawJSON.slice(0, 100)}, which a JavaScript tool would read as ${rounded}. Pass it as a string, if the tool accepts one.`,
    );
  });
}

/**
 * Restores the digits of `original` in `edited`, which a guard derived from its rounded copy. Throws where a number
 * has moved and is the rounding of several different originals.
 */
export function restoreRawNumbers<Value>(edited: Value, original: unknown): Value {
  if (!hasRawNumber(original)) return edited;
  const byPath = new Map<string, number | RawNumber>();
  mapNumbers(original, (value, path) => byPath.set(JSON.stringify(path), value));
  const byRounded = Map.groupBy(byPath.values(), toNumber);
  const toJson = (value: unknown): string => JSON.stringify(value);
  if (toJson(edited) === toJson(roundRawNumbers(original))) return original as Value;
  return mapNumbers(edited, (value, path) => {
    const candidates = byRounded.get(toNumber(value)) ?? [value];
    if (new Set(candidates.map(toJson)).size === 1) return candidates[0];
    // An array index identifies nothing once a guard may have removed or sorted items.
    const previous = path.some((step) => /^\d+$/.test(step)) ? undefined : byPath.get(toJson(path));
    if (previous !== undefined && candidates.includes(previous)) return previous;
    throw new Error(
      `${formatArgumentPath(path)} is ${toNumber(value)}, which is the rounding of several different numbers in the hook's input.`,
    );
  }) as Value;
}

/** For arguments that a provider's SDK has parsed: describes an integer that has probably lost digits there. */
export function describeRoundedInteger(args: unknown): string | undefined {
  let problem: string | undefined;
  const checkNumber: NumberConverter = (value, path) => {
    if (typeof value !== 'number' || Number.isSafeInteger(value) || !ROUNDED_INTEGER.test(String(value))) return;
    problem ??= `The tool was not run: ${formatArgumentPath(path)} exceeds 2^53 and was rounded to ${value} when the response was parsed. Pass it as a string, if the tool accepts one.`;
  };
  try {
    mapNumbers(args, checkNumber);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return 'The tool was not run: its arguments are nested too deeply.';
  }
  return problem;
}
