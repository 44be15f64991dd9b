import type { AgentStart } from '@dev3d/core';
import type { PluginHost } from '../host.js';
import type { HookOptions, Outcome } from '../api/dispatcher.js';

/** Runs the `agent.start` and context hooks, and appends the context texts to the resulting system prompt. */
export async function hookedPrompt(
  host: PluginHost,
  start: AgentStart & { preamble: string },
  options: HookOptions,
): Promise<Outcome & { system: string }> {
  const { sessionId, roleId, prompt } = start;
  const [startResult, context] = await Promise.all([
    host.hooks.agentStart(start, options),
    host.hooks.context({ sessionId, roleId, prompt }, options),
  ]);
  const contexts = context.texts.map(({ pluginId, text }) => `# Context from ${pluginId}\n${text}`);
  return {
    system: [startResult.systemPrompt, ...contexts].filter(Boolean).join('\n\n'),
    failures: [...startResult.failures, ...context.failures],
  };
}
