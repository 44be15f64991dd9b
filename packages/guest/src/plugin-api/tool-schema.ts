// Converts a tool's `parameters` or `outputSchema` to JSON Schema.
import type { JsonSchema, StandardSchema, ToolSchema } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';

export function isStandardSchema(schema: unknown): schema is StandardSchema {
  return (isRecord(schema) || typeof schema === 'function') && '~standard' in schema;
}

/** False for a JSON Schema with a non-enumerable `~standard`, such as the result of `z.toJSONSchema`. */
function isLibrarySchema(value: unknown): value is StandardSchema {
  if (!isStandardSchema(value)) return false;
  return Object.getPrototypeOf(value) !== Object.prototype || Object.keys(value).includes('~standard');
}

/** A JSON replacer. A library's schema would be serialized as unknown keywords, which accept every value. */
function rejectLibrarySchema(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  if (!isLibrarySchema(original)) return value;
  throw new Error(
    `"${key}" is a ${original['~standard'].vendor} schema inside a plain object. Pass one schema of the whole object, such as z.object({ ... }).`,
  );
}

/** The keywords that constrain or describe an object, other than `properties` and those with a prefix. */
const OBJECT_KEYWORD =
  /^(?:\$|x-)|^(?:type|title|description|default|examples|deprecated|definitions|const|enum|required|dependencies|dependent(?:Required|Schemas)|(?:additional|pattern|unevaluated|min|max)Properties|propertyNames|(?:all|any|one)Of|not|if|then|else)$/;

/** JSON Schema ignores unknown keywords, so a map of properties in the position of a schema would accept every value. */
function rejectPropertyMap(schema: Record<string, unknown>): void {
  if ('properties' in schema) return;
  const isProperty = ([key, value]: [string, unknown]): boolean =>
    !OBJECT_KEYWORD.test(key) && (schema.type === undefined || (isRecord(value) && 'type' in value));
  const [key] = Object.entries(schema).find(isProperty) ?? [];
  if (key === undefined) return;
  throw new Error(
    `"${key}" is not a JSON Schema keyword of an object, so it would not be validated. Write { type: "object", properties: { ${JSON.stringify(key)}: ... } }.`,
  );
}

function convertSchema(schema: unknown, direction: 'input' | 'output'): unknown {
  if (!isStandardSchema(schema)) {
    // A non-object is passed through, so that `validateRegistration` rejects it.
    if (!isRecord(schema)) return schema;
    const copy: unknown = JSON.parse(JSON.stringify(schema, rejectLibrarySchema));
    if (isRecord(copy)) rejectPropertyMap(copy);
    return copy;
  }
  const { jsonSchema, vendor } = schema['~standard'];
  const converted = jsonSchema?.[direction]?.({ target: 'draft-2020-12' });
  if (converted) return converted;
  throw new Error(
    `it is a ${vendor} schema that cannot describe itself as JSON Schema. Use a version that implements Standard JSON Schema, or write the JSON Schema.`,
  );
}

export function toJsonSchema(toolName: string, schema: ToolSchema, direction: 'input' | 'output'): JsonSchema {
  try {
    return convertSchema(schema, direction) as JsonSchema;
  } catch (error) {
    const field = direction === 'input' ? 'parameters' : 'outputSchema';
    throw new Error(`tool "${toolName}" has an invalid "${field}": ${getErrorMessage(error)}`, { cause: error });
  }
}
