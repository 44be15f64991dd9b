import type { ActiveContributions, Contributed, ToolInfo } from '@dev3d/core';
import { formatSuggestion, namespacedToolName } from '@dev3d/core/internal';
import { READ_SKILL, readSkill } from '@dev3d/host/llm';
import * as z from 'zod';
import { defineBuiltInTool, type BuiltInTool } from './built-in-tool.js';
import { FILE_TOOLS } from './file-tools.js';

export type Tool = BuiltInTool | Contributed<ToolInfo>;

const think = defineBuiltInTool(
  { name: 'think', effect: 'read', description: 'Notes a thought or a plan. It changes nothing.' },
  { thought: z.string() },
  () => () => ({ ok: true, content: 'Noted.' }),
);

const skillReader: BuiltInTool = {
  ...READ_SKILL,
  prepare:
    (args, { host }) =>
    () =>
      readSkill(host, args),
};

const webSearch = defineBuiltInTool(
  {
    name: 'web_search',
    effect: 'external',
    description: 'Searches the web, and gives titles, URLs and extracts.',
  },
  { query: z.string().min(1) },
  ({ query }, { host, signal, caller }) =>
    async () => {
      const { answer, failures } = await host.useExtension('websearch', { query }, { signal, caller });
      if (!answer)
        return { ok: false, content: ['No search provider worked.', ...failures.map(({ error }) => error)].join('\n') };
      const hits = answer.value.map(({ title, url, snippet }) => `${title}\n${url}\n${snippet}`);
      return { ok: true, content: hits.join('\n\n') || 'Nothing was found.', structured: answer.value };
    },
);

const BUILT_IN_NAMES = new Set([think, skillReader, webSearch, ...FILE_TOOLS].map(({ name }) => name));

/**
 * Returns the available tools. The skill and web search tools exist only if a plugin contributes a skill or provider.
 */
export function listAllTools({ tools, skills, extensions }: ActiveContributions): Tool[] {
  return [
    think,
    ...FILE_TOOLS,
    ...(skills.length > 0 ? [skillReader] : []),
    ...(extensions.some(({ point }) => point === 'websearch') ? [webSearch] : []),
    ...tools.filter(({ name }) => !BUILT_IN_NAMES.has(name)),
  ];
}

/** Returns ` Did you mean "name"?` for a misspelled or unqualified name. Tools of `pluginId` take precedence. */
export function suggestToolName(name: string, tools: Tool[], pluginId?: string): string {
  const namespaced = tools.filter(
    (tool) => 'pluginId' in tool && tool.name === namespacedToolName(tool.pluginId, name),
  );
  const suggestion = namespaced.find((tool) => 'pluginId' in tool && tool.pluginId === pluginId) ?? namespaced[0];
  return suggestion
    ? ` Did you mean "${suggestion.name}"?`
    : formatSuggestion(
        name,
        tools.map((tool) => tool.name),
      );
}
