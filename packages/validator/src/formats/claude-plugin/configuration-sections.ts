import { posix } from 'node:path';
import type { Diagnostic } from '@dev3d/core';
import { createFileDiagnostic, Findings } from '../../diagnostics/findings.js';
import type { DiagnosticCode } from '../../diagnostics/codes.js';
import { quote } from '../../diagnostics/wording.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { CLAUDE_MANIFEST, type ClaudeManifest } from './manifest.js';

const MAX_SECTIONS = 64;

interface SectionOptions {
  field: 'hooks' | 'mcpServers';
  defaultFile: string;
  /** The code of the warning for a file that cannot be used. */
  code: DiagnosticCode;
  readSection: (value: unknown, cursor: FieldCursor) => void;
}

function readJsonSection(
  directory: PluginDirectory,
  file: string,
  { code, readSection }: SectionOptions,
  inline?: { value: unknown; path: (string | number)[] },
): Diagnostic[] {
  const createWarning = (cause: string, fix: string): Diagnostic[] => [
    createFileDiagnostic(directory.getDisplayPath(file), { code, cause, mend: fix }),
  ];
  if (posix.isAbsolute(file) || file.startsWith('../') || directory.probe(file) === 'outside')
    return createWarning(`${quote(file)} is outside the plugin's directory, and was skipped.`, 'Copy the file in.');
  if (/\.(?:mcpb|dxt)$/.test(file))
    return createWarning(`${quote(file)} is an MCP bundle, and was skipped.`, 'Install it as a separate plugin.');
  const json = directory.readManifestJson(file);
  if (!json.ok) return json.diagnostics.map((diagnostic) => ({ ...diagnostic, severity: 'warning', code }));
  const findings = new Findings();
  const rootCursor = new FieldCursor(findings, json.value, code);
  const cursor = (inline?.path ?? []).reduce((parent, segment) => parent.child(segment), rootCursor);
  readSection(inline ? inline.value : json.value, cursor);
  return json.locate(findings.list);
}

/** Reads the default file, then each file or inline object of the manifest's `field`. An invalid one causes a warning. */
export function readSections(
  directory: PluginDirectory,
  manifest: ClaudeManifest,
  options: SectionOptions,
): Diagnostic[] {
  const { field, defaultFile } = options;
  const declared = manifest[field] ?? [];
  const sources = [declared].flat().slice(0, MAX_SECTIONS);
  const files = new Set([
    ...(directory.has(defaultFile) ? [defaultFile] : []),
    ...sources
      .filter((source) => typeof source === 'string')
      .map((file) => posix.normalize(file.replaceAll('\\', '/'))),
  ]);
  return [
    ...[...files].flatMap((file) => readJsonSection(directory, file, options)),
    ...sources.flatMap((value, index) => {
      const path = Array.isArray(declared) ? [field, index] : [field];
      return typeof value === 'string' ? [] : readJsonSection(directory, CLAUDE_MANIFEST, options, { value, path });
    }),
  ];
}
