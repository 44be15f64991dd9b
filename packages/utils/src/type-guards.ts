/** `parseExactJson` returns a long number as a `JSON.rawJSON` value, whose `typeof` is `object`. */
const isRawJson = (value: object): boolean =>
  'rawJSON' in value && (JSON as unknown as { isRawJSON: (value: unknown) => boolean }).isRawJSON(value);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isRawJson(value);
}

export function isStringList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function isOneOf<Value>(allowedValues: readonly Value[], value: unknown): value is Value {
  return allowedValues.includes(value as Value);
}

/** A value's kind, for the "received" part of a message. */
export function describeType(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return isRawJson(value) ? 'a number' : 'an object';
}
