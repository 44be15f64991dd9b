import type { PluginManifest } from './manifest.js';

const MAX_PART_LENGTH = 40;
const MAX_NAME_LENGTH = 64;

function slugify(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
    .slice(0, MAX_PART_LENGTH);
}

/**
 * The name by which models, roles and `callTool` know a plugin's tool.
 *
 * @example
 * namespacedToolName('acme.notes', 'find-note'); // 'acme_notes_find_note'
 */
export function namespacedToolName(pluginId: string, toolName: string): string {
  return `${slugify(pluginId)}_${slugify(toolName)}`.slice(0, MAX_NAME_LENGTH);
}

/** FNV-1a, as eight hex digits. */
function computeHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

type Namespace = Pick<PluginManifest, 'id' | 'foreign'>;

const sanitizeName = (name: string): string => name.replace(/[^\w-]/g, '_');
const MAX_STEM_LENGTH = MAX_NAME_LENGTH - '_01234567'.length;

/**
 * A tool's name by the rule of its plugin's format. A name that providers would reject is sanitized, and gets
 * a hash of the original as a suffix.
 *
 * @example
 * getPublicToolName({ id: 'notes', foreign: { toolPrefix: 'plugin-notes__' } }, 'find'); // 'plugin-notes__find'
 */
export function getPublicToolName({ id, foreign }: Namespace, toolName: string): string {
  if (foreign?.toolPrefix === undefined) return namespacedToolName(id, toolName);
  const name = foreign.toolPrefix + toolName;
  const sanitized = sanitizeName(name);
  return sanitized === name && name.length <= MAX_NAME_LENGTH
    ? name
    : `${sanitized.slice(0, MAX_STEM_LENGTH)}_${computeHash(name)}`;
}

/** What the public names of all of a plugin's tools start with. */
export function getToolNamePrefix({ id, foreign }: Namespace): string {
  const prefix = foreign?.toolPrefix;
  return prefix === undefined ? namespacedToolName(id, '') : sanitizeName(prefix).slice(0, MAX_STEM_LENGTH);
}
