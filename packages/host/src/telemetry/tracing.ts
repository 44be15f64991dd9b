import type { TraceContext } from '@dev3d/core';
import type * as OpenTelemetry from '@opentelemetry/api';

/** Where every copy of `@opentelemetry/api` 1.x keeps the registered SDK. */
const API_GLOBAL_KEY = Symbol.for('opentelemetry.js.api.1');
/** An id of only zeros is invalid. */
const TRACEPARENT_PATTERN =
  /^00-(?!0{32})(?<traceId>[\da-f]{32})-(?!0{16})(?<spanId>[\da-f]{16})-(?<flags>[\da-f]{2})$/;
const MAX_TRACESTATE_LENGTH = 512;

export interface SpanOptions {
  name: string;
  kind?: 'INTERNAL' | 'CLIENT';
  attributes: OpenTelemetry.Attributes;
  /** Default: the active span. */
  parent?: TraceContext | undefined;
}

export interface TracedOperation {
  readonly traceContext: TraceContext | undefined;
  setAttributes: (attributes: OpenTelemetry.Attributes) => void;
  /** `errorType` is a code. A message is never recorded, because it may contain a user's data. */
  setError: (errorType: string) => void;
}

interface RegisteredSdk {
  trace?: OpenTelemetry.TracerProvider;
  context?: OpenTelemetry.ContextManager;
}

const UNTRACED_OPERATION = { setAttributes: () => undefined, setError: () => undefined };

let api: typeof OpenTelemetry | undefined;

/**
 * The registered SDK is used directly, because the API's own accessors silently ignore one that an older minor version
 * of the API has registered, and each SDK release supports only the API versions that it knows.
 */
function getRegisteredSdk(): RegisteredSdk | undefined {
  return (globalThis as Record<symbol, RegisteredSdk | undefined>)[API_GLOBAL_KEY];
}

/** Whether the application has registered a tracer provider. The API is not even loaded before that. */
export function isTracing(): boolean {
  return getRegisteredSdk()?.trace !== undefined;
}

/** Returns the valid W3C trace context in `carrier`, such as HTTP headers or an MCP request's `_meta`. */
export function parseTraceContext(carrier: unknown): TraceContext | undefined {
  const { traceparent, tracestate } = Object(carrier) as Record<string, unknown>;
  if (typeof traceparent !== 'string' || !TRACEPARENT_PATTERN.test(traceparent)) return undefined;
  const hasState = typeof tracestate === 'string' && tracestate !== '' && tracestate.length <= MAX_TRACESTATE_LENGTH;
  return hasState ? { traceparent, tracestate } : { traceparent };
}

function toTraceContext({ traceId, spanId, traceFlags, traceState }: OpenTelemetry.SpanContext) {
  const traceparent = `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
  return parseTraceContext({ traceparent, tracestate: traceState?.serialize() });
}

function getParentContext(
  { ROOT_CONTEXT, trace, createTraceState }: typeof OpenTelemetry,
  parent: TraceContext | undefined,
): OpenTelemetry.Context {
  const { traceId, spanId, flags } = TRACEPARENT_PATTERN.exec(parent?.traceparent ?? '')?.groups ?? {};
  const active = getRegisteredSdk()?.context?.active() ?? ROOT_CONTEXT;
  if (!traceId || !spanId || !flags || trace.getSpanContext(active)?.spanId === spanId) return active;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- its replacement is in the SDK, which the host does not depend on
  const traceState = parent?.tracestate === undefined ? undefined : createTraceState(parent.tracestate);
  return trace.setSpanContext(active, { traceId, spanId, traceFlags: parseInt(flags, 16), traceState, isRemote: true });
}

function getErrorType(error: unknown): string {
  const { fault, code, name } = Object(error) as Record<string, unknown>;
  return [fault, code, name].find((value) => typeof value === 'string') ?? '_OTHER';
}

/** Runs `work` in a span, which ends when it settles. Without a tracer provider it only runs `work`. */
export async function runInSpan<Result>(
  { name, kind = 'INTERNAL', attributes, parent }: SpanOptions,
  work: (operation: TracedOperation) => Promise<Result>,
): Promise<Result> {
  const provider = getRegisteredSdk()?.trace;
  if (!provider) return work({ ...UNTRACED_OPERATION, traceContext: parent });
  api ??= await import('@opentelemetry/api');
  const { SpanKind, SpanStatusCode } = api;
  const spanOptions = { kind: SpanKind[kind], attributes };
  return provider.getTracer('dev3d').startActiveSpan(name, spanOptions, getParentContext(api, parent), async (span) => {
    const setError = (errorType: string): void =>
      void span.setAttribute('error.type', errorType).setStatus({ code: SpanStatusCode.ERROR });
    const setAttributes = (more: OpenTelemetry.Attributes): void => void span.setAttributes(more);
    try {
      return await work({ traceContext: toTraceContext(span.spanContext()), setAttributes, setError });
    } catch (error) {
      setError(getErrorType(error));
      throw error;
    } finally {
      span.end();
    }
  });
}
