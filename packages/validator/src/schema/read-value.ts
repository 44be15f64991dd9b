import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { formatChoices, quote, suggestValue } from '../diagnostics/wording.js';
import { getSchemaMetadata, type SchemaMetadata, type Schema } from './metadata.js';
import { INVALID, type Invalid, type FieldCursor } from './field-cursor.js';

type Fields = Record<string, unknown>;
type Shape = Record<string, Schema>;

/**
 * Reads a value by a zod schema and its metadata. zod checks the leaves. Objects and lists are walked here, because a
 * parse is all or nothing, while a manifest keeps every valid entry. `null` counts as absent.
 */
export function readValue<Output>(
  schema: Schema<Output>,
  value: unknown,
  parent: FieldCursor,
): Output | Invalid | undefined {
  const metadata = getSchemaMetadata(schema);
  const cursor = metadata.code || metadata.outcome ? parent.withCode(metadata.code, metadata.outcome) : parent;
  let result = readByType(schema, value, cursor, metadata);
  if (result !== INVALID && metadata.refine) result = metadata.refine(result as never, cursor, value);
  return (result === INVALID && metadata.outcome ? undefined : result) as Output | Invalid | undefined;
}

function readByType(schema: Schema, value: unknown, cursor: FieldCursor, metadata: SchemaMetadata): unknown {
  const { def } = schema._zod as z.core.$ZodTypes['_zod'];
  const isAbsent = value === undefined || value === null;
  switch (def.type) {
    case 'optional':
      return isAbsent ? undefined : readValue(def.innerType as Schema, value, cursor);
    case 'default':
      return (isAbsent ? undefined : readValue(def.innerType as Schema, value, cursor)) ?? def.defaultValue;
    case 'prefault': {
      const inner = def.innerType as Schema;
      return (isAbsent ? undefined : readValue(inner, value, cursor)) ?? readValue(inner, def.defaultValue, cursor);
    }
    case 'lazy':
      return readValue((schema as z.ZodMiniLazy<Schema>)._zod.innerType, value, cursor);
    case 'array':
      return Array.isArray(value)
        ? readItems(def.element as Schema, value, cursor, metadata)
        : reportInvalidValue(schema, value, cursor);
    case 'record':
      if (!metadata.byEntry) return readLeaf(schema, value, cursor, metadata);
      return isRecord(value) ? readEntries(def, value, cursor) : reportInvalidValue(schema, value, cursor);
    case 'object': {
      if (!isRecord(value)) return reportInvalidValue(schema, value, cursor);
      const { fields, isValid } = readFields(schema as z.ZodMiniObject, value, cursor);
      return isValid ? fields : INVALID;
    }
    default: {
      if (!metadata.choose) return readLeaf(schema, value, cursor, metadata);
      const option = metadata.choose(value, cursor);
      return option === INVALID ? INVALID : readValue(option, value, cursor);
    }
  }
}

function readLeaf(schema: Schema, value: unknown, cursor: FieldCursor, metadata: SchemaMetadata): unknown {
  const result = z.safeParse(schema, typeof value === 'string' && !metadata.verbatim ? value.trim() : value);
  return result.success ? result.data : reportInvalidValue(schema, value, cursor);
}

/** Reports a value that does not match `schema`. */
export function reportInvalidValue(schema: Schema, value: unknown, cursor: FieldCursor): Invalid {
  const { type } = schema.def;
  const choices = type === 'enum' ? (Object.values((schema as z.ZodMiniEnum).def.entries) as string[]) : [];
  const containerName = type === 'array' ? 'a list' : 'an object';
  const { confidential, expected = type === 'enum' ? formatChoices(choices) : containerName } =
    getSchemaMetadata(schema);
  if (value === undefined) return cursor.reject('is missing', `Add it: ${expected}.`);
  return cursor.reject(
    confidential ? 'is malformed' : `is ${quote(value)}`,
    suggestValue(value, choices) ?? `Use ${expected}.`,
  );
}

