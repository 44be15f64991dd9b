import type { ToolInfo } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import type { WeightedText } from './keyword-index.js';

const NAME_WEIGHT = 2;
const PARAMETER_WEIGHT = 0.4;
const MAX_SCHEMA_DEPTH = 4;

/** Returns the names, descriptions and allowed values of a schema's properties. */
function listSchemaTexts(schema: unknown, depth: number): string[] {
  if (!isRecord(schema) || depth > MAX_SCHEMA_DEPTH) return [];
  const properties = isRecord(schema.properties) ? schema.properties : {};
  const children = [Object.values(properties), schema.items, schema.anyOf, schema.oneOf, schema.allOf].flat();
  return [
    ...[Object.keys(properties), schema.description, schema.enum].flat().filter((text) => typeof text === 'string'),
    ...children.flatMap((child) => listSchemaTexts(child, depth + 1)),
  ];
}

export function listToolFields(tool: ToolInfo): WeightedText[] {
  const { name, title = '', description, parameters } = tool as ToolInfo & { title?: string };
  return [
    { text: `${name} ${title}`, weight: NAME_WEIGHT },
    { text: description, weight: 1 },
    { text: listSchemaTexts(parameters, 0).join(' '), weight: PARAMETER_WEIGHT },
  ];
}
