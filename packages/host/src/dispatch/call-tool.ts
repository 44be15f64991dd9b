import { type ToolProgress, type Problem } from '@dev3d/core';
import { getPublicToolName } from '@dev3d/core/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import { parseDenials } from '../runtime/parse-denials.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import { CallError, type Fault } from '@dev3d/guest/protocol/messages';
import { PROGRESS, readToolResult } from '@dev3d/guest/protocol/tool-result';
import { toJavaScriptArguments } from '../schema/raw-numbers.js';
import { settlesWithin } from '@dev3d/utils/timers';
import type { CallResult, HookOptions, OwnTool, PluginDispatcher, ToolCallOptions } from '../api/dispatcher.js';
import { describeUnknownTool, matchesToolPrefix } from './describe-unavailable.js';
import { isObserved, observeCall, type ObservedCall } from './observe-call.js';
import { checkCallPreconditions, type PluginCalls } from './plugin-calls.js';
import type { ToolGuards } from './tool-guards.js';
import type { CreateLog } from '../api/log.js';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { Observers } from '../services/observers.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { createMcpResultStash, readMcpResult } from './mcp-results.js';
import type { Route } from '../registry/routing-table.js';
import { ensureListingsForCall } from './user-listings.js';

const NO_OPTIONS: ToolCallOptions = {};

function declaresTool({ manifest }: PluginInstance, name: string): boolean {
  return manifest.contributes.toolNames.some((toolName) => getPublicToolName(manifest, toolName) === name);
}

function getProgressTimeoutMs(
  { manifest, configuration }: PluginInstance,
  { progressTimeoutMs }: ToolCallOptions,
): number {
  const { limits, limitOverrides } = configuration;
  return limitOverrides.callMs ?? progressTimeoutMs ?? manifest.foreign?.callMs ?? limits.callMs;
}

/** `content` can be large, and is usually the only text, so it skips the JSON copy. */
function redactResult(result: CallResult, redactor: Redactor | undefined): CallResult {
  if (!redactor || redactor.isEmpty) return result;
  const { ok, content, ...otherFields } = result;
  const redactedFields = Object.keys(otherFields).length > 0 && redactor.redactValue(otherFields);
  return { ok, content: redactor.redact(content), ...redactedFields };
}

interface Dependencies {
  calls: PluginCalls;
  guards: ToolGuards;
  lifecycle: Lifecycle;
  plugins: PluginSet;
  observers: Observers;
  redactor: Redactor;
  limits: Limits;
  createLog: CreateLog;
}

