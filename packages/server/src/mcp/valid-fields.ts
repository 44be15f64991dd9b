type Entry = Record<string, unknown>;

/**
 * Returns `required` with each field of `optional` that keeps it valid. A single invalid field, such as a null title,
 * makes a client reject the whole list or result.
 */
export function addValidFields<Value extends Entry>(
  required: Value,
  optional: Entry,
  isValid: (value: unknown) => boolean,
): Value {
  const complete = { ...required, ...optional };
  if (isValid(complete)) return complete;
  const validFields = Object.entries(optional).filter(([key, value]) => isValid({ ...required, [key]: value }));
  return { ...required, ...Object.fromEntries(validFields) };
}
