import type { AgentDefinition, PluginSkill, PromptTemplate } from '@dev3d/core';
import { replacePlaceholders } from '@dev3d/utils/placeholders';
import type { PluginInstance } from './plugin-instance.js';

interface DeclaredResources {
  skills: PluginSkill[];
  prompts: PromptTemplate[];
  agents: AgentDefinition[];
}

/** Returns the skills, prompts and agents in a manifest, with its `textPlaceholders` expanded. */
export function listDeclaredResources({ manifest, configuration, definition }: PluginInstance): DeclaredResources {
  const { resources, textPlaceholders = {} } = manifest.foreign ?? {};
  const expandText = (text: string): string =>
    replacePlaceholders(text, (name) => {
      const source = Object.hasOwn(textPlaceholders, name) ? textPlaceholders[name] : undefined;
      if (source === undefined) return undefined;
      return source === 'directory' ? definition.report.directory : String(configuration.settings[source.setting]);
    });
  return {
    skills: manifest.contributes.skills.map((skill) => ({ ...skill, body: expandText(skill.body) })),
    prompts: (resources?.prompts ?? []).map((prompt) => ({ ...prompt, body: expandText(prompt.body) })),
    agents: (resources?.agents ?? []).map((agent) => ({ ...agent, instructions: expandText(agent.instructions) })),
  };
}
