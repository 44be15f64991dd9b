// Many MCP servers keep logs or data beside their code. What such a server creates there is stored in its data directory.
// Node's module resolution does not pass through the guards, so it never finds these files.
import fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { containsPath } from '@dev3d/utils/paths';
import type { CodeOverlay } from '../protocol/messages.js';
import { mapResult } from './patch.js';
import { toPath, type PathAccess } from './path-arguments.js';

// Captured at import, before the file guard replaces them.
const { existsSync, mkdirSync, readdirSync, statSync } = fs;

const toOverlayPath = ({ source, target }: CodeOverlay, path: string): string => join(target, relative(source, path));

/** Returns the path in the data directory that replaces `path`, or undefined if the access applies to `path` itself. */
export function redirectToOverlay(overlay: CodeOverlay, path: string, access: PathAccess): string | undefined {
  if (!containsPath(overlay.source, path)) return undefined;
  const overlayPath = toOverlayPath(overlay, path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!access.startsWith('write')) return !stats && existsSync(overlayPath) ? overlayPath : undefined;
  if (stats && (!stats.isDirectory() || access.endsWith('-link'))) return undefined;
  const directory = stats ? path : dirname(path);
  if (existsSync(directory)) mkdirSync(toOverlayPath(overlay, directory), { recursive: true });
  return overlayPath;
}

/** Adds the files that the server created to each listing of one of the plugin's directories. */
export function mergeOverlayListings(overlay: CodeOverlay): void {
  type Entry = string | Buffer | fs.Dirent;
  const toKey = (entry: Entry, root: string): string =>
    entry instanceof fs.Dirent
      ? relative(root, join(entry.parentPath, (entry as fs.Dirent<string | Buffer>).name.toString()))
      : String(entry);
  mapResult('readdir', (result, [argument, options]) => {
    const path = resolve(toPath(argument) ?? '');
    if (!containsPath(overlay.source, path)) return result;
    const overlayPath = toOverlayPath(overlay, path);
    if (!existsSync(overlayPath)) return result;
    const entries = result as Entry[];
    const keys = new Set(entries.map((entry) => toKey(entry, path)));
    const addedEntries = readdirSync(overlayPath, typeof options === 'function' ? undefined : (options as null));
    return [...entries, ...addedEntries.filter((entry) => !keys.has(toKey(entry, overlayPath)))];
  });
}
