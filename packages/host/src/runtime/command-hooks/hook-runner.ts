import type { CommandHook, HookPoint } from '@dev3d/core';
import { listCommandHooks } from '@dev3d/core/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { McpRuntimeOptions } from '../mcp/client.js';
import { createHookEvent } from './hook-events.js';
import { BLOCKING_EXIT_CODE, parseHookOutput, type HookOutput } from './hook-output.js';
import { runHookProcess } from './hook-process.js';
import { matchesEvent } from './match-hook.js';

const MAX_BACKGROUND_HOOKS = 16;

/** Runs one plugin's command hooks, and tracks their processes so that none outlives the plugin. */
export class HookRunner {
  readonly #stopController = new AbortController();
  readonly #pendingRuns = new Set<Promise<unknown>>();
  #backgroundCount = 0;

  constructor(private readonly options: McpRuntimeOptions) {}

  /** Runs the matching hooks concurrently, and returns the output for `point`. */
  async runHooks(point: HookPoint, input: unknown, sessionId: string, signal: AbortSignal): Promise<unknown> {
    const { activation } = this.options;
    const event = createHookEvent(point, input, activation);
    if (!event) return undefined;
    const hooks = listCommandHooks(activation.manifest).filter((hook) => matchesEvent(hook, event));
    const hookInput = {
      session_id: sessionId,
      transcript_path: '',
      cwd: activation.workspaceRoot,
      permission_mode: 'default',
      hook_event_name: event.name,
      ...event.fields,
    };
    for (const hook of hooks) if (hook.isBackground) this.#runInBackground(hook, hookInput);
    const foregroundHooks = hooks.filter(({ isBackground }) => !isBackground);
    const outputs = await Promise.all(foregroundHooks.map((hook) => this.#runHook(hook, hookInput, signal)));
    return outputs.length > 0 ? event.mergeOutputs?.(outputs) : undefined;
  }

  /** Kills the running hooks, and resolves when their processes have exited. */
  async stop(): Promise<void> {
    this.#stopController.abort();
    await Promise.allSettled(this.#pendingRuns);
  }

  #runInBackground(hook: CommandHook, input: object): void {
    const { log } = this.options;
    if (this.#backgroundCount === MAX_BACKGROUND_HOOKS)
      return log('warn', `its ${hook.event} hook was skipped: ${MAX_BACKGROUND_HOOKS} background hooks are running.`);
    this.#backgroundCount++;
    void this.#runHook(hook, input)
      .catch((error: unknown) => log('warn', `its background ${hook.event} hook failed: ${getErrorMessage(error)}`))
      .finally(() => this.#backgroundCount--);
  }

  async #runHook(hook: CommandHook, input: object, signal?: AbortSignal): Promise<HookOutput> {
    const { log } = this.options;
    const combinedSignal = AbortSignal.any([this.#stopController.signal, signal ?? []].flat());
    const run = runHookProcess(hook, input, this.options, combinedSignal);
    this.#pendingRuns.add(run);
    const result = await run.finally(() => this.#pendingRuns.delete(run));
    const output = parseHookOutput(result);
    const { exitCode, stderr } = result;
    if (exitCode !== 0 && exitCode !== BLOCKING_EXIT_CODE)
      log('warn', `its ${hook.event} hook exited with code ${exitCode}, which does not block: ${stderr}`);
    if (output.systemMessage !== undefined) log('info', output.systemMessage);
    const canBlock = hook.event.includes('ToolUse') && !hook.isBackground;
    if (output.blockReason !== undefined && !canBlock)
      log('warn', `its ${hook.event} hook cannot block here, and reported: ${output.blockReason}`);
    return output;
  }
}
