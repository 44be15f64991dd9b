import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Diagnostic, ResourceEntries, ResourceKind } from '@dev3d/core';
import type { DiagnosticCode } from '../diagnostics/codes.js';
import { createFileDiagnostic } from '../diagnostics/findings.js';
import { quote } from '../diagnostics/wording.js';
import { PluginDirectory } from '../plugin-directory.js';
import { toAgentDefinition, toPromptTemplate, toSkill } from './entries.js';
import { readMarkdown, InvalidFileError, type MarkdownFile } from './front-matter.js';

const MB = 1024 * 1024;
const LIMITS = { fileBytes: MB, directoryBytes: 16 * MB, files: 2_000 };

export interface ResourceResult<Kind extends ResourceKind> {
  /** Absolute. */
  directory: string;
  entries: ResourceEntries[Kind][];
  /** An invalid file causes a warning, and only that file is skipped. */
  diagnostics: Diagnostic[];
}

const ENTRY_CONVERTERS: {
  [Kind in ResourceKind]: (file: MarkdownFile, name: string, path: string) => ResourceEntries[Kind];
} = {
  skills: toSkill,
  prompts: toPromptTemplate,
  agents: toAgentDefinition,
};

const ENTRY_NOUNS: Record<ResourceKind, string> = { skills: 'skill', prompts: 'prompt', agents: 'agent' };

/** A file that may be an entry, with the name that its path implies. */
export type CandidateFile = [file: string, name: string];

interface EntryReader<Entry> {
  listFiles: (absolutePath: string) => CandidateFile[];
  /** `path` is relative to the plugin's directory. Throws `InvalidFileError` to skip the file. */
  convert: (file: MarkdownFile, name: string, path: string) => Entry;
}

type EntriesResult<Entry> = Omit<ResourceResult<ResourceKind>, 'entries'> & { entries: Entry[] };

/** For a format in which an invalid resource directory does not reject the plugin. */
export function downgradeToWarning(diagnostic: Diagnostic): Diagnostic {
  return diagnostic.severity === 'error' ? { ...diagnostic, severity: 'warning', code: 'resource-folder' } : diagnostic;
}

export function listCandidateFiles(kind: ResourceKind, directory: string): CandidateFile[] {
  const names = readdirSync(directory).filter((name) => !name.startsWith('.'));
  if (kind === 'skills') return names.sort().map((name) => [join(directory, name, 'SKILL.md'), name]);
  const markdown = names.filter((name) => /\.md$/i.test(name) && !/^readme\.md$/i.test(name));
  return markdown.sort().map((name) => [join(directory, name), name.slice(0, -'.md'.length)]);
}

/** Detects an entry of the skills directory that has no `SKILL.md` but is evidently intended as a skill. */
function findMisnamedSkillFile(
  plugin: PluginDirectory,
  entryPath: string,
): [file: string, problem: InvalidFileError] | undefined {
  if (basename(entryPath) === 'SKILL.md')
    return [
      entryPath,
      new InvalidFileError('It has no directory of its own.', "Move it into one that has the skill's name."),
    ];
  if (plugin.probe(relative(plugin.root, entryPath)) !== 'not-a-file' || !statSync(entryPath).isDirectory())
    return undefined;
  // `skill.md` works only on a case-insensitive file system, and an editor may append an extension.
  const name = readdirSync(entryPath).find((fileName) => /^skills?\.md(?:\.txt|\.md)?$/i.test(fileName));
  if (name === undefined || name === 'SKILL.md') return undefined;
  return [join(entryPath, name), new InvalidFileError('It is not read under that name.', 'Rename it SKILL.md.')];
}

/**
 * Reads a plugin's directory of skills (`<name>/SKILL.md`), prompts or agents (`<name>.md`). Nothing outside the plugin is
 * read, whatever `resourcePath` is and wherever links lead.
 *
 * @example
 * const { entries, diagnostics } = readResourceDirectory('plugins/notes', 'skills', 'skills');
 */
export function readResourceDirectory<Kind extends ResourceKind>(
  pluginDirectory: string,
  kind: Kind,
  resourcePath: string,
): ResourceResult<Kind> {
  return readResources(new PluginDirectory(pluginDirectory), kind, resourcePath);
}

