import type { HookPoint } from '@dev3d/core';
import { HOOK_POINTS } from '@dev3d/core/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { PluginInstance } from '../registry/plugin-instance.js';
import { optional, type Parser } from '@dev3d/guest/protocol/parsers';
import { CallError } from '@dev3d/guest/protocol/messages';
import { getRegistrationKey } from '@dev3d/guest/protocol/registrations';
import { prepareHookInput } from '../services/redaction/hook-redaction.js';
import type { CallOptions, HandlerFailure } from '../api/dispatcher.js';
import { hasPermission, type PluginCalls } from './plugin-calls.js';
import type { CreateLog } from '../api/log.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { HookRecursionTracker } from '../services/hook-recursion-tracker.js';
import { getCallerAttributes } from '../telemetry/call-identity.js';
import { runInSpan } from '../telemetry/tracing.js';
import type { PluginSet } from '../registry/plugin-set.js';

/** A guard also checks the tool calls of a session that it started, and may start one more session for those. */
const MAX_GUARD_DEPTH = 2;

export interface HookRun<Output> {
  point: HookPoint;
  /** Called before each handler, so that the input can include earlier handlers' changes. */
  input: (pluginId: string) => object;
  parser: Parser<Output>;
  /** Receives each handler's output, in plugin order. Returning `STOP` skips the remaining handlers. */
  onOutput?: (output: Output, pluginId: string) => unknown;
  /** Selects the plugins whose handlers run. Default: all. */
  includesPlugin?: (pluginId: string) => boolean;
}

export const STOP = Symbol('stop');

type HandlerResult<Output> = { pluginId: string; output: Output | undefined } | HandlerFailure;

function listHookKeys({ code, manifest }: PluginInstance, point: HookPoint): string[] {
  return (code?.registrations ?? [])
    .filter((registration) => registration.kind === 'hook' && registration.point === point)
    .map((hook) => getRegistrationKey(manifest, hook));
}

interface Dependencies {
  calls: PluginCalls;
  plugins: PluginSet;
  hookRecursionTracker: HookRecursionTracker;
  redactor: Redactor;
  createLog: CreateLog;
}

/** Runs the handlers of one hook point, by the rules of `HOOK_POINTS`. It never rejects. */
export type DispatchHook = <Output>(run: HookRun<Output>, options: CallOptions) => Promise<HandlerFailure[]>;

export function createHookDispatcher(dependencies: Dependencies): DispatchHook {
  return (run, options) => dispatchHook(dependencies, run, options);
}

async function dispatchHook<Output>(
  { calls, plugins, hookRecursionTracker, redactor, createLog }: Dependencies,
  { point, input, parser, onOutput, includesPlugin }: HookRun<Output>,
  { signal, caller, callId, traceContext: parent, timeoutMs = Infinity }: CallOptions,
): Promise<HandlerFailure[]> {
  const { order, deadlineMs, onFailure } = HOOK_POINTS[point];
  if (onFailure === 'block') await calls.ensureRegistrations(({ mayGuardTools }) => mayGuardTools);
  else await calls.ensureRegistrations(hasPermission('agents'), 'fast');
  const owners = (plugins.routes.hooks.get(point) ?? []).filter(({ id }) => includesPlugin?.(id) ?? true);
  if (owners.length === 0) return [];

  const callHook = async (owner: PluginInstance, key: string): Promise<Output | undefined> => {
    const depth = hookRecursionTracker.getDepth(caller?.sessionId, { pluginId: owner.id, point });
    if (onFailure === 'skip' && depth > 0) return undefined;
    if (depth >= MAX_GUARD_DEPTH) throw new Error(`exceeded the maximum recursion depth (${MAX_GUARD_DEPTH}).`);
    const plugin = await calls.ensureStarted(owner, caller?.userId);
    if (plugin?.state.status === 'error') throw new Error(`could not run: ${plugin.state.error}`);
    if (plugin?.status !== 'loaded' || !plugin.code || !listHookKeys(plugin, point).includes(key)) return undefined;
    const { code } = plugin;
    const request = {
      ...prepareHookInput(point, input(owner.id), redactor),
      parser: optional(parser),
      timeoutMs: Math.min(calls.capTimeout(deadlineMs, plugin), timeoutMs),
      point,
      signal,
      caller,
      callId,
    };
    const attributes = { 'dev3d.hook.point': point, 'dev3d.plugin.id': plugin.id, ...getCallerAttributes(caller) };
    return runInSpan({ name: `run_hook ${point}`, attributes, parent }, ({ traceContext }) =>
      calls.callHandler(code, key, { ...request, traceContext }),
    );
  };

  const runHandler = async (owner: PluginInstance, key: string): Promise<HandlerResult<Output>> => {
    try {
      return { pluginId: owner.id, output: await callHook(owner, key) };
    } catch (cause) {
      const error = redactor.redact(`the ${point} hook of ${owner.id} ${getErrorMessage(cause)}`);
      const isExpected = cause instanceof CallError && ['cancelled', 'not-connected'].includes(cause.fault);
      if (!isExpected) createLog(`plugin:${owner.id}`)('warn', error);
      return { pluginId: owner.id, point, error };
    }
  };

  // A stopped plugin may register other hooks when it starts than the cached ones.
  const startedPlugins = await Promise.all(
    owners.map(async (owner) => (await calls.ensureStarted(owner, caller?.userId)) ?? owner),
  );
  const handlers = owners.flatMap((owner, index) => {
    const plugin = startedPlugins[index]?.status === 'loaded' ? startedPlugins[index] : owner;
    return listHookKeys(plugin, point).map((key) => () => runHandler(owner, key));
  });
  const concurrentResults = order === 'concurrent' ? handlers.map((run) => run()) : [];
  const failures: HandlerFailure[] = [];
  for (const [index, run] of handlers.entries()) {
    const result = await (concurrentResults[index] ?? run());
    if ('error' in result) {
      failures.push(result);
      if (onFailure === 'block') break;
    } else if (result.output !== undefined && onOutput?.(result.output, result.pluginId) === STOP) break;
  }
  return failures;
}
