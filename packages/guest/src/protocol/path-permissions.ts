// Selects the permission to suggest for a denied path. Each one is a grant that the host accepts.
import { basename } from 'node:path';
import { containsPath, pathsOverlap } from '@dev3d/utils/paths';
import type { MissingPermission } from './denials.js';
import type { Guards } from './messages.js';

/** Such as `out.txt`, `.env` and `.npmrc`, as opposed to `out` and `.cache`. */
const FILE_NAME = /.\.\w+$|^\.(?:env|\w*(?:rc|ignore|history))$/;

/** Such as `tmpa1b2c3d4`, `a.json.tmp`, `a.json.tmp-17`, `a.json.new` and `a.json.3051478227`. */
const TEMPORARY_NAME = /^\.?tmp|\.te?mp(?![a-z])|\.new$|\.[a-z]\w*\.[\da-f][\da-f.-]{5,}$/i;

/** Whether a write grant on `path` creates a file, and not a directory, if `path` does not exist. */
export const hasFileName = (path: string): boolean => FILE_NAME.test(basename(path));

/** Whether `path` is named like a file that is written in order to be renamed over another. */
export const hasTemporaryName = (path: string): boolean => TEMPORARY_NAME.test(basename(path));

export const formatFileCreationNote = (path: string): string =>
  `If ${path} is a file that does not exist yet, create it first, because the grant would create a directory.`;

export function selectPathPermission(
  path: string,
  kind: 'read' | 'write',
  { home, pluginDirectories, workspaceProblem }: Guards,
  workspaceRoot: string,
): MissingPermission {
  const exposesPlugins = (grantedPath: string): boolean =>
    kind === 'write' && pluginDirectories.some((directory) => pathsOverlap(grantedPath, directory));
  if (containsPath(workspaceRoot, path) && workspaceProblem === undefined && !exposesPlugins(workspaceRoot))
    return { kind: 'workspace', value: kind };
  const isRejected =
    path.includes('*') ||
    pathsOverlap(path, home) ||
    (process.platform === 'linux' && pathsOverlap(path, '/proc')) ||
    exposesPlugins(path);
  return isRejected ? { kind: 'trust' } : { kind, value: path };
}
