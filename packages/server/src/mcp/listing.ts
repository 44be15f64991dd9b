import type { CommandInfo, Contributed, PromptTemplate, ToolInfo } from '@dev3d/core';
import { namespacedToolName } from '@dev3d/core/internal';
import { isIndirectCall, TOOL_SEARCH_TOOLS } from '@dev3d/host/llm';
import {
  isSpecType,
  type Prompt,
  type Resource,
  type ResourceTemplateType,
  type Tool,
} from '@modelcontextprotocol/server';
import type { HostView } from './host-view.js';
import { createProblemsTool } from './problems.js';
import { SKILL_FILE_TEMPLATE, toSkillResource } from './skill-resources.js';
import { hasNetworkAccess, toMcpTool } from './tools.js';
import { addValidFields } from './valid-fields.js';

/** Clients turn prompt names into slash commands, so they use the tool name format unless two would collide. */
export function indexPluginPrompts(view: HostView): Map<string, CommandInfo | PromptTemplate> {
  const { commands, prompts } = view.getContributions();
  const entryByName = new Map<string, CommandInfo | PromptTemplate>();
  for (const entry of [...commands, ...prompts]) {
    const prefix = `${entry.pluginId}:`;
    const localName = entry.name.startsWith(prefix) ? entry.name.slice(prefix.length) : entry.name;
    const shortName = namespacedToolName(entry.pluginId, localName);
    entryByName.getOrInsert(entryByName.has(shortName) ? prefix + localName : shortName, entry);
  }
  return entryByName;
}

/** `call_read_tool` is open-world if any tool that it can call is. A server's tool is, unless it declares otherwise. */
function listSearchTools(tools: Contributed<ToolInfo>[], networkedIds: Set<string>): Tool[] {
  const canReadOpenWorld = tools.some(
    (tool) =>
      tool.effect === 'read' && toMcpTool(tool, networkedIds.has(tool.pluginId)).annotations?.openWorldHint !== false,
  );
  return TOOL_SEARCH_TOOLS.map((tool) => toMcpTool(tool, canReadOpenWorld && isIndirectCall(tool.name)));
}

export function listTools(view: HostView): Tool[] {
  const problems = view.listProblems().filter(({ level }) => level !== 'notice');
  const networkedIds = new Set(view.host.records().flatMap((record) => (hasNetworkAccess(record) ? [record.id] : [])));
  const { tools } = view.getContributions();
  const listedTools = view.usesToolSearch
    ? listSearchTools(tools, networkedIds)
    : tools.map((tool) => toMcpTool(tool, networkedIds.has(tool.pluginId)));
  return [...listedTools, ...(problems.length > 0 ? [createProblemsTool(problems)] : [])];
}

export function listPrompts(view: HostView): Prompt[] {
  const entryByName = indexPluginPrompts(view);
  const pluginPrompts = [...entryByName].map(([name, { description, argumentHint = 'What follows the command' }]) => ({
    name,
    description,
    arguments: [{ name: 'text', description: argumentHint, required: false }],
  }));
  const serverPrompts = view.host.mcp
    .listPrompts(view.scope)
    .filter(({ name }) => !entryByName.has(name))
    .map(({ pluginId, server, name, ...fields }) => addValidFields({ name }, fields, isSpecType.Prompt));
  return [...pluginPrompts, ...serverPrompts];
}

export function listResources(view: HostView): Resource[] {
  const serverResources = view.host.mcp
    .listResources(view.scope)
    .map(({ pluginId, server, uri, ...fields }) => addValidFields({ uri, name: uri }, fields, isSpecType.Resource));
  return [...view.getContributions().skills.map(toSkillResource), ...serverResources];
}

export function listResourceTemplates(view: HostView): ResourceTemplateType[] {
  const hasSkillFiles = view.getContributions().skills.some((skill) => skill.folder !== undefined);
  const serverTemplates = view.host.mcp
    .listResourceTemplates(view.scope)
    .map(({ pluginId, server, uriTemplate, ...fields }) =>
      addValidFields({ uriTemplate, name: uriTemplate }, fields, isSpecType.ResourceTemplate),
    );
  return [...(hasSkillFiles ? [SKILL_FILE_TEMPLATE] : []), ...serverTemplates];
}
