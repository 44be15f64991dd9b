import type { ToolResult } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';

/** A handler may return anything, and fails by returning `{ error }`. */
export function toToolResult(value: unknown): ToolResult {
  if (typeof value === 'string') return { ok: true, content: value };
  if (Error.isError(value)) return { ok: false, content: value.message };
  const error = isRecord(value) ? value.error : undefined;
  const message = Error.isError(error) ? error.message : error;
  // A number, as in `{ mean, error }`, is a measurement.
  const failed = Boolean(message) && typeof message !== 'number';
  if (failed && typeof message === 'string' && Object.keys(value as object).length === 1) {
    return { ok: false, content: message };
  }
  const json = JSON.stringify(failed ? { ...(value as object), error: message } : value) as string | undefined;
  return { ok: !failed, content: json ?? '' };
}

/** A result as an Octipus hook expects it: the value, where the content is JSON. */
export function toOctipusValue({ content }: ToolResult): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return content;
  }
}
