import type {
  Awaitable,
  BeforeCompaction,
  CallContext,
  CompactionAddition,
  SessionHookInput,
  Disposer,
} from '@dev3d/core';
import type { Bridge } from './bridge.js';
import { toAlisioMessages } from './messages.js';

interface CompactionHooks {
  beforeCompact?(input: object): Awaitable<{ instructions?: string; outputFields?: Record<string, string> }>;
  afterCompact?(input: object): Awaitable<{ injectContext?: string; report?: CompactionAddition['report'] }>;
}

const toAlisioInput = (input: SessionHookInput | BeforeCompaction, { workspaceRoot, signal }: CallContext) => ({
  ...input,
  messages: toAlisioMessages(input.messages),
  workspace: workspaceRoot,
  signal,
});

export function createHooks({ native, trackDisposer }: Bridge) {
  const registerBeforeHook = (hooks: CompactionHooks): Disposer =>
    native.hook('compaction.before', async (input, ctx) => {
      const output = await hooks.beforeCompact?.(toAlisioInput(input, ctx));
      return output && { instructions: output.instructions, fields: output.outputFields };
    });

  const registerAfterHook = (hooks: CompactionHooks): Disposer =>
    native.hook('compaction.after', async ({ summary, ...input }, ctx) => {
      const summaryFields = { replaced: input.messages.length, structured: input.checkpoint !== undefined };
      const output = await hooks.afterCompact?.({
        ...toAlisioInput(input, ctx),
        ...summaryFields,
        checkpointText: summary,
      });
      return output && { context: output.injectContext, report: output.report };
    });

  return {
    context: {
      register: (provider: () => Awaitable<string>) => trackDisposer(native.context.register(() => provider())),
    },
    session: {
      onStart: (handler: (info: object) => Awaitable<string>) =>
        trackDisposer(native.hook('session.start', (input, ctx) => handler(toAlisioInput(input, ctx)))),
      onEnd: (handler: (info: object) => unknown) =>
        trackDisposer(native.hook('session.end', (input, ctx) => handler(toAlisioInput(input, ctx)))),
    },
    compaction: {
      register(hooks: CompactionHooks): Disposer {
        const disposers = [
          hooks.beforeCompact && registerBeforeHook(hooks),
          hooks.afterCompact && registerAfterHook(hooks),
        ];
        return trackDisposer(() => disposers.forEach((dispose) => dispose?.()));
      },
    },
  };
}