/** Returns the valid fields of `value`, and whether all of its fields are valid. */
export function readFields<S extends z.ZodMiniObject>(
  schema: S,
  value: Fields,
  cursor: FieldCursor,
): { fields: Partial<z.output<S>>; isValid: boolean } {
  const shape = schema.def.shape as Shape;
  const metadata = getSchemaMetadata(schema);
  const fields: Fields = {};
  let isValid = true;
  for (const key in shape) {
    const fieldSchema = shape[key] as Schema;
    // Without its wrapper, an optional field rejects null like any other invalid value.
    const rejectsNull = metadata.noNulls && value[key] === null;
    const innerSchema = rejectsNull ? (fieldSchema.def as { innerType?: Schema }).innerType : undefined;
    const field = readValue(innerSchema ?? fieldSchema, value[key], cursor.child(key));
    if (field === INVALID) isValid = false;
    else if (field !== undefined) fields[key] = field;
  }
  for (const key of Object.keys(value)) {
    if (metadata.open || Object.hasOwn(shape, key)) continue;
    if (metadata.closed) isValid = false;
    if (!cursor.findings.isFull) reportUnknownKey(key, Object.keys(shape), cursor.child(key), metadata);
  }
  return { fields: fields as Partial<z.output<S>>, isValid };
}

function reportUnknownKey(
  key: string,
  knownKeys: string[],
  cursor: FieldCursor,
  { closed, misplaced }: SchemaMetadata,
): void {
  const correctLocation = misplaced?.get(key);
  const fix = correctLocation ? `Did you mean ${correctLocation}?` : (suggestValue(key, knownKeys) ?? 'Remove it.');
  if (closed) cursor.reject('is not a known field', fix, { onKey: true });
  else cursor.withCode('unknown-field', 'it was ignored').reject('is not a known field', fix, { onKey: true });
}

function readEntries(
  { keyType, valueType }: z.core.$ZodRecordDef,
  value: Fields,
  cursor: FieldCursor,
): Fields | Invalid {
  const entries: [string, unknown][] = [];
  let isValid = true;
  for (const [key, input] of Object.entries(value)) {
    if (cursor.findings.isFull) break;
    const { expected = 'another name', code, outcome } = getSchemaMetadata(keyType);
    const item = z.safeParse(keyType, key).success
      ? readValue(valueType as Schema, input, cursor.child(key))
      : cursor.child(key).withCode(code, outcome).reject('is not an allowed name', `Use ${expected}.`, { onKey: true });
    if (item === INVALID) isValid &&= outcome !== undefined;
    else if (item !== undefined) entries.push([key, item]);
  }
  return isValid ? Object.fromEntries(entries) : INVALID;
}

function readItems(
  element: Schema,
  values: unknown[],
  cursor: FieldCursor,
  { cap, unique }: SchemaMetadata,
): unknown[] | Invalid {
  const { outcome } = getSchemaMetadata(element);
  const items: unknown[] = [];
  const firstOccurrences = unique && new Map<unknown, FieldCursor>();
  let isValid = true;
  for (let index = 0; index < values.length && !cursor.findings.isFull; index++) {
    const itemCursor = cursor.child(index);
    if (items.length === cap?.items) {
      const predicate = `exceeds the limit of ${cap.items} items; ${values.length - index} were dropped`;
      itemCursor.report(cap.code, predicate, 'Shorten the list.');
      break;
    }
    const item = readValue(element, values[index], itemCursor);
    if (item === INVALID) isValid = false;
    if (item === INVALID || item === undefined) continue;
    if (unique && firstOccurrences) {
      const name = (item as Fields)[unique.key];
      const first = firstOccurrences.get(name);
      if (first) {
        const duplicateCursor = itemCursor.child(unique.key).withCode(unique.code, outcome);
        duplicateCursor.reject(`is ${quote(name)}, as in ${first.field}`, `Give each its own ${unique.key}.`);
        isValid &&= outcome !== undefined;
        continue;
      }
      firstOccurrences.set(name, itemCursor);
    }
    items.push(item);
  }
  return isValid ? items : INVALID;
}