export function readResources<Kind extends ResourceKind>(
  plugin: PluginDirectory,
  kind: Kind,
  resourcePath: string,
): ResourceResult<Kind> {
  const listFiles = (directory: string): CandidateFile[] => listCandidateFiles(kind, directory);
  return readResourceEntries(plugin, kind, resourcePath, { listFiles, convert: ENTRY_CONVERTERS[kind] });
}

/** Reads the files at `resourcePath` within the limits of a resource directory, by a format's own rules. */
export function readResourceEntries<Entry>(
  plugin: PluginDirectory,
  kind: ResourceKind,
  resourcePath: string,
  { listFiles, convert }: EntryReader<Entry>,
): EntriesResult<Entry> {
  const pluginDirectory = plugin.root;
  const directory = resolve(pluginDirectory, resourcePath);
  const result: EntriesResult<Entry> = { directory, entries: [], diagnostics: [] };
  const report = (
    code: DiagnosticCode,
    file: string,
    { cause, mend: fix, position }: InvalidFileError,
  ): EntriesResult<Entry> => {
    const displayPath = plugin.getDisplayPath(relative(pluginDirectory, file));
    result.diagnostics.push({ ...createFileDiagnostic(displayPath, { code, cause, mend: fix }), ...position });
    return result;
  };

  const relativePath = relative(pluginDirectory, directory);
  const state =
    relativePath.split(sep)[0] === '..' || isAbsolute(relativePath) ? 'outside' : plugin.probe(relativePath);
  if (state === 'outside') {
    const problem = new InvalidFileError(
      `${quote(resourcePath)} leads outside the plugin's directory.`,
      'Move it into the plugin.',
    );
    return report('resource-outside', directory, problem);
  }
  let files: CandidateFile[];
  try {
    files = listFiles(directory);
  } catch {
    const problem = new InvalidFileError(
      `${quote(resourcePath)} is not a readable directory.`,
      'Create it, or correct the path.',
    );
    return report('resource-folder', directory, problem);
  }

  let remainingBytes = LIMITS.directoryBytes;
  const readEntryFile = (file: string, name: string): MarkdownFile => {
    const { size } = statSync(file);
    if (size > LIMITS.fileBytes)
      throw new InvalidFileError('It is larger than 1 MB.', 'Move part of it to another file.');
    remainingBytes -= size;
    const markdown = readMarkdown(readFileSync(file));
    if (markdown.syntaxError) {
      const { cause, mend: fix, position } = markdown.syntaxError;
      const message = `The ${ENTRY_NOUNS[kind]} ${quote(name)} is loaded with its invalid values as text. ${cause}`;
      report('front-matter-syntax', file, new InvalidFileError(message, fix, position));
    }
    for (const { key, comment, position } of markdown.truncatedValues) {
      const cause = `The ${quote(key)} of ${ENTRY_NOUNS[kind]} ${quote(name)} is truncated before ${quote(comment)}, because an unquoted "#" starts a YAML comment.`;
      const fix = 'Put the value in quotes, or move the comment to an unindented line of its own.';
      report('front-matter-comment', file, new InvalidFileError(cause, fix, position));
    }
    return markdown;
  };
  for (const [index, [file, name]] of files.entries()) {
    if (index === LIMITS.files || remainingBytes < 0) {
      const cause = `The directory contains more than ${LIMITS.files} entries or 16 MB; ${quote(name)} and later entries are skipped.`;
      return report('resource-folder', directory, new InvalidFileError(cause, 'Make it smaller.'));
    }
    const path = relative(pluginDirectory, file);
    const fileState = plugin.probe(path);
    try {
      if (fileState === 'outside')
        throw new InvalidFileError("It is a link out of the plugin's directory.", 'Copy the file in.');
      const misnamed = fileState === 'missing' && kind === 'skills' && findMisnamedSkillFile(plugin, dirname(file));
      if (misnamed) report('resource-file', ...misnamed);
      if (fileState !== 'missing' && fileState !== 'not-a-file')
        result.entries.push(convert(readEntryFile(file, name), name, path));
    } catch (error) {
      const problem =
        error instanceof InvalidFileError
          ? error
          : new InvalidFileError(`It cannot be read: ${String(error)}.`, 'Fix the file.');
      const cause = `The ${ENTRY_NOUNS[kind]} ${quote(name)} is skipped. ${problem.cause}`;
      report('resource-file', file, new InvalidFileError(cause, problem.mend, problem.position));
    }
  }
  return result;
}
