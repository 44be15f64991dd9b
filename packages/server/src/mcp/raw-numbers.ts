// The SDK rejects a `RawNumber` as a request id or a progress token, so these pass through it as marked strings.
import { randomUUID } from 'node:crypto';
import { isRawNumber, parseExactJson } from '@dev3d/core';
import { mayContainLongNumber } from '@dev3d/core/internal';

/** It starts with a rare character, which makes searching a large response for it ten times faster. */
const MARKER = `~${randomUUID()}:`;
const MARKED_NUMBER = new RegExp(`"${MARKER}([\\d.eE+-]+)"`, 'g');

interface Identifiers {
  id?: unknown;
  params?: { requestId?: unknown; _meta?: { progressToken?: unknown } | null } | null;
}

function markNumber<Holder extends object>(holder: Holder | null | undefined, key: keyof Holder): void {
  const value = holder?.[key];
  const isUnsafe = isRawNumber(value) || (Number.isInteger(value) && !Number.isSafeInteger(value));
  if (holder && isUnsafe) Object.assign(holder, { [key]: MARKER + JSON.stringify(value) });
}

/** Parses a client's message or batch with no loss of digits. */
export function parseClientJson(text: string): unknown {
  if (!mayContainLongNumber(text)) return JSON.parse(text);
  const parsed = parseExactJson(text);
  for (const message of [parsed].flat() as (Identifiers | null)[]) {
    markNumber(message, 'id');
    markNumber(message?.params, 'requestId');
    markNumber(message?.params?._meta, 'progressToken');
  }
  return parsed;
}

/** Turns the marked strings in outgoing JSON back into numbers. */
export function unmarkNumbers(json: string): string {
  return json.includes(MARKER) ? json.replace(MARKED_NUMBER, '$1') : json;
}
