import { parseExactJson } from '@dev3d/core';

/** Returns `value` as JSON would carry it, so that an inline plugin shares no object with the application. */
export function copyJson<Value>(value: Value): Value {
  return (parseExactJson(JSON.stringify([value])) as [Value])[0];
}
