import * as z from 'zod/mini';
import { withMetadata, withRefinement, type Schema } from './metadata.js';

export const text = withMetadata(z.string().check(z.minLength(1)), { expected: 'text that is not empty' });
export const anyText = withMetadata(z.string(), { expected: 'text in double quotes' });
export const boolean = withMetadata(z.boolean(), { expected: 'true or false' });
export const number = withMetadata(z.number(), { expected: 'a number' });

export function integer(min: number): Schema<number> {
  return withMetadata(z.int().check(z.gte(min)), { expected: `a whole number, ${min} or more` });
}

export function matching(pattern: RegExp, expected: string): Schema<string> {
  return withMetadata(z.string().check(z.regex(pattern)), { expected });
}

export function webUrl(): Schema<string> {
  const expected = 'a full URL that starts with https:// or http://';
  return withRefinement(matching(/^https?:\/\/\S+$/, expected), (url, cursor) =>
    URL.canParse(url) ? url : cursor.reject('is not a valid URL', `Use ${expected}.`),
  );
}

/** A value that is ignored, with a warning, if it is invalid. */
export function ignorable<S extends Schema>(schema: S): S {
  return withMetadata(schema, { code: 'value-ignored', outcome: 'it was ignored' });
}

/** An optional value that is ignored if it is invalid. */
export function lenientOptional<Output>(schema: Schema<Output>) {
  return z.optional(ignorable(schema));
}

/** A value that falls back to a default when it is absent or invalid. */
export function lenientDefault<Output>(schema: Schema<Output>, fallback: z.core.util.NoUndefined<Output>) {
  return z._default(ignorable(schema), fallback);
}

/** A list that keeps only its valid items. */
export function lenientArray<Item>(item: Schema<Item>): Schema<Item[]> {
  return z.array(ignorable(item));
}

/** An object whose keys the author chooses. */
export function record<Value>(key: Schema<string>, value: Schema<Value>): Schema<Record<string, Value>> {
  return withMetadata(z.record(key as z.ZodMiniString, value), { byEntry: true });
}
