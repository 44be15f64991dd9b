import { API_VERSION, type CatalogEntry } from '@dev3d/core';
import { createEmptyContributions } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import type { CatalogResult } from '../../catalog/catalog-result.js';
import { quote } from '../../diagnostics/wording.js';

const PACKAGE_NAME = /^(?=.{1,214}$)(?:@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/;

export const isAlisioRegistry = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && 'schemaVersion' in value && !('version' in value);

function toCatalogEntry(listed: unknown): CatalogEntry | [] {
  const { package: name, title, categories } = isRecord(listed) ? listed : {};
  if (typeof name !== 'string' || !PACKAGE_NAME.test(name)) return [];
  const description = typeof title === 'string' ? title : '';
  const identity = { id: name, name: description || name, version: 'latest', description, apiVersion: API_VERSION };
  return {
    manifest: { ...identity, permissions: [], settings: [], contributes: createEmptyContributions() },
    npmPackage: name,
    downloadUrl: `npm:${name}`,
    sha256: '',
    tags: Array.isArray(categories) ? categories.filter((category) => typeof category === 'string') : undefined,
  };
}

/** Converts Alisio's list of npm packages to a catalog whose ids are the packages' names. */
export function readAlisioRegistry({ schemaVersion, plugins }: Record<string, unknown>, file: string): CatalogResult {
  if (schemaVersion !== 1 || !Array.isArray(plugins)) {
    const requirements = `"schemaVersion": 1 (it has ${quote(schemaVersion)}) and a list of "plugins"`;
    return { ok: false, problem: `${file} is no Alisio registry that this version reads: it needs ${requirements}.` };
  }
  const entries = plugins.flatMap(toCatalogEntry);
  const invalidCount = plugins.length - entries.length;
  const warnings = invalidCount > 0 ? [`Entries with no valid "package" were left out: ${invalidCount}.`] : [];
  return { ok: true, catalog: { version: 1, name: 'alisio', plugins: entries }, warnings };
}
