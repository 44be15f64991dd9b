import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ToolResult } from '@dev3d/core';
import { MASK } from '@dev3d/host/llm';
import * as z from 'zod';
import { defineBuiltInTool, type BuiltInToolContext } from './built-in-tool.js';
import { isCredentialFile } from './credential-files.js';
import { readText, writeText } from './text-files.js';
import type { Workspace } from './workspace.js';

const MAX_LINES = 1000;
const MAX_ENTRIES = 1000;
const MAX_MATCHES = 200;
const SKIPPED_DIRECTORIES = new Set(['.git', 'node_modules']);

const path = z.string().min(1).describe('Relative to the workspace.');
const directoryPath = z.string().default('.').describe('Relative to the workspace.');
const positiveCount = z.number().min(1).transform(Math.floor);

/** Reads a file for the model, after the operator's approval if it is a credential file. */
async function readApprovedText(
  path: string,
  { workspace, requireCredentialApproval }: BuiltInToolContext,
): Promise<string> {
  const file = workspace.resolveReadable(path);
  const text = await readText(file, path);
  if (await isCredentialFile([file, path], text)) await requireCredentialApproval(file);
  return text;
}

const readFile = defineBuiltInTool(
  { name: 'read_file', effect: 'read', description: `Reads a text file, up to ${MAX_LINES} lines at a time.` },
  {
    path,
    offset: positiveCount.default(1).describe('The first line.'),
    limit: positiveCount.default(MAX_LINES).describe('How many lines.'),
  },
  ({ path, offset, limit }, context) =>
    async () => {
      const lines = (await readApprovedText(path, context)).split(/(?<=\n)/);
      if (offset > lines.length) return { ok: false, content: `"${path}" has only ${lines.length} lines.` };
      const end = offset - 1 + limit;
      const continuationNote =
        end < lines.length ? `[The file has ${lines.length} lines. Read on with offset ${end + 1}.]` : '';
      return { ok: true, content: lines.slice(offset - 1, end).join('') + continuationNote };
    },
);

const listDir = defineBuiltInTool(
  { name: 'list_dir', effect: 'read', description: 'Lists a directory. Names of directories end with a slash.' },
  { path: directoryPath },
  ({ path }, { workspace }) =>
    async () => {
      const realPath = workspace.resolveReadable(path);
      // The host creates a missing workspace only when a plugin starts.
      const entries = await readdir(realPath, { withFileTypes: true }).catch((error: unknown) => {
        if (realPath === workspace.root) return [];
        throw error;
      });
      const names = entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : '')).sort();
      if (names.length > MAX_ENTRIES) names.splice(MAX_ENTRIES, Infinity, `[${names.length - MAX_ENTRIES} more]`);
      return { ok: true, content: names.join('\n') || 'The directory is empty.' };
    },
);

/** Yields the files under `start`. It follows no symlink, so it cannot leave that directory. */
async function* walkFiles(start: string, workspace: Workspace): AsyncIterable<string> {
  for (const entry of await readdir(start, { withFileTypes: true }).catch(() => [])) {
    const child = join(start, entry.name);
    if (entry.isFile()) yield child;
    else if (entry.isDirectory() && !SKIPPED_DIRECTORIES.has(entry.name) && !workspace.isHidden(child))
      yield* walkFiles(child, workspace);
  }
}

const searchFiles = defineBuiltInTool(
  {
    name: 'search_files',
    effect: 'read',
    description:
      'Finds the lines that contain a text, ignoring case. It skips .git, node_modules, links and credential files.',
  },
  { query: z.string().min(1).describe('Plain text, not a pattern.'), path: directoryPath },
  ({ query, path }, context) =>
    async () => {
      const { host, workspace, signal } = context;
      const start = workspace.resolveReadable(path);
      const lowerCaseQuery = query.toLowerCase();
      const matches: string[] = [];
      const skipped: string[] = [];
      const isDirectory = (await stat(start)).isDirectory();
      for await (const file of isDirectory ? walkFiles(start, workspace) : [start]) {
        signal.throwIfAborted();
        const text = await (isDirectory ? readText(file, path).catch(() => '') : readApprovedText(path, context));
        // Before matching, so that the result does not reveal whether a credential file contains `query`.
        if (isDirectory && (await isCredentialFile([file], text))) {
          skipped.push(workspace.toRelativePath(file));
          continue;
        }
        if (!text.toLowerCase().includes(lowerCaseQuery)) continue;
        const name = workspace.toRelativePath(file);
        for (const [index, line] of text.split(/\r?\n/).entries()) {
          const matchIndex = line.toLowerCase().indexOf(lowerCaseQuery);
          if (matchIndex < 0) continue;
          if (matches.length === MAX_MATCHES) return { ok: true, content: `${matches.join('\n')}\n[There are more.]` };
          matches.push(
            `${name}:${index + 1}: ${host.redactor.slice(line, Math.max(0, matchIndex - 300), matchIndex + 300).trim()}`,
          );
        }
      }
      const note =
        skipped.length > 0 ? `\n[Credential files were not searched: ${skipped.slice(0, MAX_MATCHES).join(', ')}]` : '';
      return { ok: true, content: (matches.join('\n') || 'Nothing contains that text.') + note };
    },
);

async function replaceText(file: string, displayPath: string, before: string, after: string): Promise<ToolResult> {
  if (before !== '' && after.includes(MASK) && !before.includes(MASK)) {
    return {
      ok: false,
      content: `${MASK} stands for a value that is hidden from you, and writing it would destroy that. Use edit_file on other parts.`,
    };
  }
  await writeText(file, displayPath, after);
  return { ok: true, content: `Wrote ${displayPath}.`, affectsPaths: [displayPath] };
}

const writeFile = defineBuiltInTool(
  {
    name: 'write_file',
    effect: 'write',
    description: 'Creates a text file with its parent directories, or replaces all of it.',
  },
  { path, content: z.string() },
  ({ path, content }, { workspace }) => {
    workspace.resolveWritable(path);
    return async () => {
      // Checked again, because symlinks may have changed while the approval was pending.
      const file = workspace.resolveWritable(path);
      return replaceText(file, workspace.toRelativePath(file), await readText(file, path).catch(() => ''), content);
    };
  },
);

const editFile = defineBuiltInTool(
  { name: 'edit_file', effect: 'write', description: 'Replaces a passage that occurs exactly once in a text file.' },
  { path, old_text: z.string().min(1), new_text: z.string() },
  ({ path, old_text, new_text }, context) => {
    const { workspace } = context;
    workspace.resolveWritable(path);
    return async () => {
      // Whether `old_text` matches reveals content, so an edit is also a read.
      const text = await readApprovedText(path, context);
      const file = workspace.resolveWritable(path);
      const onlyCrlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text);
      const matchLineEndings = (passage: string): string => (onlyCrlf ? passage.replace(/\r?\n/g, '\r\n') : passage);
      const oldText = matchLineEndings(old_text);
      const matchIndex = text.indexOf(oldText);
      if (matchIndex < 0)
        return { ok: false, content: `old_text is not in "${path}". Read the file, and copy the passage exactly.` };
      if (text.includes(oldText, matchIndex + 1))
        return { ok: false, content: `old_text occurs more than once in "${path}". Give more of the text around it.` };
      return replaceText(
        file,
        workspace.toRelativePath(file),
        text,
        text.slice(0, matchIndex) + matchLineEndings(new_text) + text.slice(matchIndex + oldText.length),
      );
    };
  },
);

export const FILE_TOOLS = [readFile, listDir, searchFiles, writeFile, editFile];
