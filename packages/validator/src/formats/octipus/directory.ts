import { API_VERSION, type PluginManifest } from '@dev3d/core';
import { MANIFEST_FILE, createEmptyContributions } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { Findings } from '../../diagnostics/findings.js';
import { quote } from '../../diagnostics/wording.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readDocument } from '../../schema/read-document.js';
import { validateEntry } from '../entry.js';
import { findBunUsage } from './bun-usage.js';
import { manifestSchema } from './manifest.js';
import { readTools } from './tools.js';

/** Such code often catches the `ReferenceError`, and then returns a wrong result instead of failing. */
function warnAboutBun(directory: PluginDirectory, entry: string, cursor: FieldCursor): void {
  const found = findBunUsage(directory, entry);
  if (!found) return;
  const predicate = `needs Bun: ${quote(found.file)} uses ${quote(found.usage)}, and plugins run on Node.js here`;
  cursor.report('feature-unsupported', predicate, 'Use the equivalent built-in module of Node.js.');
}

export function readOctipusDirectory(directory: PluginDirectory): ReadResult {
  const json = directory.readManifestJson(MANIFEST_FILE);
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };

  const findings = new Findings();
  const cursor = new FieldCursor(findings, json.value, 'octipus-manifest');
  const fields = readDocument(manifestSchema(), cursor);
  const { name, version, description, author, main, capabilities = {}, secrets = {} } = fields;
  const tools =
    capabilities.tools === undefined
      ? readTools(fields.tools, cursor.child('tools'))
      : readTools(capabilities.tools, cursor.child('capabilities').child('tools'));

  if (isRecord(json.value) && (json.value.apiVersion ?? undefined) === undefined) {
    const predicate = 'is missing, which Octipus has deprecated; the plugin is taken to be for 1.0.0';
    cursor.child('apiVersion').report('octipus-legacy', predicate, 'Add "apiVersion": "1.0.0".');
  }
  for (const key of ['commands', 'events'] as const) {
    if ([capabilities[key] ?? []].flat().length === 0) continue;
    const keyCursor = cursor.child('capabilities').child(key);
    keyCursor.report('feature-unsupported', 'has no effect, here or in Octipus', 'Remove it.', { onKey: true });
  }
  const problem = main === undefined ? undefined : validateEntry(directory, main, ['main']);
  if (problem) findings.add(problem);
  else if (main !== undefined) warnAboutBun(directory, main, cursor.child('main'));

  const diagnostics = json.locate(findings.list);
  if (findings.hasErrors || name === undefined || version === undefined || main === undefined) {
    return { ok: false, ...(name !== undefined && { id: name }), diagnostics };
  }
  const manifest: PluginManifest = {
    id: name,
    name,
    version,
    description: description ?? '',
    apiVersion: API_VERSION,
    ...(author !== undefined && { author }),
    entry: main,
    // Any Octipus plugin may import the hook registry.
    permissions: ['tools', 'agents'],
    settings: [],
    contributes: { ...createEmptyContributions(), toolNames: tools.map((tool) => tool.name) },
    secrets: Object.entries(secrets).map(([key, vaultEntry]) => ({ key, label: vaultEntry })),
    foreign: { toolPrefix: `plugin-${name}__`, adapterData: { tools } },
  };
  return { ok: true, id: name, manifest, entryDeclaration: { file: MANIFEST_FILE, key: 'main' }, diagnostics };
}
