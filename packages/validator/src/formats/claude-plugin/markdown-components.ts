import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { AgentDefinition, Diagnostic, PluginSkill, PromptTemplate, ResourceKind } from '@dev3d/core';
import type { DiagnosticCode } from '../../diagnostics/codes.js';
import { createFileDiagnostic } from '../../diagnostics/findings.js';
import { quote } from '../../diagnostics/wording.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import {
  downgradeToWarning,
  listCandidateFiles,
  readResourceEntries,
  type CandidateFile,
} from '../../resources/resource-directory.js';
import { toAgentEntry, toCommandEntry, toSkillEntry, type MarkdownEntry } from './markdown-entries.js';

const MAX_PATHS = 256;
const MAX_NESTING_DEPTH = 3;
const CONVERTERS = { skills: toSkillEntry, prompts: toCommandEntry, agents: toAgentEntry };

export interface MarkdownComponents {
  skills: PluginSkill[];
  prompts: PromptTemplate[];
  agents: AgentDefinition[];
  diagnostics: Diagnostic[];
}

/** A file in a subdirectory is named `<subdirectory>:<file>`. */
function listNestedFiles(kind: ResourceKind, path: string, depth: number): CandidateFile[] {
  const subdirectories = depth < MAX_NESTING_DEPTH ? readdirSync(path, { withFileTypes: true }) : [];
  const nestedFiles = subdirectories
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .flatMap(({ name: directoryName }) =>
      listNestedFiles(kind, join(path, directoryName), depth + 1).map(([file, name]): CandidateFile => [
        file,
        `${directoryName}:${name}`,
      ]),
    );
  return [...listCandidateFiles(kind, path), ...nestedFiles];
}

/** `path` is one Markdown file, one skill's directory, or a directory of either. `rootName` names a top-level skill. */
function listComponentFiles(kind: ResourceKind, path: string, rootName: string | undefined): CandidateFile[] {
  if (statSync(path).isFile())
    return [[path, basename(kind === 'skills' ? join(path, '..') : path.replace(/\.md$/i, ''))]];
  if (kind !== 'skills') return listNestedFiles(kind, path, 0);
  const isOneSkill = readdirSync(path).includes('SKILL.md');
  return isOneSkill ? [[join(path, 'SKILL.md'), rootName ?? basename(path)]] : listCandidateFiles(kind, path);
}

/** Reads the skills, commands and agents at `paths`, by Claude Code's rules: every front-matter field is optional. */
export function readMarkdownComponents(
  directory: PluginDirectory,
  pluginName: string,
  paths: Partial<Record<ResourceKind, string[]>>,
): MarkdownComponents {
  const components: MarkdownComponents = { skills: [], prompts: [], agents: [], diagnostics: [] };
  const pathsByName = new Map<string, string>();
  const addEntry = ({ path, name, skill, prompt, agent, unsupportedFeatures }: MarkdownEntry, kind: string): void => {
    const warn = (code: DiagnosticCode, cause: string, fix: string): void =>
      void components.diagnostics.push(
        createFileDiagnostic(directory.getDisplayPath(path), { code, cause, mend: fix }),
      );
    const earlierPath = pathsByName.getOrInsert(`${kind}:${name}`, path);
    if (earlierPath !== path)
      return warn('duplicate-entry', `${quote(name)} is also the name of ${quote(earlierPath)}.`, 'Rename one.');
    if (skill) components.skills.push(skill);
    if (agent) components.agents.push(agent);
    if (prompt && !components.prompts.some((other) => other.name === name)) components.prompts.push(prompt);
    if (unsupportedFeatures.length === 0) return;
    const cause = `${quote(name)} uses features of Claude Code that have no effect here: ${unsupportedFeatures.join(', ')}.`;
    warn('feature-unsupported', cause, 'The rest of the file applies.');
  };

  const visitedFiles = new Set<string>();
  for (const kind of ['skills', 'prompts', 'agents'] as const) {
    const listFiles = (path: string): CandidateFile[] => {
      directory.inputs.add(path);
      const files = listComponentFiles(kind, path, path === directory.root ? pluginName : undefined);
      return files.filter(([file]) => !visitedFiles.has(file) && visitedFiles.add(file));
    };
    for (const path of paths[kind]?.slice(0, MAX_PATHS) ?? []) {
      const result = readResourceEntries(directory, kind, path, { listFiles, convert: CONVERTERS[kind] });
      components.diagnostics.push(...result.diagnostics.map(downgradeToWarning));
      for (const entry of result.entries) addEntry(entry, kind);
    }
  }
  return components;
}
