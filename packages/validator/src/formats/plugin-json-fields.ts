import { MANIFEST_FILE } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import type { PluginDirectory } from '../plugin-directory.js';

type Fields = Record<string, unknown>;

const BRACE_OR_FIELD = /[{}]|"([^"\n]{0,200})"(\s{0,80}:\s{0,80}(?:"([^"\n]{0,200})")?)?/g;
const scannedFields = new WeakMap<PluginDirectory, Fields>();

/** Extracts the top-level keys, and their values where those are strings, from text that is not valid JSON. */
function scanTopLevelFields(text: string): Fields {
  const fields = new Map<string, unknown>();
  let depth = 0;
  for (const [token, key = '', colon, value] of text.matchAll(BRACE_OR_FIELD)) {
    if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (depth === 1 && colon) fields.set(key, value);
  }
  return Object.fromEntries(fields);
}

/** Returns the top-level fields of `plugin.json` for format detection, even if the file has a syntax error. */
export function readPluginJsonFields(directory: PluginDirectory): Fields {
  const { ok, value } = directory.readManifestJson(MANIFEST_FILE);
  if (ok) return isRecord(value) ? value : {};
  const fields = scannedFields.get(directory) ?? scanTopLevelFields(directory.text(MANIFEST_FILE));
  scannedFields.set(directory, fields);
  return fields;
}

export function hasAnyField(directory: PluginDirectory, keys: string[]): boolean {
  const fields = readPluginJsonFields(directory);
  return keys.some((key) => key in fields);
}
