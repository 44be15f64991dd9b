import type { ArgumentsOf, JsonSchema, ToolSchema } from './schema-types.js';
import type { CallSecrets, PluginSettings } from './declared-values.js';
import type { LogLevel, ToolEffect } from './vocabulary.js';
import type { PluginState } from './storage.js';

export interface ToolResult {
  ok: boolean;
  /** What the model reads. On a failure, a sentence that it can act on. */
  content: string;
  /** A short form for display. */
  preview?: string;
  /** Files that the call changed, relative to the workspace. */
  affectsPaths?: string[];
  images?: ToolImage[];
  /** JSON for programs and for richer displays. A model reads only `content`. */
  structured?: unknown;
}

export interface ToolImage {
  /** Such as `image/png`. */
  mimeType: string;
  /** Base64. */
  data: string;
}

/** The progress of a running tool. */
export interface ToolProgress {
  message?: string;
  done?: number;
  total?: number;
  /** Any JSON. */
  data?: unknown;
}

/** The caller of a tool, as the application identifies it. */
export interface ToolCaller {
  userId?: string;
  sessionId?: string;
  runId?: string;
  roleId?: string;
}

/** A W3C trace context. Its fields are the HTTP headers that continue the trace. */
export interface TraceContext {
  traceparent: string;
  tracestate?: string;
}

/** What a tool, command, hook or other handler is told about one call. */
export interface CallContext {
  readonly workspaceRoot: string;
  /** `api.settings`, with the caller's own values of the user-scoped ones. */
  readonly settings: PluginSettings;
  /** `api.secrets`, and the caller's user-scoped secrets. */
  readonly secrets: CallSecrets;
  /** The state of `caller.userId`, until the call ends. With no user it is `api.state`. */
  readonly state: PluginState;
  /** Aborts when the caller cancels, the call times out, or the plugin stops. */
  readonly signal: AbortSignal;
  readonly caller: Readonly<ToolCaller> | undefined;
  /** Defined if the call is traced. */
  readonly traceContext: Readonly<TraceContext> | undefined;
  readonly log: (level: LogLevel, message: string) => void;
}

export interface ToolContext extends CallContext {
  /** Reports progress to the caller. */
  readonly progress: (progress: string | ToolProgress) => void;
}

/** What a tool with this `outputSchema` returns. A string is short for `{ ok: true, content }`. */
export type ToolOutput<Output extends ToolSchema | undefined> = undefined extends Output
  ? ToolResult | string
  : (ToolResult & { ok: true; structured: ArgumentsOf<Output> }) | (ToolResult & { ok: false });

export interface PluginTool<Schema extends ToolSchema = JsonSchema, Output extends ToolSchema | undefined = undefined> {
  name: string;
  /** For people. A model reads `name` and `description`. */
  title?: string;
  description: string;
  /** Arguments are checked against this before `run` sees them. */
  parameters: Schema;
  /** What a call may change. Defaults to `external`. */
  effect?: ToolEffect;
  /** The schema of an object. The `structured` of every successful result is checked against it. */
  outputSchema?: Output;
  run(args: ArgumentsOf<Schema>, ctx: ToolContext): NoInfer<ToolOutput<Output> | Promise<ToolOutput<Output>>>;
}

/**
 * Types a tool that is written apart from `api.registerTool`.
 *
 * @example
 * const shout = defineTool({
 *   name: 'shout',
 *   description: 'Returns the text in capitals.',
 *   parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
 *   run: ({ text }) => ({ ok: true, content: text.toUpperCase() }),
 * });
 */
export function defineTool<const Schema extends ToolSchema, const Output extends ToolSchema | undefined = undefined>(
  tool: PluginTool<Schema, Output>,
): PluginTool<Schema, Output> {
  return tool;
}

/** A handler's optional return value, or a promise of it. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- so that a handler needs no `return`
export type Awaitable<Value> = Value | void | Promise<Value | void>;
