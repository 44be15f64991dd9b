import type { JsonSchema } from '@dev3d/core';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';

export interface ObjectSchema {
  type: 'object';
  properties: Record<string, object>;
  required?: string[];
  [keyword: string]: unknown;
}

/** Converts the boolean schemas `true` and `false` to their object equivalents. */
function normalizePropertySchema(schema: unknown): object {
  if (isRecord(schema)) return schema;
  return schema ? {} : { not: {} };
}

function listProperties(schema: unknown): [string, object][] {
  if (!isRecord(schema) || !isRecord(schema.properties)) return [];
  return Object.entries(schema.properties).map(([name, property]) => [name, normalizePropertySchema(property)]);
}

/**
 * Returns an equivalent schema that every client accepts: it has `type` and `properties`, and no property schema
 * is `true` or `false`. A single tool in another form makes some clients reject the whole tool list.
 */
export function objectSchema({ required, ...schema }: JsonSchema): ObjectSchema {
  const properties = Object.fromEntries(listProperties(schema));
  return { ...schema, type: 'object', properties, ...(isStringList(required) && { required }) };
}

/** Merges the properties of top-level branches, since providers reject `anyOf`, `oneOf`, `allOf`, `not` and `enum` there. */
export function flattenSchema(parameters: JsonSchema): ObjectSchema {
  const { anyOf, oneOf, allOf, not, enum: values, ...schema } = objectSchema(parameters);
  const variantsByName = new Map<string, object[]>();
  for (const [name, property] of [anyOf, oneOf, allOf].flat().flatMap(listProperties)) {
    variantsByName.getOrInsert(name, []).push(property);
  }
  const branchProperties = [...variantsByName].map(
    ([name, variants]) => [name, variants.length > 1 ? { anyOf: variants } : (variants[0] ?? {})] as const,
  );
  return { ...schema, properties: { ...Object.fromEntries(branchProperties), ...schema.properties } };
}
