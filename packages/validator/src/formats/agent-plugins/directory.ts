import { API_VERSION, type PluginManifest } from '@dev3d/core';
import { MANIFEST_FILE, createEmptyContributions } from '@dev3d/core/internal';
import { createFileDiagnostic, Findings } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { downgradeToWarning, readResources, type ResourceResult } from '../../resources/resource-directory.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readDocument } from '../../schema/read-document.js';
import { manifestSchema } from './manifest.js';
import { readServers } from './servers.js';

/** Downgrades errors to warnings, so that invalid skills do not reject the plugin. */
function readSkills(directory: PluginDirectory): Omit<ResourceResult<'skills'>, 'directory'> {
  if (directory.probe('skills') === 'missing') return { entries: [], diagnostics: [] };
  const { entries, diagnostics } = readResources(directory, 'skills', 'skills');
  return { entries, diagnostics: diagnostics.map(downgradeToWarning) };
}

export function readAgentPlugin(directory: PluginDirectory): ReadResult {
  if (directory.probe(MANIFEST_FILE) === 'outside') {
    const cause = `${MANIFEST_FILE} is a link out of the plugin's directory.`;
    const finding = { code: 'manifest-unreadable', cause, mend: 'Copy the file in.' } as const;
    return { ok: false, diagnostics: [createFileDiagnostic(directory.getDisplayPath(MANIFEST_FILE), finding)] };
  }
  const json = directory.readManifestJson(MANIFEST_FILE);
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };

  const findings = new Findings();
  const fields = readDocument(manifestSchema(), new FieldCursor(findings, json.value, 'agent-plugins-manifest'));
  const { name, version, description = '', author, homepage, license } = fields;
  const diagnostics = json.locate(findings.list);
  if (findings.hasErrors || name === undefined)
    return { ok: false, ...(name !== undefined && { id: name }), diagnostics };

  const skills = readSkills(directory);
  const { servers, diagnostics: serverDiagnostics } = readServers(directory);
  const manifest: PluginManifest = {
    id: name,
    name,
    version: version?.trim() ? version : '0.0.0',
    description,
    apiVersion: API_VERSION,
    ...(author?.name !== undefined && { author: author.name }),
    ...(homepage !== undefined && /^https?:\/\//.test(homepage) && { homepage }),
    ...(license !== undefined && { license }),
    permissions: [
      ...(skills.entries.length > 0 ? (['skills'] as const) : []),
      ...(servers.length > 0 ? (['tools'] as const) : []),
    ],
    settings: [],
    contributes: { ...createEmptyContributions(), skills: skills.entries },
    // Providers reject a dot in a tool name. Plugin names have no underscores, so the prefix stays unique.
    foreign: { toolPrefix: `${name.replaceAll('.', '_')}__`, servers },
  };
  return { ok: true, id: name, manifest, diagnostics: [...diagnostics, ...skills.diagnostics, ...serverDiagnostics] };
}
