import type { TraceContext } from '@dev3d/core';
import { parseTraceContext } from '@dev3d/host/internal';

/** Returns the W3C trace context in `headers`, or undefined if it is missing or invalid. */
export function parseTraceHeaders(headers: Headers): TraceContext | undefined {
  const traceparent = headers.get('traceparent');
  return traceparent === null ? undefined : parseTraceContext({ traceparent, tracestate: headers.get('tracestate') });
}
