import { performance } from 'node:perf_hooks';
import { formatRemediation, type AfterTool, type GuardedCall, type ToolResult, type ToolVerdict } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { RoutingTable } from '../registry/routing-table.js';
import { exactFields, optional, parseRecord, parseString, type Parser } from '@dev3d/guest/protocol/parsers';
import type { Fault } from '@dev3d/guest/protocol/messages';
import { isGuard } from '@dev3d/guest/protocol/registrations';
import { readToolResult } from '@dev3d/guest/protocol/tool-result';
import { restoreRawNumbers, roundRawNumbers } from '../schema/raw-numbers.js';
import type { StoredGuardCache } from '../store/tool-guards.js';
import { STOP, type DispatchHook } from './hook-dispatch.js';
import type { CallOptions, CallResult } from '../api/dispatcher.js';
import { checkCallPreconditions, type PluginCalls } from './plugin-calls.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';

const parseToolResult: Parser<ToolResult> = (value) => readToolResult(value, Infinity);
const VERDICT = exactFields<ToolVerdict>({
  deny: optional(parseString),
  args: optional(parseRecord),
  result: optional(parseToolResult),
});
const REPLACEMENT = exactFields<{ result?: ToolResult }>({ result: optional(parseToolResult) });

function getToolStatus({ ok, fault }: CallResult): AfterTool['status'] {
  if (fault === 'denied' || fault === 'cancelled') return fault;
  return ok ? 'success' : 'error';
}

interface Dependencies {
  calls: PluginCalls;
  dispatchHook: DispatchHook;
  lifecycle: Lifecycle;
  plugins: PluginSet;
  guardCache: StoredGuardCache;
  redactor: Redactor;
}

/** A hook that redacts `content` alone must not be bypassed by sending `structured` to a model in its place. */
function markReplacedContent(previous: CallResult, next: ToolResult): CallResult {
  if (next.structured === undefined || JSON.stringify(next.structured) !== JSON.stringify(previous.structured))
    return next;
  return previous.isContentReplaced || !next.content.includes(previous.content)
    ? { ...next, isContentReplaced: true }
    : next;
}

/** Runs the `tool.before` and `tool.after` hooks around tool calls. Any failure of a guard fails the call. */
export class ToolGuards {
  /** The routes whose failed plugins are known not to be guards. */
  #verifiedRoutes: RoutingTable | undefined;

  constructor(private readonly dependencies: Dependencies) {}

  /** Whether it is known synchronously that no guard applies. */
  hasNoGuards(routes: RoutingTable): boolean {
    return !routes.mayHaveGuards && (routes.failed.length === 0 || routes === this.#verifiedRoutes);
  }

  async run(
    call: GuardedCall,
    options: CallOptions,
    tool: (args: unknown) => Promise<CallResult>,
  ): Promise<CallResult> {
    const { plugins } = this.dependencies;
    const startedAt = performance.now();
    const guardFailure = await this.#describeFailedGuard();
    if (guardFailure !== undefined) return this.#createFailure('denied', call, `was not run, because ${guardFailure}`);
    if (this.hasNoGuards(plugins.routes)) return tool(call.args);

    const hasAfterHooks = plugins.routes.hooks.has('tool.after');
    const { args, result: guardResult } = await this.#runBeforeHooks(call, options);
    const result = guardResult ?? (await tool(args));
    if (!hasAfterHooks) return result;
    return this.#runAfterHooks(
      { ...call, args, result, status: getToolStatus(result), durationMs: performance.now() - startedAt },
      options,
    );
  }

