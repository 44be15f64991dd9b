import type { JsonSchema } from '@dev3d/core';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { formatChoices, quote, suggestValue } from '../../diagnostics/wording.js';
import { anyText, text } from '../../schema/fields.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { INVALID, type FieldCursor } from '../../schema/field-cursor.js';
import { readValue } from '../../schema/read-value.js';

const JSON_TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** A declared tool, with its flat map of parameters as a JSON Schema. */
export interface OctipusTool {
  name: string;
  description: string;
  parameters: JsonSchema;
}

/** Octipus does not check a parameter, so nothing here rejects one. */
function toPropertySchema(parameter: Record<string, unknown>, cursor: FieldCursor): JsonSchema {
  const { type, description, default: fallback, enum: choices } = parameter;
  const isKnownType = [type].flat().every((typeName) => JSON_TYPES.includes(typeName as string));
  if (!isKnownType && type !== undefined) {
    const fix = suggestValue(type, JSON_TYPES) ?? `Use ${formatChoices(JSON_TYPES)}.`;
    cursor.child('type').report('value-ignored', `is ${quote(type)}; the parameter takes any value`, fix);
  }
  // A model that is shown the default may send it.
  const allowNullDefault = (items: unknown, item: 'null' | null) =>
    fallback === null ? [...new Set([items, item].flat())] : items;
  return {
    ...(isKnownType && { type: allowNullDefault(type, 'null') }),
    ...(typeof description === 'string' && { description }),
    ...(fallback !== undefined && { default: fallback }),
    ...(Array.isArray(choices) && choices.length > 0 && { enum: allowNullDefault(choices, null) }),
  };
}

function toParametersSchema(parameters: Record<string, unknown>, cursor: FieldCursor): JsonSchema {
  const required: string[] = [];
  const properties = Object.entries(parameters).flatMap(([name, parameter]) => {
    if (!isRecord(parameter)) {
      const fix = 'Write parameters as a flat map of names to {type, description}, not as a JSON Schema.';
      cursor.child(name).report('value-ignored', `is ${quote(parameter)}; it was ignored`, fix);
      return [];
    }
    if (parameter.required && parameter.default === undefined) required.push(name);
    return [[name, toPropertySchema(parameter, cursor.child(name))] as const];
  });
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

function createSchema() {
  const map = withMetadata(z.record(z.string(), z.unknown()), { expected: 'an object of parameters by name, or {}' });
  const tool = z.object({
    name: withMetadata(text, { verbatim: true }),
    description: anyText,
    parameters: withRefinement(map, toParametersSchema),
  });
  return withMetadata(z.array(withMetadata(tool, { open: true })), {
    code: 'octipus-tool',
    expected: 'a list of tools, or []',
  });
}

let cachedSchema: ReturnType<typeof createSchema> | undefined;

export function readTools(input: unknown, cursor: FieldCursor): OctipusTool[] {
  const tools = readValue((cachedSchema ??= createSchema()), input, cursor);
  if (tools === INVALID || tools === undefined) return [];
  const names = new Set<string>();
  return tools.filter(({ name }, index) => {
    if (!names.has(name)) return names.add(name);
    cursor
      .child(index)
      .child('name')
      .report('duplicate-entry', `repeats ${quote(name)}; the tool was dropped`, 'Give each its own name.');
    return false;
  });
}
