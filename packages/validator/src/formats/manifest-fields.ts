import type { Diagnostic } from '@dev3d/core';
import type * as z from 'zod/mini';
import { createFileDiagnostic, Findings } from '../diagnostics/findings.js';
import type { PluginDirectory } from '../plugin-directory.js';
import { FieldCursor } from '../schema/field-cursor.js';
import { readDocument } from '../schema/read-document.js';

/** Returns the valid fields of the manifest `file`. Each invalid field causes a `foreign-manifest` error. */
export function readManifestFields<S extends z.ZodMiniObject>(
  directory: PluginDirectory,
  file: string,
  schema: S,
): { fields: Partial<z.output<S>>; diagnostics: Diagnostic[] } {
  if (directory.probe(file) === 'outside') {
    const cause = `${file} is a link out of the plugin's directory.`;
    const finding = { code: 'manifest-unreadable', cause, mend: 'Copy the file in.' } as const;
    return { fields: {}, diagnostics: [createFileDiagnostic(directory.getDisplayPath(file), finding)] };
  }
  const json = directory.readManifestJson(file);
  if (!json.ok) return { fields: {}, diagnostics: json.diagnostics };
  const findings = new Findings();
  const fields = readDocument(schema, new FieldCursor(findings, json.value, 'foreign-manifest'));
  return { fields, diagnostics: json.locate(findings.list) };
}
