import { performance } from 'node:perf_hooks';
import type { CallOptions, CallResult, FinishedCall } from '../api/dispatcher.js';
import type { Observers } from '../services/observers.js';
import { createCallId, getCallerAttributes } from '../telemetry/call-identity.js';
import { isTracing, runInSpan, type SpanOptions } from '../telemetry/tracing.js';

export interface ObservedCall extends Pick<FinishedCall, 'kind' | 'name'> {
  /** Called after the call, because a lazy host finds a tool's plugin only during it. */
  findOwner?: () => { pluginId: string; isMcpServer?: boolean } | undefined;
}

export const isObserved = (observers: Observers): boolean => observers.listeners.call.size > 0 || isTracing();

/** Follows the GenAI conventions for a tool. An MCP server's tool has the MCP attributes on the same span. */
function describeSpan({ kind, name }: ObservedCall, callId: string, options: CallOptions): SpanOptions {
  const isTool = kind === 'tool';
  const attributes = isTool
    ? { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name, 'gen_ai.tool.call.id': callId }
    : { 'dev3d.command.name': name, 'dev3d.call.id': callId };
  return {
    name: `${isTool ? 'execute_tool' : 'run_command'} ${name}`,
    attributes: { ...attributes, ...getCallerAttributes(options.caller) },
    parent: options.traceContext,
  };
}

/** Runs a call in a span, and reports its outcome and duration to the application's observers. */
export async function observeCall<Options extends CallOptions>(
  observers: Observers,
  call: ObservedCall,
  options: Options,
  run: (options: Options) => Promise<CallResult>,
): Promise<CallResult> {
  const startedAt = performance.now();
  const { caller, callId = createCallId() } = options;
  const runTraced = (): Promise<CallResult> =>
    runInSpan(describeSpan(call, callId, options), async ({ traceContext, setAttributes, setError }) => {
      const result = await run({ ...options, callId, traceContext });
      const { pluginId, isMcpServer } = call.findOwner?.() ?? {};
      setAttributes({ 'dev3d.plugin.id': pluginId, 'mcp.method.name': isMcpServer ? 'tools/call' : undefined });
      if (!result.ok) setError(result.fault ?? 'tool_error');
      return result;
    });
  const result = await (isTracing() ? runTraced() : run({ ...options, callId }));
  const { kind, name } = call;
  const { ok, fault } = result;
  const pluginId = call.findOwner?.()?.pluginId;
  const finished = { kind, name, callId, pluginId, caller, ok, fault, durationMs: performance.now() - startedAt };
  for (const listener of observers.listeners.call) listener(finished);
  return result;
}
