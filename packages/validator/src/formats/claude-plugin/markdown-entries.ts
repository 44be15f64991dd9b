import { posix, sep } from 'node:path';
import type { AgentDefinition, PluginSkill, PromptTemplate } from '@dev3d/core';
import { CLAUDE_TOOLS } from '@dev3d/utils/claude-tools';
import { replacePlaceholders } from '@dev3d/utils/placeholders';
import { truncateText } from '../../diagnostics/wording.js';
import { readNameList, readStringField, toPromptTemplate } from '../../resources/entries.js';
import type { MarkdownFile } from '../../resources/front-matter.js';
import { listPlaceholderNames, ROOT_PLACEHOLDER } from './variables.js';

const MAX_DESCRIPTION_LENGTH = 1_536;
const UNSUPPORTED_SKILL_KEYS = ['disallowed-tools', 'model', 'effort', 'context', 'paths', 'hooks'];
const UNSUPPORTED_AGENT_KEYS = ['disallowedTools', 'effort', 'maxTurns', 'skills', 'memory', 'isolation'];
const UNSUPPORTED_VARIABLES = ['CLAUDE_PLUGIN_DATA', 'CLAUDE_SESSION_ID', 'CLAUDE_EFFORT'];

/** The contributions of one Markdown file. */
export interface MarkdownEntry {
  /** Relative to the plugin's directory. */
  path: string;
  name: string;
  skill?: PluginSkill;
  prompt?: PromptTemplate;
  agent?: AgentDefinition;
  /** Descriptions of the features that the file uses and this host does not implement. */
  unsupportedFeatures: string[];
}

function readFlag(file: MarkdownFile, key: string): boolean | undefined {
  const value = readStringField(file, key);
  return value === undefined ? undefined : /^(?:true|yes|on|1)$/i.test(value);
}

/** Defaults to the first paragraph of the body. */
function readDescription(file: MarkdownFile): string {
  const [firstParagraph = ''] = file.body.split(/\n[ \t]*\n/, 1);
  const description = readStringField(file, 'description') ?? firstParagraph.replace(/^#+ /, '');
  return [description, readStringField(file, 'when_to_use') ?? []].flat().join(' ');
}

/** `CLAUDE_PLUGIN_ROOT` and `user_config` remain for the host to expand. Tools resolve `.` to the workspace. */
function expandDirectories(body: string, path: string): string {
  return replacePlaceholders(body, (name) => {
    if (name === 'CLAUDE_SKILL_DIR') return posix.join(ROOT_PLACEHOLDER, posix.dirname(path));
    return name === 'CLAUDE_PROJECT_DIR' ? '.' : undefined;
  });
}

/** Claude Code counts arguments from 0 and may name them. A prompt template has `$1` to `$9`. */
function convertArguments(body: string, argumentNames: string[]): string {
  return body.replace(/\$(?:ARGUMENTS\[(\d)\]|(\w+))/g, (reference, subscript: string | undefined, word: string) => {
    const name = subscript ?? word;
    const index = /^\d$/.test(name) ? Number(name) : argumentNames.indexOf(name);
    return index >= 0 && index < 9 ? `$${index + 1}` : reference;
  });
}

function listUnsupportedFeatures({ header = {}, body }: MarkdownFile, keys: string[]): string[] {
  const variables = new Set(listPlaceholderNames([body]).filter((name) => UNSUPPORTED_VARIABLES.includes(name)));
  return [
    ...keys.filter((key) => key in header && header[key] !== 'inherit').map((key) => `"${key}"`),
    ...Array.from(variables, (name) => `\${${name}}`),
    ...(/(?:^|\s)!`[^`\n]+`|^```!/m.test(body) ? ['shell commands in its text'] : []),
  ];
}

export function toCommandEntry(file: MarkdownFile, baseName: string, filePath: string): MarkdownEntry {
  const path = filePath.replaceAll(sep, '/');
  const body = convertArguments(expandDirectories(file.body, path), readNameList(file, 'arguments') ?? []);
  const description = truncateText(readDescription(file), MAX_DESCRIPTION_LENGTH);
  const prompt = { ...toPromptTemplate(file, baseName), description, body };
  return {
    path,
    name: prompt.name,
    prompt,
    unsupportedFeatures: listUnsupportedFeatures(file, UNSUPPORTED_SKILL_KEYS),
  };
}

/** A skill is also a prompt template if it takes arguments, and only that if a model may not invoke it. */
export function toSkillEntry(file: MarkdownFile, directoryName: string, filePath: string): MarkdownEntry {
  const { prompt, ...entry } = toCommandEntry(file, directoryName, filePath);
  const { name, path } = entry;
  const isUserOnly = readFlag(file, 'disable-model-invocation') === true;
  const takesArguments = ['argument-hint', 'arguments'].some((key) => key in (file.header ?? {}));
  const isPrompt = isUserOnly || takesArguments || file.body.includes('$ARGUMENTS');
  const body = expandDirectories(file.body, path);
  const skill = { id: name, name, description: prompt?.description ?? '', body, tags: [], folder: posix.dirname(path) };
  return {
    ...entry,
    ...(!isUserOnly && { skill }),
    ...(isPrompt && readFlag(file, 'user-invocable') !== false && { prompt }),
  };
}

export function toAgentEntry(file: MarkdownFile, baseName: string, filePath: string): MarkdownEntry {
  const path = filePath.replaceAll(sep, '/');
  const name = readStringField(file, 'name') ?? baseName;
  const model = readStringField(file, 'model');
  const toToolName = (claudeName: string): string =>
    CLAUDE_TOOLS.find(({ claudeNames }) => claudeNames.includes(claudeName))?.name ?? claudeName;
  const tools = readNameList(file, 'tools')?.map(toToolName);
  const agent = {
    name,
    description: readDescription(file),
    instructions: expandDirectories(file.body, path),
    ...(tools && { tools: [...new Set(tools)] }),
    ...(model !== undefined && model !== 'inherit' && { model }),
  };
  return { path, name, agent, unsupportedFeatures: listUnsupportedFeatures(file, UNSUPPORTED_AGENT_KEYS) };
}
