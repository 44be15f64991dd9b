import type { Contributed, PluginSkill, ToolInfo, ToolResult } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { readSkillFileBytes } from '@dev3d/utils/skill-files';
import type { PluginHost } from '../host.js';
import { isRecord } from '@dev3d/utils/type-guards';

type Skill = Contributed<PluginSkill>;

export const READ_SKILL: ToolInfo = {
  name: 'read_skill',
  description: 'Gives the instructions of one of the skills that the system prompt lists, or a file that they name.',
  parameters: {
    type: 'object',
    properties: { id: { type: 'string' }, file: { type: 'string', description: 'Such as "references/api.md".' } },
    required: ['id'],
  },
  effect: 'read',
};

/** Qualifies a skill's id with its plugin's, since two plugins may use the same skill id. */
const getSkillKey = ({ pluginId, id }: Skill): string => `${pluginId}:${id}`;

/** Returns system prompt sections: the body of each of `inlineSkills`, and a list of `listedSkills` for `read_skill`. */
export function skillSections(inlineSkills: PluginSkill[], listedSkills: Skill[]): string[] {
  const listItems = listedSkills.map((skill) => `- ${getSkillKey(skill)}: ${skill.description}`);
  return [
    ...inlineSkills.map(({ name, body }) => `# Skill: ${name}\n${body}`),
    ...(listItems.length > 0 ? [[`# Skills that ${READ_SKILL.name} gives`, ...listItems].join('\n')] : []),
  ];
}

function readSkillFile(host: PluginHost, skill: Skill, file: string): ToolResult {
  const pluginDirectory = host.records().find(({ id }) => id === skill.pluginId)?.directory;
  const outcome = readSkillFileBytes(pluginDirectory, skill.folder, file);
  if ('reason' in outcome) return { ok: false, content: `"${file}" of the skill "${skill.id}" ${outcome.reason}.` };
  return { ok: true, content: new TextDecoder().decode(outcome.bytes), preview: `${skill.name}: ${file}` };
}

/** Handles a `read_skill` call. An unqualified skill id is accepted if only one plugin uses it. */
export function readSkill(host: PluginHost, args: unknown): ToolResult {
  const { id, file } = isRecord(args) ? args : {};
  const { skills } = host.contributions();
  const skillsWithId = skills.filter((candidate) => candidate.id === id);
  const skill =
    skills.find((candidate) => getSkillKey(candidate) === id) ??
    (skillsWithId.length === 1 ? skillsWithId[0] : undefined);
  if (skill && typeof file === 'string' && file !== '') return readSkillFile(host, skill, file);
  if (skill) return { ok: true, content: skill.body, preview: skill.name };
  const requestedId = typeof id === 'string' ? id : '';
  const hint = formatSuggestion(requestedId, skills.map(getSkillKey)) || ' Give an "id" that the system prompt lists.';
  return { ok: false, content: `There is no skill "${requestedId}".${hint}` };
}
