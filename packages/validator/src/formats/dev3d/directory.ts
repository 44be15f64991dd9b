import type { PluginManifest } from '@dev3d/core';
import { MANIFEST_FILE } from '@dev3d/core/internal';
import { Findings } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { validateEntry } from '../entry.js';
import { readManifest } from './validate.js';

export function readDev3dDirectory(directory: PluginDirectory): ReadResult {
  const json = directory.readManifestJson(MANIFEST_FILE);
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };

  const findings = new Findings();
  const manifest = readManifest(json.value, findings);
  const problem = manifest.entry === undefined ? undefined : validateEntry(directory, manifest.entry, ['entry']);
  if (problem) findings.add(problem);

  const ok = !findings.hasErrors;
  return {
    ok,
    ...(ok && { manifest: manifest as PluginManifest }),
    ...(manifest.id !== undefined && { id: manifest.id }),
    diagnostics: json.locate(findings.list),
  };
}
