import type { HookPoint } from '@dev3d/core';
import { exceedsBytes, formatBytes } from '@dev3d/utils/bytes';
import { copyJson } from '@dev3d/utils/copy-json';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { PluginCode } from '../registry/plugin-code.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { HandlerTarget } from '../registry/routing-table.js';
import { getErrorProblems, LimitError } from '@dev3d/guest/protocol/limit-errors';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Parser } from '@dev3d/guest/protocol/parsers';
import { CallError } from '@dev3d/guest/protocol/messages';
import type { OutgoingCall } from '../runtime/outgoing-calls.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { CallOptions } from '../api/dispatcher.js';
import type { WaitFor } from '../api/options.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { ensureUserRoutes } from './user-listings.js';

interface HandlerRequest<Response> extends CallOptions {
  /** Sent unchanged. */
  input: unknown;
  /** Redacts the response with the plugin's own `redactor`. By default, every value in it is redacted. */
  redact?: (response: unknown, redactor: Redactor) => unknown;
  parser: Parser<Response>;
  point?: HookPoint;
  /** The plugin's limit that applies without `timeoutMs`. Default: `callMs`. */
  defaultTimeout?: 'callMs' | 'maxCallMs' | 'streamMs';
  onParts?: OutgoingCall['onParts'];
  maxDurationMs?: OutgoingCall['maxDurationMs'];
}

/** Returns an error if `signal` is already aborted or `timeoutMs` is not positive. */
export function checkCallPreconditions(signal: AbortSignal | undefined, timeoutMs: number): CallError | undefined {
  if (signal?.aborted) return new CallError('cancelled', 'was cancelled.');
  if (timeoutMs > 0) return undefined;
  return new CallError('timeout', `needs a timeout above 0 ms; received ${timeoutMs}.`);
}

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  redactor: Redactor;
  limits: Limits;
}

/** Calls the handlers that plugins have registered, and starts their code if necessary. */
export class PluginCalls {
  constructor(private readonly dependencies: Dependencies) {}

  /**
   * Loads the host, and starts the relevant plugins whose registrations are not final. `isRelevant` is evaluated
   * again whenever a plugin changes, so the wait ends as soon as the caller has what it needs.
   */
  async ensureRegistrations(
    isRelevant: (plugin: PluginInstance) => boolean,
    waitFor: Exclude<WaitFor, 'none'> = 'all',
  ): Promise<void> {
    const { lifecycle, plugins } = this.dependencies;
    if (!lifecycle.closed) await lifecycle.load();
    const starts = new Map<PluginInstance, Promise<void>>();
    const finished = new Set<PluginInstance>();
    const startOnce = (plugin: PluginInstance): Promise<void> =>
      starts.getOrInsertComputed(plugin, async () => {
        // A listing respects the limit on concurrent starts; a call starts its plugin immediately.
        await ((waitFor === 'fast' && plugin.initialStart) || plugin.code?.start());
        await plugin.code?.supersession.pendingReplacement;
        finished.add(plugin);
      });
    // A plugin may be replaced while it starts, by a version whose registrations are not final either.
    while (!lifecycle.closed) {
      const pending = plugins.routes.pending.filter(
        (plugin) => !finished.has(plugin) && !(waitFor === 'fast' && plugin.isSlow) && isRelevant(plugin),
      );
      if (pending.length === 0) return;
      if (waitFor === 'all') await Promise.race([...pending.map(startOnce), plugins.waitForChange()]);
      else await lifecycle.waitForFastStart(new Map(pending.map((plugin) => [plugin, startOnce(plugin)])));
    }
  }

  /** Loads the host, and lists the user's own MCP servers. */
  async ensureUserListings(userId: string | undefined, waitFor: Exclude<WaitFor, 'none'>): Promise<void> {
    const { lifecycle, plugins } = this.dependencies;
    if (userId === undefined || lifecycle.closed) return;
    await lifecycle.load();
    await ensureUserRoutes(plugins, userId, waitFor);
  }

  /** Starts the current instance in the plugin's slot, so that a call's timeout excludes the start. */
  async ensureStarted({ location }: PluginInstance, userId?: string): Promise<PluginInstance | undefined> {
    const { lifecycle, plugins } = this.dependencies;
    for (;;) {
      const plugin = plugins.get(location.slot);
      if (plugin?.status !== 'loaded' || lifecycle.closed) return plugin;
      const runner = plugin.code?.selectRunner(userId);
      if (runner?.isRunning) return plugin;
      await runner?.ensureStarted();
      if (plugins.get(location.slot) === plugin) return plugin;
    }
  }

  /** Returns the handler's parsed and redacted response, or rejects with a `CallError`. */
  async callHandler<Response>(code: PluginCode, key: string, request: HandlerRequest<Response>): Promise<Response> {
    const { parser, redact, defaultTimeout = 'callMs', timeoutMs = code.limits[defaultTimeout], ...call } = request;
    const timeoutLimit = request.timeoutMs === undefined ? defaultTimeout : undefined;
    const preconditionError = checkCallPreconditions(call.signal, timeoutMs);
    if (preconditionError) throw preconditionError;
    const [outcome, userRedactor] = await new Promise<Parameters<OutgoingCall['settle']>>((resolve) => {
      code.call({ ...call, key, timeoutMs, timeoutLimit, settle: (...settlement) => resolve(settlement) });
    });
    if (outcome instanceof CallError) throw outcome;
    const redactWith = (value: unknown, redactor: Redactor | undefined): unknown => {
      if (!redactor || redactor.isEmpty) return value;
      return redact ? redact(value, redactor) : redactor.redactValue(value);
    };
    return this.parseResult(
      outcome,
      (value, path) => parser(redactWith(redactWith(value, code.redactor), userRedactor), path),
      code.limits,
    );
  }

  /** Checks the size of a plugin's `value` and parses a copy of it. Throws a `CallError`. */
  parseResult<Value>(value: unknown, parser: Parser<Value>, limits = this.dependencies.limits): Value {
    try {
      if (exceedsBytes(JSON.stringify([value]), limits.resultBytes)) {
        throw new LimitError(`it is larger than ${formatBytes(limits.resultBytes)}.`, 'resultBytes');
      }
      return parser(copyJson(value), 'result');
    } catch (error) {
      throw new CallError(
        'invalid-result',
        `returned something unusable: ${getErrorMessage(error)}`,
        getErrorProblems(error),
      );
    }
  }

  /** As `callHandler`, but its error names `subject` and the plugin, and is redacted. */
  async callRoute<Response>(
    subject: string,
    { plugin, code, key }: HandlerTarget,
    request: HandlerRequest<Response>,
  ): Promise<Response> {
    try {
      return await this.callHandler(code, key, request);
    } catch (error) {
      const message = this.dependencies.redactor.redact(`${subject} of ${plugin.id} ${getErrorMessage(error)}`);
      throw new CallError(
        error instanceof CallError ? error.fault : 'unavailable',
        message,
        this.dependencies.redactor.redactValue(getErrorProblems(error)),
      );
    }
  }

  /** Caps `timeoutMs` at the plugin's `callMs`. Under a debugger there is no timeout. */
  capTimeout(timeoutMs: number, { configuration }: PluginInstance): number {
    const { callMs } = configuration.limits;
    return callMs === Infinity ? Infinity : Math.min(timeoutMs, callMs);
  }
}

export const hasPermission =
  (permission: PluginInstance['manifest']['permissions'][number]) =>
  ({ manifest }: PluginInstance): boolean =>
    manifest.permissions.includes(permission);
