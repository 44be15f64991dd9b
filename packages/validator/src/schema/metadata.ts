import * as z from 'zod/mini';
import type { DiagnosticCode } from '../diagnostics/codes.js';
import type { Invalid, FieldCursor } from './field-cursor.js';

export type Schema<Output = unknown> = z.ZodMiniType<Output>;

/** What zod cannot express: how an invalid value is reported, and how much of the document it invalidates. */
export interface SchemaMetadata {
  /** The diagnostic code for this value and its descendants, unless a nested schema overrides it. */
  code?: DiagnosticCode;
  /** Stops an error from propagating: only this value is dropped, and the message ends with this text. */
  outcome?: string;
  /** A description of a valid value, which follows "Use" in the fix. */
  expected?: string;
  /** Shown by editors. */
  description?: string;
  /** Text is not trimmed. */
  verbatim?: boolean;
  /** An invalid value may be a credential, and is not quoted. */
  confidential?: boolean;
  /** Objects: an unknown key invalidates the object instead of causing a warning. */
  closed?: boolean;
  /** Objects: a field that is `null` is invalid instead of absent. */
  noNulls?: boolean;
  /** Objects: an unknown key is accepted without a warning. */
  open?: boolean;
  /** Objects: the correct location of each commonly misplaced key. */
  misplaced?: ReadonlyMap<string, string>;
  /** Records: each entry is validated separately, so that a finding names its key. */
  byEntry?: boolean;
  /** Lists: items beyond this count are dropped, with a warning that has this code. */
  cap?: { items: number; code: DiagnosticCode };
  /** Lists: no two items may share this key's value. A duplicate is reported with this code. */
  unique?: { key: string; code: DiagnosticCode };
  /** Unions: selects the option to validate against, so that findings refer to that option. */
  choose?: (value: unknown, cursor: FieldCursor) => Schema | Invalid;
  refine?: (value: never, cursor: FieldCursor, input: unknown) => unknown;
}

const EMPTY_METADATA: SchemaMetadata = {};
const metadataBySchema = new WeakMap<object, SchemaMetadata>();

export function getSchemaMetadata(schema: object): SchemaMetadata {
  return metadataBySchema.get(schema) ?? EMPTY_METADATA;
}

/** Returns a copy of `schema` with `metadata` merged in. */
export function withMetadata<S extends Schema>(schema: S, metadata: Omit<SchemaMetadata, 'refine'>): S {
  const copy = z.clone(schema, schema.def);
  metadataBySchema.set(copy, { ...getSchemaMetadata(schema), ...metadata });
  return copy;
}

/** Returns a copy of `schema` that passes valid values to `refine`, which may transform or reject them. */
export function withRefinement<Value, Output>(
  schema: Schema<Value>,
  refine: (value: Value, cursor: FieldCursor, input: unknown) => Output | Invalid,
): Schema<Output> {
  return withMetadata(schema as Schema, { refine } as SchemaMetadata) as Schema<Output>;
}
