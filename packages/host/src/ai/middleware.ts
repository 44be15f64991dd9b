import type { LanguageModelMiddleware } from 'ai';
import { systemPromptFor, type PromptOptions } from '../llm/system-prompt.js';
import { READ_SKILL } from '../llm/skills.js';
import type { PluginHost } from '../host.js';

export type MiddlewareOptions = Pick<PromptOptions, 'caller' | 'preamble' | 'inline'>;

/**
 * Applies the plugins' skills, context and `agent.start` hooks to the system prompt. Skills are listed if the request
 * has the `read_skill` tool of `pluginTools`, and otherwise inlined.
 *
 * @example
 * const model = wrapLanguageModel({ model: provider('model-id'), middleware: pluginMiddleware(host) });
 */
export function pluginMiddleware(host: PluginHost, options: MiddlewareOptions = {}): LanguageModelMiddleware {
  let cachedPrompt: { key: string; content: string } | undefined;
  return {
    specificationVersion: 'v4',
    async transformParams({ params }) {
      const { prompt: messages, tools, abortSignal: signal } = params;
      const conversationStart = messages.findIndex(({ role }) => role !== 'system');
      const conversation = conversationStart === -1 ? [] : messages.slice(conversationStart);
      const systemMessages = messages
        .slice(0, messages.length - conversation.length)
        .filter((message) => message.role === 'system');
      const system = systemMessages.map(({ content }) => content).join('\n\n');
      const lastUserMessage = conversation.findLast((message) => message.role === 'user');
      const prompt = lastUserMessage?.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
      const hasReadSkillTool = tools?.some(({ name }) => name === READ_SKILL.name) ?? false;

      // Reuses the system prompt across the steps of a turn, so hooks run once and the provider's prompt cache stays valid.
      const key = JSON.stringify([system, prompt, hasReadSkillTool]);
      let content =
        conversation.at(-1)?.role === 'tool' && cachedPrompt?.key === key ? cachedPrompt.content : undefined;
      const inline = hasReadSkillTool ? options.inline : () => true;
      content ??= await systemPromptFor(host, { ...options, inline, system, prompt, signal });
      if (!signal?.aborted) cachedPrompt = { key, content };

      if (content === system) return params;
      return {
        ...params,
        prompt:
          content === '' ? conversation : [{ ...systemMessages.at(-1), role: 'system', content }, ...conversation],
      };
    },
  };
}
