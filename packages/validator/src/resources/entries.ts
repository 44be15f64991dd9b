import { dirname, sep } from 'node:path';
import type { AgentDefinition, PluginSkill, PromptTemplate } from '@dev3d/core';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { quote } from '../diagnostics/wording.js';
import { InvalidFileError, type MarkdownFile } from './front-matter.js';

const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1_024;

export function readStringField({ header }: MarkdownFile, key: string): string | undefined {
  const value = header?.[key] ?? '';
  // YAML reads a description such as `[draft]` as a list.
  if (key === 'description' && isStringList(value)) return `[${value.join(', ')}]`;
  if (typeof value !== 'string') throw new InvalidFileError(`"${key}" is not text.`, 'Put it in quotes.');
  return value.trim() || undefined;
}

function readRequiredField(file: MarkdownFile, key: string): string {
  const value = readStringField(file, key);
  if (value !== undefined) return value;
  throw new InvalidFileError(`It has no "${key}".`, `Add "${key}: …" between two lines of "---" at its start.`);
}

/** A list, or names with commas or spaces between them. */
export function readNameList({ header }: MarkdownFile, key: string): string[] | undefined {
  const value = header?.[key];
  if (value == null) return undefined;
  if (typeof value === 'string') return value.match(/[^\s,(]+(?:\([^()]*\))?/g) ?? [];
  if (Array.isArray(value) && value.every((name) => typeof name === 'string')) return value;
  throw new InvalidFileError(`"${key}" is not a list of names.`, `Write it as "${key}: one, two".`);
}

export function toSkill(file: MarkdownFile, directoryName: string, path: string): PluginSkill {
  const name = readRequiredField(file, 'name');
  const description = readRequiredField(file, 'description');
  if (name.length > MAX_NAME_LENGTH || !/^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name)) {
    const fix = `Use up to ${MAX_NAME_LENGTH} lower-case letters and digits, with single hyphens between them.`;
    throw new InvalidFileError(`Its name is ${quote(name)}.`, fix);
  }
  if (name !== directoryName) {
    throw new InvalidFileError(
      `Its name is ${quote(name)}, but its directory is ${quote(directoryName)}.`,
      'Make them the same.',
    );
  }
  if (Array.from(description).length > MAX_DESCRIPTION_LENGTH) {
    throw new InvalidFileError(`Its description is longer than ${MAX_DESCRIPTION_LENGTH} characters.`, 'Shorten it.');
  }
  return { id: name, name, description, body: file.body, tags: [], folder: dirname(path).replaceAll(sep, '/') };
}

/** YAML reads `[optional: file]` as a list that contains a mapping. */
function formatHintItem(item: unknown): string {
  if (!isRecord(item)) return String(item);
  return Object.entries(item)
    .map((pair) => pair.join(': '))
    .join(', ');
}

export function toPromptTemplate(file: MarkdownFile, baseName: string): PromptTemplate {
  const hint = file.header?.['argument-hint'];
  // YAML reads the usual `[file]` as a list.
  const argumentHint = Array.isArray(hint)
    ? `[${hint.map(formatHintItem).join(', ')}]`
    : readStringField(file, 'argument-hint');
  return {
    name: readStringField(file, 'name') ?? baseName,
    description: readStringField(file, 'description') ?? '',
    ...(argumentHint !== undefined && { argumentHint }),
    body: file.body,
  };
}

export function toAgentDefinition(file: MarkdownFile, baseName: string): AgentDefinition {
  const tools = readNameList(file, 'tools');
  const model = readStringField(file, 'model');
  return {
    name: readStringField(file, 'name') ?? baseName,
    description: readRequiredField(file, 'description'),
    instructions: file.body,
    ...(tools && { tools }),
    ...(model !== undefined && { model }),
  };
}
