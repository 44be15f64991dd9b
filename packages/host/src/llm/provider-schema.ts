import type { JsonSchema, ToolInfo } from '@dev3d/core';
import { renameKeys } from '@dev3d/utils/rename-keys';
import { isRecord } from '@dev3d/utils/type-guards';
import { flattenSchema, type ObjectSchema } from './schemas.js';

/** OpenAI, and several providers that copy its API, reject a request with more tools. */
export const MAX_OFFERED_TOOLS = 128;

/** Anthropic's rule for the top-level properties of a tool. */
const VALID_PROPERTY_NAME = /^[\w.-]{1,64}$/;
/** Leaves room for a numeric suffix. */
const MAX_ALIAS_LENGTH = 58;

const SCHEMA_MAP_KEYWORDS = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);
const SUBSCHEMA_KEYWORDS = new Set([
  ...['items', 'prefixItems', 'contains', 'additionalProperties', 'propertyNames'],
  ...['anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else'],
]);

/** Maps each property name that a provider would reject to a unique valid one. */
function createAliases({ properties }: ObjectSchema): Map<string, string> {
  const usedNames = new Set(Object.keys(properties));
  const aliases = new Map<string, string>();
  for (const name of Object.keys(properties)) {
    if (VALID_PROPERTY_NAME.test(name)) continue;
    const base = name.replace(/[^\w.-]/g, '_').slice(0, MAX_ALIAS_LENGTH) || '_';
    let alias = base;
    for (let suffix = 2; usedNames.has(alias); suffix++) alias = `${base}_${suffix}`;
    usedNames.add(alias);
    aliases.set(name, alias);
  }
  return aliases;
}

/** Rewrites the forms of older drafts and OpenAPI that are invalid in draft 2020-12, which providers validate against. */
function upgradeKeywords({ $schema, ...schema }: Record<string, unknown>): Record<string, unknown> {
  if (!Array.isArray(schema.required)) delete schema.required;
  if (Array.isArray(schema.items)) Object.assign(schema, { prefixItems: schema.items, items: {} });
  if (typeof schema.exclusiveMinimum === 'boolean')
    schema.exclusiveMinimum = schema.exclusiveMinimum ? schema.minimum : undefined;
  if (typeof schema.exclusiveMaximum === 'boolean')
    schema.exclusiveMaximum = schema.exclusiveMaximum ? schema.maximum : undefined;
  // Valid without `items`, but OpenAI rejects that.
  if ([schema.type].flat().includes('array') && !isRecord(schema.items)) schema.items = {};
  return schema;
}

function normalizeKeyword(keyword: string, value: unknown, aliases: Map<string, string>): unknown {
  if (SUBSCHEMA_KEYWORDS.has(keyword)) return normalizeSchema(value, aliases);
  if (SCHEMA_MAP_KEYWORDS.has(keyword) && isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, normalizeSchema(child, aliases)]));
  if (typeof value !== 'string') return value;
  if (keyword !== '$ref') return value.toWellFormed();
  return value.replace(/(?<=^#\/properties\/)[^/]+/, (name) => aliases.get(name) ?? name);
}

function normalizeSchema(schema: unknown, aliases: Map<string, string>): unknown {
  if (Array.isArray(schema)) return schema.map((child) => normalizeSchema(child, aliases));
  if (!isRecord(schema)) return schema;
  const entries = Object.entries(upgradeKeywords(schema))
    .filter(([keyword, value]) => value !== undefined && (value !== null || ['const', 'default'].includes(keyword)))
    .map(([keyword, value]) => [keyword, normalizeKeyword(keyword, value, aliases)]);
  return Object.fromEntries(entries);
}

/**
 * Returns a tool's definition in a form that providers accept, since they reject a whole request for one tool. The
 * schema may be looser than the tool's own, against which the host still validates. Pass the model's arguments through
 * `restoreArgumentNames`.
 */
export function toProviderTool({
  name,
  description,
  parameters,
}: Pick<ToolInfo, 'name' | 'description' | 'parameters'>): {
  name: string;
  description: string;
  parameters: ObjectSchema;
} {
  const flatSchema = flattenSchema(parameters);
  const aliases = createAliases(flatSchema);
  const schema = normalizeSchema(flatSchema, aliases) as ObjectSchema;
  schema.properties = renameKeys(schema.properties, aliases);
  schema.required &&= schema.required.map((property) => aliases.get(property) ?? property);
  return { name, description: description.toWellFormed(), parameters: schema };
}

/** Reverses the renaming of properties by `toProviderTool`. Returns `args` itself if no property has an alias. */
export function restoreArgumentNames(parameters: JsonSchema, args: unknown): unknown {
  const aliases = createAliases(flattenSchema(parameters));
  if (aliases.size === 0 || !isRecord(args)) return args;
  return renameKeys(args, new Map([...aliases].map(([name, alias]) => [alias, name])));
}
