import { posix } from 'node:path';
import * as z from 'zod/mini';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { Findings, toDiagnostic } from '../../diagnostics/findings.js';
import { formatDiagnostic } from '../../diagnostics/format.js';
import { quote } from '../../diagnostics/wording.js';
import { MAX_CATALOG_BYTES } from '../../catalog/read-catalog.js';
import { readJson } from '../../json/read-json.js';
import { MAX_PATH_LENGTH } from '../../plugin-directory.js';
import { FieldCursor, INVALID, type Invalid } from '../../schema/field-cursor.js';
import { matching, text } from '../../schema/fields.js';
import { withMetadata } from '../../schema/metadata.js';
import { readValue } from '../../schema/read-value.js';
import { PLUGIN_NAME, PLUGIN_NAME_RULE } from '../directory-name.js';

export const MARKETPLACE_FILE = '.claude-plugin/marketplace.json';

const MAX_WARNINGS = 20;

/** `relative` is a normalised path below the marketplace's root. A git `url` may be `github:<owner>/<repository>`. */
export type MarketplaceSource =
  | { kind: 'relative'; path: string }
  | { kind: 'git'; url: string; ref?: string; path?: string }
  | { kind: 'npm'; name: string; range?: string; registry?: string }
  | { kind: 'archive'; url: string; sha256?: string };

export interface MarketplaceEntry {
  name: string;
  description: string;
  version?: string;
  tags: string[];
  source: MarketplaceSource;
  /** The entry as written. It may contain any field of a plugin's manifest. */
  fields: Record<string, unknown>;
}

export interface Marketplace {
  name: string;
  entries: MarketplaceEntry[];
  warnings: string[];
}

function readOpenObject<Shape extends z.core.$ZodShape>(shape: Shape, value: unknown, cursor: FieldCursor) {
  const fields = readValue(withMetadata(z.object(shape), { open: true }), value, cursor);
  return fields === INVALID ? undefined : fields;
}

function readRelativeSource(source: string, pluginRoot: string, cursor: FieldCursor): MarketplaceSource | Invalid {
  if (pluginRoot.length + source.length > MAX_PATH_LENGTH)
    return cursor.reject(`makes a path of more than ${MAX_PATH_LENGTH} characters`, 'Shorten it.');
  const isFromRoot = source === '.' || source.startsWith('./');
  const path = posix.join(isFromRoot ? '.' : pluginRoot, source.replaceAll('\\', '/'));
  if (posix.isAbsolute(source) || posix.isAbsolute(path) || path.split('/').includes('..'))
    return cursor.reject('leads outside the marketplace', 'Use a path such as "./plugins/notes".');
  return { kind: 'relative', path: path.replace(/\/$/, '') };
}

function readRemoteSource(value: unknown, cursor: FieldCursor): MarketplaceSource | Invalid | undefined {
  const optionalText = z.optional(text);
  const { source: kind } = readOpenObject({ source: text }, value, cursor) ?? {};
  if (kind === 'npm') {
    const fields = readOpenObject({ package: text, version: optionalText, registry: optionalText }, value, cursor);
    return fields && { kind, name: fields.package, range: fields.version, registry: fields.registry };
  }
  if (kind === 'archive') {
    const sha256 = z.optional(matching(/^[\da-f]{64}$/i, '64 hex digits'));
    const fields = readOpenObject({ url: text, sha256 }, value, cursor);
    return fields && { kind, ...fields };
  }
  if (kind === 'github' || kind === 'url' || kind === 'git-subdir') {
    const sha = z.optional(matching(/^[\da-f]{40}$/, 'a full commit id'));
    const fields = readOpenObject({ ref: optionalText, sha, path: optionalText }, value, cursor);
    const urlKey = kind === 'github' ? 'repo' : 'url';
    const location = readOpenObject({ [urlKey]: text }, value, cursor)?.[urlKey];
    if (!fields || location === undefined) return undefined;
    const url = /^[\w.-]+\/[\w.-]+$/.test(location) ? `github:${location}` : location;
    return { kind: 'git', url, ref: fields.sha ?? fields.ref, path: fields.path };
  }
  if (kind === undefined) return undefined;
  const predicate =
    kind === 'command' ? 'is a shell command, which would run unsandboxed' : `has the kind ${quote(kind)}`;
  return cursor.reject(predicate, 'Use a relative path, or a github, url, git-subdir, npm or archive source.');
}

function readEntry(value: unknown, pluginRoot: string, cursor: FieldCursor): MarketplaceEntry | undefined {
  const { name } = readOpenObject({ name: matching(PLUGIN_NAME, PLUGIN_NAME_RULE) }, value, cursor) ?? {};
  if (name === undefined || !isRecord(value)) return undefined;
  const sourceCursor = cursor.child('source').withCode(undefined, `${quote(name)} was left out`);
  const source =
    typeof value.source === 'string'
      ? readRelativeSource(value.source, pluginRoot, sourceCursor)
      : readRemoteSource(value.source, sourceCursor);
  if (source === INVALID || source === undefined) return undefined;
  const { description, version, category, tags, keywords } = value;
  return {
    name,
    description: typeof description === 'string' ? description : '',
    ...(typeof version === 'string' && { version }),
    tags: [[category], tags, keywords].filter(isStringList).flat(),
    source,
    fields: value,
  };
}

/** Reads a Claude Code marketplace. An invalid entry is skipped with a warning. `file` only labels the error. */
export function readMarketplace(bytes: Uint8Array, file: string): Marketplace | { problem: string } {
  const { value, diagnostics } = readJson(bytes, file, { maxBytes: MAX_CATALOG_BYTES });
  if (diagnostics[0]) return { problem: formatDiagnostic(diagnostics[0]) };
  const { name, plugins, metadata } = isRecord(value) ? value : {};
  if (typeof name !== 'string' || name.trim() === '' || !Array.isArray(plugins))
    return { problem: `${file} is not a Claude Code marketplace: it needs a "name" and a list of "plugins".` };
  const pluginRoot = isRecord(metadata) && typeof metadata.pluginRoot === 'string' ? metadata.pluginRoot : '.';

  const findings = new Findings();
  const cursor = new FieldCursor(findings, value, 'value-ignored', 'the entry was left out').child('plugins');
  const entriesByName = new Map<string, MarketplaceEntry>();
  for (const [index, plugin] of plugins.entries()) {
    const entry = readEntry(plugin, pluginRoot, cursor.child(index));
    if (entry && entriesByName.getOrInsert(entry.name, entry) !== entry)
      cursor.child(index).reject(`repeats the name ${quote(entry.name)}`, 'Rename one.');
  }
  const warnings = findings.list.slice(0, MAX_WARNINGS).map((finding) => toDiagnostic(finding).message);
  const unreportedCount = findings.list.length - warnings.length;
  if (unreportedCount > 0) warnings.push(`${unreportedCount} more problems are not listed.`);
  return { name: name.trim(), entries: [...entriesByName.values()], warnings };
}
