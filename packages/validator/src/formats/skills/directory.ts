import { basename } from 'node:path';
import * as z from 'zod/mini';
import { createFileDiagnostic } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { matching } from '../../schema/fields.js';
import { withMetadata } from '../../schema/metadata.js';
import { createPluginManifest } from '../claude-plugin/create-manifest.js';
import { readMarkdownComponents } from '../claude-plugin/markdown-components.js';
import { PLUGIN_NAME, PLUGIN_NAME_RULE, toPluginName } from '../directory-name.js';
import { readManifestFields } from '../manifest-fields.js';

/** Written by `pack`, because an installed plugin's directory has another name than its source. */
export const NAME_FILE = 'dev3d-skills.json';

const SKILL_DIRECTORIES = ['.', 'skills', '.agents/skills', '.claude/skills'];

/** Returns the paths that are one skill, or that contain skill directories. */
export function findSkillPaths(directory: PluginDirectory): string[] {
  if (directory.has('SKILL.md')) return ['.'];
  return SKILL_DIRECTORIES.filter((path) =>
    directory.listEntries(path).some((name) => !name.startsWith('.') && directory.has(`${path}/${name}/SKILL.md`)),
  );
}

/** A directory named `skills` says nothing about its content, so its parent's name is used too. */
function getDirectoryName({ root }: PluginDirectory): string {
  const name = basename(root);
  return toPluginName(name === 'skills' ? `${basename(root.slice(0, -name.length))}-skills` : name);
}

function readNameFile(directory: PluginDirectory) {
  const formatVersion = withMetadata(z.literal(1), { expected: 'the number 1, or upgrade dev3d' });
  const schema = z.object({ formatVersion, name: matching(PLUGIN_NAME, PLUGIN_NAME_RULE) });
  return directory.has(NAME_FILE) ? readManifestFields(directory, NAME_FILE, schema) : undefined;
}

export function readSkillsDirectory(directory: PluginDirectory): ReadResult {
  const nameFile = readNameFile(directory);
  const nameDiagnostics = nameFile?.diagnostics ?? [];
  if (nameDiagnostics.some(({ severity }) => severity === 'error')) return { ok: false, diagnostics: nameDiagnostics };

  const defaultName = nameFile?.fields.name ?? getDirectoryName(directory);
  const components = readMarkdownComponents(directory, defaultName, { skills: findSkillPaths(directory) });
  const diagnostics = [...nameDiagnostics, ...components.diagnostics];
  const entries = new Map([...components.prompts, ...components.skills].map((entry) => [entry.name, entry]));
  const [firstEntry] = entries.values();
  if (!firstEntry) {
    const cause = 'The directory contains no valid skill.';
    const finding = { code: 'foreign-manifest', cause, mend: 'Fix a SKILL.md that a warning names.' } as const;
    return { ok: false, diagnostics: [createFileDiagnostic(directory.getDisplayPath('.'), finding), ...diagnostics] };
  }

  const isOneSkill = directory.has('SKILL.md');
  const name = isOneSkill && !nameFile ? toPluginName(firstEntry.name) : defaultName;
  const description = isOneSkill ? firstEntry.description : `Skills: ${[...entries.keys()].slice(0, 20).join(', ')}`;
  const manifest = createPluginManifest({ name, description }, components);
  const generatedFiles = { [NAME_FILE]: JSON.stringify({ formatVersion: 1, name }) };
  return { ok: true, id: name, manifest, diagnostics, ...(!nameFile && { generatedFiles }) };
}
