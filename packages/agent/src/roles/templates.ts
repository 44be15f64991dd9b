import type { ActiveContributions, AgentDefinition, Contributed, Role } from '@dev3d/core';
import { TOOL_ALIASES } from '@dev3d/utils/tool-aliases';
import { readAsContributions } from '../config/manifest-rules.js';
import { listAllTools } from '../tools/toolbox.js';

/** A role with the defaults that one in a manifest gets. */
export function createRole(id: string, title: string, overrides: Partial<Role> = {}): Role {
  const [role] = readAsContributions({ roleTemplates: [{ id: '-', displayName: '-', title: '-' }] }).lists
    .roleTemplates;
  return { ...(role as Role), id, displayName: id, title, ...overrides };
}

const listToolNames = (contributions: ActiveContributions): string[] =>
  listAllTools(contributions).map(({ name }) => name);

/** Returns the default role, for a run that names none. */
export function createAssistantRole(contributions: ActiveContributions): Role {
  return createRole('assistant', 'a capable assistant that works in a workspace', {
    allowedTools: listToolNames(contributions),
  });
}

function convertAgentDefinition(
  { name, description, instructions, tools, model, pluginId }: Contributed<AgentDefinition>,
  contributions: ActiveContributions,
): Contributed<Role> {
  const offeredNames = listToolNames(contributions);
  const resolveAlias = (tool: string): string =>
    offeredNames.includes(tool) ? tool : (TOOL_ALIASES.get(tool) ?? tool);
  const allowedTools = tools ? [...new Set(tools.map(resolveAlias))] : offeredNames;
  const role = createRole(name, description || name, { mission: instructions, allowedTools });
  return { ...role, modelPolicy: { ...role.modelPolicy, preferredModelId: model }, pluginId };
}

/** The roles in manifests, and then the definitions in registered `agents` directories. */
export function listRoleTemplates(contributions: ActiveContributions): Contributed<Role>[] {
  return [
    ...contributions.roleTemplates,
    ...contributions.agents.map((definition) => convertAgentDefinition(definition, contributions)),
  ];
}
