import { basename, dirname, resolve } from 'node:path';
import type { CatalogEntry } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import { formatDiagnostic } from '../diagnostics/format.js';
import { quote } from '../diagnostics/wording.js';
import { PLUGIN_FORMATS } from '../formats/formats.js';
import { readJson } from '../json/read-json.js';
import type { CatalogResult } from './catalog-result.js';

export const MAX_CATALOG_BYTES = 64 * 2 ** 20;

const MAX_WARNINGS = 20;

const isNonEmptyString = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';

const REQUIRED_FIELDS = ['id', 'name', 'version', 'description', 'apiVersion'];

function hasRequiredValue(field: string, value: unknown): boolean {
  if (field === 'description' && value === '') return true;
  if (field === 'apiVersion' && typeof value === 'number') return true;
  return isNonEmptyString(value);
}

/** Checks only what search and download need: the bundle's own manifest is the one that is validated and approved. */
function validateCatalogEntry(entry: unknown): string | undefined {
  if (!isRecord(entry) || !isRecord(entry.manifest)) return 'has no manifest';
  const { manifest, downloadUrl, sha256 } = entry;
  const missing = REQUIRED_FIELDS.find((field) => !hasRequiredValue(field, manifest[field]));
  if (missing !== undefined) return `has no manifest.${missing}`;
  if (!isNonEmptyString(downloadUrl)) return `(${quote(manifest.id)}) has no downloadUrl`;
  if (!isNonEmptyString(sha256) || !/^[\da-f]{64}$/i.test(sha256))
    return `(${quote(manifest.id)}) has no sha256 of 64 hex digits`;
  return undefined;
}

function validateCatalogRoot(value: unknown): string | undefined {
  if (!isRecord(value)) return `it is ${quote(value)}. Use an object with "version" and "plugins".`;
  const describeField = (key: string, expected: string): string =>
    `its "${key}" is ${value[key] === undefined ? 'missing' : quote(value[key])}. Use ${expected}.`;
  if (!Array.isArray(value.plugins)) return describeField('plugins', 'a list of entries');
  if (value.version !== 1) return describeField('version', 'the number 1');
  return typeof (value.name ?? '') === 'string' ? undefined : describeField('name', 'text');
}

/** Returns the host of a URL, or the directory of a path. */
function getDefaultName(file: string): string {
  return URL.parse(file)?.host || basename(dirname(resolve(file)));
}

/** Tags are the one part of a built catalog that people write, often as one comma-separated string. */
function parseTags(input: unknown): string[] | undefined {
  const tags = typeof input === 'string' ? input.split(',') : input;
  return Array.isArray(tags) ? tags.filter(isNonEmptyString).map((tag) => tag.trim()) : undefined;
}

function normalizeEntry({ manifest, downloadUrl, sha256, tags, sizeBytes, readme }: CatalogEntry): CatalogEntry {
  manifest.id = manifest.id.trim();
  manifest.version = manifest.version.trim();
  manifest.apiVersion = (manifest.apiVersion as string | number).toString();
  return {
    manifest,
    downloadUrl,
    sha256: sha256.toLowerCase(),
    tags: parseTags(tags),
    sizeBytes: typeof sizeBytes === 'number' ? sizeBytes : undefined,
    readme: isNonEmptyString(readme) ? readme : undefined,
  };
}

/** Reads a catalog. An invalid entry is skipped with a warning. `file` labels an error, and names a catalog without `name`. */
export function readCatalog(bytes: Uint8Array, file: string): CatalogResult {
  const { value, diagnostics } = readJson(bytes, file, { maxBytes: MAX_CATALOG_BYTES });
  if (diagnostics[0] && /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256))))
    return { ok: false, problem: `${file} is a web page, not a catalog. Use the URL of the catalog.json itself.` };
  if (diagnostics[0]) return { ok: false, problem: formatDiagnostic(diagnostics[0]) };
  for (const format of PLUGIN_FORMATS) {
    const registry = format.readCatalog?.(value, file);
    if (registry) return registry;
  }
  if (isRecord(value) && typeof value.version === 'number' && value.version > 1)
    return { ok: false, problem: `${file} has format ${value.version}, from a newer dev3d. Upgrade dev3d.` };
  const problem = validateCatalogRoot(value);
  if (problem !== undefined) return { ok: false, problem: `${file} is not a catalog: ${problem}` };
  const document = value as { name?: unknown; homepage?: unknown; plugins: unknown[] };

  const plugins: CatalogEntry[] = [];
  const warnings: string[] = [];
  for (const [index, entry] of document.plugins.entries()) {
    const problem = validateCatalogEntry(entry);
    if (problem === undefined) plugins.push(normalizeEntry(entry as CatalogEntry));
    else if (warnings.length < MAX_WARNINGS) warnings.push(`plugins[${index}] ${problem}, and was left out.`);
  }
  const unreportedCount = document.plugins.length - plugins.length - warnings.length;
  if (unreportedCount > 0) warnings.push(`${unreportedCount} more entries were left out.`);
  const homepage = isNonEmptyString(document.homepage) ? document.homepage : undefined;
  const name = isNonEmptyString(document.name) ? document.name.trim() : getDefaultName(file);
  return { ok: true, catalog: { version: 1, name, homepage, plugins }, warnings };
}
