import { API_VERSION, type PluginManifest } from '@dev3d/core';
import { createEmptyContributions, PERMISSIONS } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';

export const ALISIO_MANIFEST = 'alisio-plugin.json';

/** Returns the string fields of package.json, which are placeholders until the entry is imported. */
export function readPackageFields(directory: PluginDirectory): Partial<Record<string, string>> {
  const { value } = directory.readManifestJson('package.json');
  const fields = Object.entries(isRecord(value) ? value : {});
  return Object.fromEntries(fields.filter((field): field is [string, string] => typeof field[1] === 'string'));
}

/** The files of an Alisio plugin specify only its entry, so the id and version are provisional. */
export function createProvisionalResult(
  entry: string,
  fallbackName: string,
  packageFields: Partial<Record<string, string>> = {},
): ReadResult {
  const { name = fallbackName, version = '0.0.0', description = '', author, license } = packageFields;
  const manifest: PluginManifest = {
    id: name,
    name,
    version,
    description,
    apiVersion: API_VERSION,
    ...(author !== undefined && { author }),
    ...(license !== undefined && { license }),
    entry,
    permissions: [...PERMISSIONS],
    settings: [],
    contributes: createEmptyContributions(),
    foreign: { identityOpen: true },
  };
  const entryDeclaration = { file: ALISIO_MANIFEST, key: 'entry', blank: { apiVersion: 1 } };
  return { ok: true, manifest, entryDeclaration, diagnostics: [] };
}
