import type { JsonSchema } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';

/** Repairs the ways in which serializers write an absent or empty value. A valid schema is returned unchanged. */
export function normalizeInputSchema(inputSchema: unknown): JsonSchema {
  if (!isRecord(inputSchema)) return { type: 'object' };
  const schema = { ...inputSchema };
  if ('type' in schema) schema.type = 'object';
  if ('properties' in schema && !isRecord(schema.properties)) schema.properties = {};
  if (!Array.isArray(schema.required)) delete schema.required;
  return schema;
}

function decodeStringifiedValue(value: unknown, schema: unknown): unknown {
  if (!isRecord(schema)) return value;
  const { type, properties, items } = schema;
  if (Array.isArray(value)) return value.map((item) => decodeStringifiedValue(item, items));
  if (isRecord(value) && isRecord(properties))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, decodeStringifiedValue(item, properties[key])]),
    );
  if (typeof value !== 'string' || [type].flat().includes('string')) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/**
 * Some clients send numbers and objects as JSON text, and many servers accept that. So arguments that would be valid
 * once decoded pass, and reach the server unchanged.
 */
export function acceptStringifiedValues(
  schema: JsonSchema,
  assertValid: (input: unknown) => void,
): (input: unknown) => void {
  return (input) => {
    try {
      assertValid(input);
    } catch {
      assertValid(decodeStringifiedValue(input, schema));
    }
  };
}