export function createToolCalls(dependencies: Dependencies): Pick<PluginDispatcher, 'callTool' | 'callOwnTool'> {
  const { calls, guards, lifecycle, plugins, observers, redactor, limits, createLog } = dependencies;
  const createFailure = (fault: Fault, content: string, problems: Problem[] = []): CallResult => ({
    ok: false,
    content: redactor.redact(content),
    fault,
    ...(problems.length > 0 && { problems: redactor.redactValue(problems) }),
  });

  const toCallResult = (
    name: string,
    plugin: PluginInstance | undefined,
    outcome: unknown,
    userId?: string,
  ): CallResult => {
    try {
      if (outcome instanceof CallError) throw outcome;
      const { resultBytes } = plugin?.configuration.limits ?? limits;
      const result: CallResult = readToolResult(outcome, resultBytes, JSON.stringify);
      const mcp = plugin && readMcpResult(outcome, plugin, plugins, userId);
      if (mcp) result.mcp = mcp;
      if (!result.ok && plugin) {
        const problems = parseDenials(plugin.manifest, (outcome as { denials?: unknown }).denials);
        if (problems.length > 0) result.problems = problems;
      }
      return redactResult(result, plugin?.configuration.redactor);
    } catch (error) {
      const tool = plugin ? `Tool "${name}" of ${plugin.id}` : `Tool "${name}"`;
      const content = `${tool} ${getErrorMessage(error)}`;
      return error instanceof CallError
        ? createFailure(error.fault, content, error.problems)
        : createFailure('invalid-result', content);
    }
  };

  const createProgressHandler = (onProgress: (progress: ToolProgress) => void) => {
    const redactMessage = redactor.createMessageRedactor();
    return (parts: unknown[]): void => {
      for (const progress of parts.map((part) => calls.parseResult(part, PROGRESS))) {
        if (progress.message !== undefined) progress.message = redactMessage(progress.message);
        if (progress.data !== undefined) progress.data = redactor.redactValue(progress.data);
        try {
          onProgress(progress);
        } catch (error) {
          createLog('host')('warn', `onProgress threw: ${getErrorMessage(error)}`);
        }
      }
    };
  };

  const findRoute = (name: string, { caller }: ToolCallOptions): Route<'tool'> | undefined =>
    plugins.getRoutes(caller?.userId).tools.get(name);

  const dispatch = (name: string, args: unknown, options: ToolCallOptions): Promise<CallResult> =>
    new Promise((resolve) => {
      const route = lifecycle.closed ? undefined : findRoute(name, options);
      if (!route) {
        const problems = plugins.all
          .filter((plugin) => matchesToolPrefix(plugin, name))
          .flatMap((plugin) => plugin.listAvailabilityProblems());
        // A server that needs an authorization has not listed its tools.
        const fault = problems.some(({ code }) => code === 'not-connected') ? 'not-connected' : 'unknown-tool';
        return resolve(
          createFailure(fault, describeUnknownTool(name, plugins, lifecycle.closed, options.caller?.userId), problems),
        );
      }
      const { signal, caller, callId, traceContext, mcpClient, onProgress } = options;
      const { limits: pluginLimits } = route.code;
      const timeoutMs = options.timeoutMs ?? getProgressTimeoutMs(route.plugin, options);
      const isExtendable = options.timeoutMs === undefined;
      const settle = (outcome: unknown, userRedactor?: Redactor): void =>
        resolve(redactResult(toCallResult(name, route.plugin, outcome, caller?.userId), userRedactor));
      const preconditionError = checkCallPreconditions(signal, timeoutMs);
      if (preconditionError) return settle(preconditionError);
      let input: unknown;
      try {
        input = route.plugin.manifest.entry === undefined ? args : toJavaScriptArguments(args);
      } catch (error) {
        return settle(error);
      }
      const onParts = onProgress && createProgressHandler(onProgress);
      route.code.call({
        key: route.key,
        input,
        signal,
        caller,
        mcpClient,
        callId,
        traceContext,
        timeoutMs,
        timeoutLimit: isExtendable ? 'callMs' : undefined,
        maxDurationMs: isExtendable ? pluginLimits.maxCallMs : undefined,
        settle,
        onParts,
      });
    });

  const dispatchWithGuards = async (name: string, args: unknown, options: ToolCallOptions): Promise<CallResult> => {
    const { signal, progressTimeoutMs = limits.callMs, timeoutMs = progressTimeoutMs } = options;
    const userId = options.caller?.userId;
    const isNeeded = (plugin: PluginInstance): boolean => {
      // A user's call needs only the guards of the process that serves calls without a user.
      if (userId !== undefined && plugin.code?.users?.servers) return plugin.mayGuardTools;
      const owner = findRoute(name, options)?.plugin;
      if (!owner) return matchesToolPrefix(plugin, name);
      // A start can change the tool's own registration, or reveal that another plugin has the same name.
      if (plugin === owner) return !(plugin.code?.isRunning || plugin.code?.hasStartingServers);
      return plugin.mayGuardTools || declaresTool(plugin, name);
    };
    const learnTool = () =>
      ensureListingsForCall(plugins, userId, (plugin) => !findRoute(name, options) && matchesToolPrefix(plugin, name));
    const startPlugins = () => calls.ensureRegistrations(isNeeded).then(learnTool);
    const pluginStarts = startPlugins().then(async (failure) => {
      const hasOwner = findRoute(name, options) ?? plugins.all.some((plugin) => matchesToolPrefix(plugin, name));
      if (hasOwner || lifecycle.closed) return failure;
      await lifecycle.waitForNewInstalls();
      return startPlugins();
    });
    if (!(await settlesWithin(timeoutMs, pluginStarts, signal))) {
      const fault =
        checkCallPreconditions(signal, timeoutMs) ??
        new CallError('timeout', `timed out after ${timeoutMs} ms, while plugins were starting.`);
      return toCallResult(name, undefined, fault);
    }
    const failure = await pluginStarts;
    const route = lifecycle.closed ? undefined : findRoute(name, options);
    if (!route && failure && !lifecycle.closed) return toCallResult(name, failure.plugin, failure.error);
    if (!route) return dispatch(name, args, options);
    const call = { tool: name, pluginId: route.plugin.id, effect: route.registration.effect, args };
    const mcpStash = createMcpResultStash();
    const guardedResult = await guards.run(call, options, async (allowedArgs) => {
      try {
        const denial = allowedArgs === args ? undefined : await options.reviewChangedArguments?.(allowedArgs);
        if (denial !== undefined) return createFailure('denied', denial);
      } catch (error) {
        return createFailure(
          'denied',
          `Tool "${name}" was not run, because reviewChangedArguments threw: ${getErrorMessage(error)}`,
        );
      }
      // A change of the user's values or of the plugin has discarded the listing while the guards ran.
      const lateFailure = findRoute(name, options) ? undefined : await learnTool();
      if (lateFailure) return toCallResult(name, lateFailure.plugin, lateFailure.error);
      return mcpStash.remove(await dispatch(name, allowedArgs, options));
    });
    return mcpStash.restore(guardedResult);
  };

  const callTool = (name: string, args: unknown, options: ToolCallOptions): Promise<CallResult> => {
    const { routes } = plugins;
    const canSkipGuards = routes.pending.length === 0 && findRoute(name, options) && guards.hasNoGuards(routes);
    return canSkipGuards ? dispatch(name, args, options) : dispatchWithGuards(name, args, options);
  };

  const runOwnTool = async (tool: OwnTool, args: unknown, { signal }: HookOptions): Promise<CallResult> => {
    try {
      return toCallResult(
        tool.name,
        undefined,
        checkCallPreconditions(signal, Infinity) ?? (await tool.run(toJavaScriptArguments(args))),
      );
    } catch (error) {
      if (error instanceof CallError && error.fault === 'invalid-arguments')
        return toCallResult(tool.name, undefined, error);
      const fault =
        checkCallPreconditions(signal, Infinity) ?? new CallError('threw', `threw: ${getErrorMessage(error)}`);
      return toCallResult(tool.name, undefined, fault);
    }
  };

  return {
    callTool(name, args = {}, options = NO_OPTIONS) {
      if (!isObserved(observers)) return callTool(name, args, options);
      // The route is gone after the call if the plugin was disabled or its user disconnected meanwhile.
      const initialRoute = findRoute(name, options);
      const findOwner: ObservedCall['findOwner'] = () => {
        const plugin = (findRoute(name, options) ?? initialRoute)?.plugin;
        return plugin && { pluginId: plugin.id, isMcpServer: plugin.manifest.entry === undefined };
      };
      return observeCall(observers, { kind: 'tool', name, findOwner }, options, (observedOptions) =>
        callTool(name, args, observedOptions),
      );
    },
    callOwnTool: (tool, args, options = NO_OPTIONS) =>
      observeCall(observers, { kind: 'tool', name: tool.name }, options, (observedOptions) =>
        guards.run({ tool: tool.name, effect: tool.effect, args }, observedOptions, (allowedArgs) =>
          runOwnTool(tool, allowedArgs, options),
        ),
      ),
  };
}
