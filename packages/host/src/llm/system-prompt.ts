import type { Contributed, PluginSkill } from '@dev3d/core';
import type { PluginHost } from '../host.js';
import type { HookOptions } from '../api/dispatcher.js';
import { hookedPrompt } from './hooked-prompt.js';
import { skillSections } from './skills.js';

export interface PromptOptions extends HookOptions {
  /** The application's system prompt. Plugins' `agent.start` hooks read it, and may rewrite it. */
  system?: string;
  /** The user's message, which is passed to the hooks. */
  prompt?: string;
  /** The start of the system prompt. Plugins cannot read or change it. */
  preamble?: string;
  /** Selects the skills whose body is inlined. The rest are listed for the `read_skill` tool. Default: none. */
  inline?: (skill: Contributed<PluginSkill>) => boolean;
}

/**
 * Builds the system prompt for one turn: `preamble`, then `system` and the skills as modified by the `agent.start`
 * hooks, then the plugins' context. A hook that fails is logged and skipped.
 */
export async function systemPromptFor(host: PluginHost, options: PromptOptions = {}): Promise<string> {
  const { system = '', prompt, preamble = '', inline = () => false, signal, caller } = options;
  await host.learn({ waitFor: 'fast' });
  const turn = { sessionId: caller?.sessionId ?? 'default', roleId: caller?.roleId ?? 'assistant', prompt };
  const { skills } = host.contributions();
  const sections = skillSections(
    skills.filter(inline),
    skills.filter((skill) => !inline(skill)),
  );
  const systemPrompt = [system, ...sections].filter(Boolean).join('\n\n');
  return (await hookedPrompt(host, { ...turn, root: true, systemPrompt, preamble }, { signal, caller })).system;
}