  #createFailure(fault: Fault, { tool }: GuardedCall, reason: string): CallResult {
    return { ok: false, fault, content: this.dependencies.redactor.redact(`Tool "${tool}" ${reason}`) };
  }

  /** Describes an enabled guard that cannot run, if there is one. Only the operator may disable it. */
  async #describeFailedGuard(): Promise<string | undefined> {
    const { calls, lifecycle, plugins, guardCache } = this.dependencies;
    for (;;) {
      await calls.ensureRegistrations(({ mayGuardTools }) => mayGuardTools);
      if (lifecycle.closed) return 'the host is closed.';
      const { routes } = plugins;
      if (routes.failed.length === 0 || routes === this.#verifiedRoutes) return undefined;
      let storedGuards: Set<string | undefined>;
      try {
        storedGuards = await guardCache.read();
      } catch (error) {
        return `it is not known whether a plugin in error guards tool calls: ${getErrorMessage(error)}`;
      }
      const guard = routes.failed.find(({ id, code }) => storedGuards.has(id) || code?.registrations?.some(isGuard));
      if (!guard) this.#verifiedRoutes = routes;
      else {
        const hint = `Fix it, or to continue without it run: ${formatRemediation({ action: 'disable', pluginId: guard.id })}`;
        return `${guard.manifest.id} guards tool calls and is in error: ${guard.error ?? ''}\n${hint}`;
      }
    }
  }

  /** A `result` means that the tool is not to run. */
  async #runBeforeHooks(call: GuardedCall, options: CallOptions): Promise<{ args: unknown; result?: CallResult }> {
    const verdict: { args: unknown; result?: ToolResult; denial?: string } = { args: call.args };
    /** The arguments that each plugin has allowed, by plugin id. */
    const allowedArgsByPlugin = new Map<string, unknown>();

    const runGuards = async (recheck: boolean): Promise<void> => {
      const onOutput = ({ deny, args, result }: ToolVerdict, pluginId: string): unknown => {
        if (deny !== undefined) verdict.denial = `was denied by ${pluginId}: ${deny}`;
        else if (!recheck) {
          if (args && JSON.stringify(args) !== JSON.stringify(verdict.args)) verdict.args = args;
          verdict.result ??= result;
          allowedArgsByPlugin.set(pluginId, verdict.args);
        }
        return deny !== undefined && STOP;
      };
      const input = (pluginId: string): object => {
        if (!recheck) allowedArgsByPlugin.set(pluginId, verdict.args);
        return { ...call, args: roundRawNumbers(verdict.args), ...(recheck && { recheck }) };
      };
      const parser: Parser<ToolVerdict> = (value, path) => {
        const output = VERDICT(value, path);
        return output.args ? { ...output, args: restoreRawNumbers(output.args, verdict.args) } : output;
      };
      const includesPlugin = (pluginId: string): boolean =>
        !recheck || allowedArgsByPlugin.get(pluginId) !== verdict.args;
      const [failure] = await this.dependencies.dispatchHook(
        { point: 'tool.before', input, parser, onOutput, includesPlugin },
        options,
      );
      if (failure) verdict.denial = `was not run, because ${failure.error}`;
    };

    await runGuards(false);
    if (verdict.denial === undefined && verdict.args !== call.args) await runGuards(true);
    // A guard that has failed since the first check is no longer among the handlers.
    const guardFailure = verdict.denial === undefined ? await this.#describeFailedGuard() : undefined;
    const denial = guardFailure === undefined ? verdict.denial : `was not run, because ${guardFailure}`;
    const preconditionError = checkCallPreconditions(options.signal, options.timeoutMs ?? Infinity);
    if (preconditionError)
      return {
        args: verdict.args,
        result: this.#createFailure(preconditionError.fault, call, preconditionError.message),
      };
    return {
      args: verdict.args,
      result: denial === undefined ? verdict.result : this.#createFailure('denied', call, denial),
    };
  }

  async #runAfterHooks(after: AfterTool, options: CallOptions): Promise<CallResult> {
    let { result } = after;
    const isResultFinal = after.status === 'denied' || after.status === 'cancelled';
    const onOutput = (output: { result?: ToolResult }): void => {
      if (!isResultFinal && output.result) result = markReplacedContent(result, output.result);
    };
    const input = (): AfterTool => roundRawNumbers({ ...after, result });
    const parser: typeof REPLACEMENT = (value, path) => {
      const output = REPLACEMENT(value, path);
      if (output.result?.structured !== undefined)
        output.result.structured = restoreRawNumbers(output.result.structured, result.structured);
      return output;
    };
    const pendingFailures = this.dependencies.dispatchHook(
      { point: 'tool.after', input, parser, onOutput },
      { ...options, signal: undefined },
    );
    // A caller that cancelled does not wait for the hooks.
    if (after.status === 'cancelled') return result;
    const [failure] = await pendingFailures;
    if (isResultFinal) return result;
    const cause = failure?.error ?? (await this.#describeFailedGuard());
    return cause === undefined
      ? result
      : this.#createFailure('denied', after, `ran, but its result is withheld, because ${cause}`);
  }
}
