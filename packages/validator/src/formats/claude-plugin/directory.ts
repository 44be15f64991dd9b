import { basename } from 'node:path';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { toPluginName } from '../directory-name.js';
import { readManifestFields } from '../manifest-fields.js';
import { convertUserConfig } from '../user-config.js';
import { createPluginManifest } from './create-manifest.js';
import { readHooks } from './hooks.js';
import { CLAUDE_MANIFEST, manifestSchema, type ClaudeManifest } from './manifest.js';
import { readMarkdownComponents, type MarkdownComponents } from './markdown-components.js';
import { readServers } from './servers.js';
import { findUnsupportedFeatures } from './unsupported-features.js';

function readComponents(directory: PluginDirectory, name: string, fields: ClaudeManifest): MarkdownComponents {
  const listIfPresent = (path: string): string[] => (directory.has(path) ? [path] : []);
  const skills = [...listIfPresent('skills'), ...(fields.skills ?? [])];
  return readMarkdownComponents(directory, name, {
    skills: skills.length === 0 && directory.has('SKILL.md') ? ['.'] : skills,
    prompts: fields.commands ?? listIfPresent('commands'),
    agents: fields.agents ?? listIfPresent('agents'),
  });
}

export function readClaudePlugin(directory: PluginDirectory): ReadResult {
  const hasManifest = directory.has(CLAUDE_MANIFEST);
  const defaultFields: ClaudeManifest = { name: toPluginName(basename(directory.root)) };
  const { fields, diagnostics: manifestDiagnostics } = hasManifest
    ? readManifestFields(directory, CLAUDE_MANIFEST, manifestSchema())
    : { fields: defaultFields, diagnostics: [] };
  const { name } = fields;
  if (name === undefined || manifestDiagnostics.some(({ severity }) => severity === 'error'))
    return { ok: false, ...(name !== undefined && { id: name }), diagnostics: manifestDiagnostics };

  const values = convertUserConfig(fields.userConfig ?? {});
  const components = readComponents(directory, name, fields);
  const { hooks: commandHooks, diagnostics: hookDiagnostics } = readHooks(fields, { directory, values });
  const { servers, diagnostics: serverDiagnostics } = readServers(fields, { directory, values });
  const manifest = createPluginManifest({ ...fields, name }, components, { servers, commandHooks, values });
  const diagnostics = [
    ...manifestDiagnostics,
    ...components.diagnostics,
    ...hookDiagnostics,
    ...serverDiagnostics,
    ...findUnsupportedFeatures(directory, fields),
  ];
  const generatedFiles = { [CLAUDE_MANIFEST]: JSON.stringify({ name }) };
  return { ok: true, id: name, manifest, diagnostics, ...(!hasManifest && { generatedFiles }) };
}
