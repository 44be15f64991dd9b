import type { Diagnostic, PluginManifest } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import { Findings, toDiagnostic, type Finding } from '../../diagnostics/findings.js';
import { JSON_LIMITS, measureJson } from '../../json/limits.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { reportInvalidValue, readFields } from '../../schema/read-value.js';
import { manifestSchema } from './manifest.js';
import { checkPermissions } from './permissions.js';

export interface ManifestReport {
  /** False when any diagnostic is an error. */
  ok: boolean;
  /** Present when `ok`: trimmed, capped, with defaults filled in and invalid entries dropped. */
  manifest?: PluginManifest;
  diagnostics: Diagnostic[];
}

/** Returns the valid top-level fields. They form a complete manifest unless `findings` has an error. */
export function readManifest(value: unknown, findings: Findings): Partial<PluginManifest> {
  const cursor = new FieldCursor(findings, value, 'manifest-shape');
  if (!isRecord(value)) {
    reportInvalidValue(manifestSchema(), value, cursor);
    return {};
  }
  const { $schema, ...manifest } = readFields(manifestSchema(), value, cursor).fields;
  checkPermissions(manifest, value.entry !== undefined && value.entry !== null, cursor);
  return manifest;
}

/**
 * Checks a parsed `plugin.json`, and reports all its problems at once.
 *
 * @example
 * const { ok, manifest, diagnostics } = validateManifest(JSON.parse(text));
 */
export function validateManifest(value: unknown): ManifestReport {
  const { manifest, findings } = checkManifest(value);
  const diagnostics = findings.map(toDiagnostic);
  return manifest ? { ok: true, manifest, diagnostics } : { ok: false, diagnostics };
}

/** Like `validateManifest`, but returns the findings as data. `manifest` is absent if any of them is an error. */
export function checkManifest(value: unknown): { manifest?: PluginManifest; findings: Finding[] } {
  const { violation } = measureJson(value, JSON_LIMITS.bytes);
  if (violation) return { findings: [violation] };
  const findings = new Findings();
  const manifest = readManifest(value, findings) as PluginManifest;
  return { manifest: findings.hasErrors ? undefined : manifest, findings: findings.list };
}
