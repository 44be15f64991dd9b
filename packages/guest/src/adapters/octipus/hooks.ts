import type { CallContext, GuardedCall, PluginApi, Disposer } from '@dev3d/core';
import { createUnsupportedReporter } from '../unsupported-features.js';
import { toToolResult, toOctipusValue } from './results.js';

/** A handler mutates its payload; its return value is ignored. */
type Handler = (payload: object) => unknown;

const toOctipusAgent = ({ caller }: CallContext) => ({
  userId: caller?.userId ?? '',
  sessionId: caller?.sessionId ?? '',
  role: caller?.roleId,
  workspaceId: null,
});

/** Octipus names a tool by its group, and its own name within that. */
function toOctipusCall({ tool, pluginId, args }: GuardedCall, ctx: CallContext) {
  const group = `plugin-${pluginId ?? ''}`;
  const hasGroupPrefix = tool.startsWith(`${group}__`);
  return {
    toolId: hasGroupPrefix ? group : (pluginId ?? tool),
    toolName: hasGroupPrefix ? tool.slice(group.length + 2) : tool,
    args: args as Record<string, unknown>,
    agent: toOctipusAgent(ctx),
  };
}

type BeforeToolPayload = ReturnType<typeof toOctipusCall> & { shortCircuit?: { deny?: unknown; result?: unknown } };

const HOOK_REGISTRARS: Record<string, (api: PluginApi, handler: Handler) => Disposer> = {
  'before-agent-start': (api, handler) =>
    api.hook('agent.start', async ({ roleId, root, sessionId, systemPrompt }, ctx) => {
      const payload = { ...toOctipusAgent(ctx), role: roleId, root, sessionId, systemPrompt };
      await handler(payload);
      return { systemPrompt: payload.systemPrompt };
    }),

  'tool:before': (api, handler) =>
    api.hook('tool.before', async (call, ctx) => {
      const payload: BeforeToolPayload = toOctipusCall(call, ctx);
      await handler(payload);
      const { shortCircuit, args } = payload;
      if (!shortCircuit) return { args };
      const { deny, result } = shortCircuit;
      if (deny === undefined) return { args, result: toToolResult(result) };
      return { deny: typeof deny === 'string' ? deny : 'it gave no reason' };
    }),

  'tool:after': (api, handler) =>
    api.hook('tool.after', async (call, ctx) => {
      const { status, result, durationMs } = call;
      const outcome = result.ok ? { result: toOctipusValue(result) } : { error: result.content };
      await handler({ ...toOctipusCall(call, ctx), status, durationMs, ...outcome });
    }),

  'compact:before': (api, handler) =>
    api.hook('compaction.before', async ({ messages, focus }, ctx) => {
      const messagesToSummarize = messages.map((message) => ({
        role: message.role,
        content: message.role === 'tool' ? message.result.content : message.text,
      }));
      const summaryIndex = messages.findIndex((message) => message.role === 'user' && message.summary);
      const previousSummary = messagesToSummarize[summaryIndex]?.content;
      const payload = { agent: toOctipusAgent(ctx), source: 'session', messagesToSummarize, previousSummary };
      const mutablePayload: { userInstructions?: string; summary?: string } = { ...payload, userInstructions: focus };
      await handler(mutablePayload);
      return { summary: mutablePayload.summary };
    }),
};

/** The result of `getAgentHooks()`. Unlike Octipus's, it belongs to one plugin, and is disposed with that plugin. */
export class HookRegistry {
  used = false;
  /** Handlers are often registered as the entry is imported, before there is an API to attach them to. */
  readonly #pendingAttachments = new Set<() => void>();
  #attach: ((event: string, handler: Handler) => Disposer | undefined) | undefined;

  readonly register = (event: string, handler: Handler): Disposer => {
    if (typeof handler !== 'function') throw new Error(`the handler of the hook "${event}" is not a function.`);
    this.used = true;
    let dispose: Disposer | undefined;
    const attach = (): void => {
      dispose = this.#attach?.(event, handler);
    };
    if (this.#attach) attach();
    else this.#pendingAttachments.add(attach);
    return () => {
      this.#pendingAttachments.delete(attach);
      dispose?.();
    };
  };

  connect(api: PluginApi): void {
    const reportUnsupported = createUnsupportedReporter(api);
    this.#attach = (event, handler) => {
      if (Object.hasOwn(HOOK_REGISTRARS, event)) return HOOK_REGISTRARS[event]?.(api, handler);
      reportUnsupported(`the Octipus hook "${event}"`, 'its handler will never run');
      return undefined;
    };
    for (const attach of this.#pendingAttachments) attach();
  }
}
