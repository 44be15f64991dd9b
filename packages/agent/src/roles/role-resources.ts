import type { ActiveContributions, PluginSkill, Role } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { listAllTools, suggestToolName } from '../tools/toolbox.js';

/** A role, and the plugin whose template it was. */
export type ResolvedRole = Role & { pluginId?: string; hiredAt?: number | null };

/** If two plugins have a skill with the same id, the role's own plugin takes precedence. */
export function getRoleSkills({ skillIds, pluginId }: ResolvedRole, { skills }: ActiveContributions): PluginSkill[] {
  return [...new Set(skillIds)].flatMap((id) => {
    const matches = skills.filter((skill) => skill.id === id);
    return matches.find((skill) => skill.pluginId === pluginId) ?? matches.slice(0, 1);
  });
}

/** Returns a warning for each tool and skill that the role lists and no plugin contributes. */
export function findUnresolvedNames(role: ResolvedRole, contributions: ActiveContributions): string[] {
  const tools = listAllTools(contributions);
  const skillIds = contributions.skills.map(({ id }) => id);
  const describeMissing = (noun: string, name: string): string =>
    `Role "${role.id}" lists the ${noun} "${name}", which nothing offers.`;
  return [
    ...role.allowedTools
      .filter((name) => !tools.some((tool) => tool.name === name))
      .map((name) => describeMissing('tool', name) + suggestToolName(name, tools, role.pluginId)),
    ...role.skillIds
      .filter((id) => !skillIds.includes(id))
      .map((id) => describeMissing('skill', id) + formatSuggestion(id, skillIds)),
  ];
}
