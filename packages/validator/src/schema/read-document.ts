import type * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import type { FieldCursor } from './field-cursor.js';
import { reportInvalidValue, readFields } from './read-value.js';

/** Returns the valid top-level fields of the cursor's document. */
export function readDocument<S extends z.ZodMiniObject>(schema: S, cursor: FieldCursor): Partial<z.output<S>> {
  if (isRecord(cursor.document)) return readFields(schema, cursor.document, cursor).fields;
  reportInvalidValue(schema, cursor.document, cursor.withCode('manifest-shape'));
  return {};
}
