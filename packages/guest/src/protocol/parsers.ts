// Parsers for values from a plugin. They also run in each plugin's process, where a schema library would slow the
// start.
import { formatSuggestion } from '@dev3d/core/internal';
import { isOneOf, isRecord, describeType } from '@dev3d/utils/type-guards';

/** Returns a copy of `value` with only the declared fields, or throws an error that names `path`. */
export type Parser<Value> = (value: unknown, path: string) => Value;

type FieldParsers<Value> = { [Key in keyof Required<Value>]: Parser<Value[Key]> };

function throwTypeMismatch(path: string, expected: string, value: unknown): never {
  throw new Error(`${path} must be ${expected}; received ${typeof value === 'number' ? value : describeType(value)}.`);
}

export const parseString: Parser<string> = (value, path) =>
  typeof value === 'string' ? value : throwTypeMismatch(path, 'text', value);

export const parseBoolean: Parser<boolean> = (value, path) =>
  typeof value === 'boolean' ? value : throwTypeMismatch(path, 'true or false', value);

export const parseNumber: Parser<number> = (value, path) =>
  Number.isFinite(value) ? (value as number) : throwTypeMismatch(path, 'a finite number', value);

/** A count, a price or a limit: a negative one would credit a budget. */
export const parseNonNegativeNumber: Parser<number> = (value, path) =>
  parseNumber(value, path) >= 0 ? (value as number) : throwTypeMismatch(path, 'a number >= 0', value);

export const parseUnknown: Parser<unknown> = (value) => value;

export const parseRecord: Parser<Record<string, unknown>> = (value, path) =>
  isRecord(value) ? value : throwTypeMismatch(path, 'an object', value);

export function requireFunction(value: unknown, path: string): void {
  if (typeof value !== 'function') throwTypeMismatch(path, 'a function', value);
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): Parser<Choice> {
  return (value, path) => {
    if (isOneOf(choices, value)) return value;
    const received = parseString(value, path).slice(0, 80);
    throw new Error(
      `${path} must be one of ${choices.join(', ')}; received "${received}".${formatSuggestion(received, choices)}`,
    );
  };
}

export function optional<Value>(parse: Parser<Value>): Parser<Value | undefined> {
  return (value, path) => (value == null ? undefined : parse(value, path));
}

export function list<Item>(parse: Parser<Item>, minLength = 0, maxLength = Infinity): Parser<Item[]> {
  return (value, path) => {
    if (!Array.isArray(value)) return throwTypeMismatch(path, 'a list', value);
    if (value.length < minLength || value.length > maxLength) {
      const range = maxLength === Infinity ? `at least ${minLength}` : `${minLength} to ${maxLength}`;
      throw new Error(`${path} must have ${range} items; received ${value.length}.`);
    }
    return value.map((item, index) => parse(item, `${path}[${index}]`));
  };
}

export function dictionary<Item>(parse: Parser<Item>): Parser<Record<string, Item>> {
  return (value, path) =>
    Object.fromEntries(
      Object.entries(parseRecord(value, path)).map(([key, item]) => [key, parse(item, `${path}.${key}`)]),
    );
}

export function fields<Value>(parsers: FieldParsers<Value>): Parser<Value> {
  return (value, path) => {
    const input = parseRecord(value, path);
    const copy: Record<string, unknown> = {};
    for (const [key, parse] of Object.entries<Parser<unknown>>(parsers)) {
      const field = parse(input[key], `${path}.${key}`);
      if (field !== undefined) copy[key] = field;
    }
    return copy as Value;
  };
}

/** Like `fields`, but rejects unknown keys. For objects in which an ignored typo would remove a restriction. */
export function exactFields<Value>(parsers: FieldParsers<Value>): Parser<Value> {
  return (value, path) => {
    for (const key in parseRecord(value, path)) oneOf(Object.keys(parsers))(key, `each key of ${path}`);
    return fields(parsers)(value, path);
  };
}
