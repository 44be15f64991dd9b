import { basename, dirname, join, resolve, sep } from 'node:path';
import { containsPath, resolveRealPath } from '@dev3d/utils/paths';
import type { MissingPermission } from '../protocol/denials.js';
import type { Guards } from '../protocol/messages.js';
import { getScratchDirectories } from '../protocol/scratch-directories.js';
import {
  formatFileCreationNote,
  hasFileName,
  hasTemporaryName,
  selectPathPermission,
} from '../protocol/path-permissions.js';
import { redirectToOverlay } from './code-overlay.js';
import { isPlaceholder, redirectTemporaryFile } from './granted-files.js';
import { toPath, type PathAccess } from './path-arguments.js';

export interface PathDenial {
  operation: string;
  missingPermission: MissingPermission;
  inWorkspace: boolean;
  notes: string[];
}

/** The argument to pass to Node, or the denial. */
type PathCheckResult = { argument: unknown } | PathDenial;

/** Captures `a.json` of `a.json.17.tmp`. */
const REPLACED_FILE_NAME = /^[^.].*?\.(?!te?mp)[a-z]\w*(?=[.-])/i;

/** Returns the path whose write grant allows `access` to `path`. */
function selectPathToGrant(path: string, access: PathAccess): string {
  // A granted path can be a mount point, which cannot be removed.
  if (access === 'write-remove-link') return dirname(path);
  if (access !== 'write' || !hasTemporaryName(path)) return path;
  return join(dirname(path), REPLACED_FILE_NAME.exec(basename(path))?.[0] ?? '');
}

/** Returns a function that checks a path after resolving symlinks, which Node's permission model does not do. */
export function createPathChecker(
  guards: Guards,
  workspaceRoot: string,
): (argument: unknown, access: PathAccess) => PathCheckResult {
  const aliases = new Map(guards.aliases);
  const [dataDir = ''] = guards.write;
  const { codeOverlay } = guards;
  const { empty } = getScratchDirectories(dataDir);

  const resolveTarget = (absolutePath: string, access: PathAccess): string => {
    const [from, to] = guards.links.find(([link]) => containsPath(link, absolutePath)) ?? ['', ''];
    const path = to + absolutePath.slice(from.length);
    const actsOnSymlink = access.endsWith('-link') && !guards.read.includes(path);
    return actsOnSymlink ? join(resolveRealPath(dirname(path)), basename(path)) : resolveRealPath(path);
  };

  const isGranted = (path: string, kind: 'read' | 'write'): boolean =>
    guards[kind].some((granted) => containsPath(granted, path));

  const findRedirect = (realPath: string, access: PathAccess): string | undefined => {
    // A server that starts without its file expects ENOENT, and would fail to parse an empty one.
    if (codeOverlay && !access.startsWith('write') && isPlaceholder(guards, realPath))
      return join(empty, basename(realPath));
    if (isGranted(realPath, 'write')) return undefined;
    // `mkdir` of a granted path's ancestor must find that it exists.
    if (access === 'write-directory' && guards.write.some((granted) => containsPath(realPath, granted))) return empty;
    const isOverlaid = codeOverlay && !aliases.has(realPath);
    const overlayPath = isOverlaid ? redirectToOverlay(codeOverlay, realPath, access) : undefined;
    return overlayPath ?? redirectTemporaryFile(guards, realPath, access);
  };

  const createDenial = (absolutePath: string, realPath: string, access: PathAccess): PathDenial => {
    const kind = access.startsWith('write') ? 'write' : 'read';
    const pathToGrant = selectPathToGrant(realPath, access);
    const missingPermission = selectPathPermission(pathToGrant, kind, guards, workspaceRoot);
    const inWorkspace = containsPath(workspaceRoot, realPath);
    const isFileGrant = missingPermission.kind === 'write' && access === 'write' && pathToGrant === realPath;
    const notes = [
      inWorkspace && guards.workspaceProblem,
      isFileGrant && !hasFileName(realPath) && formatFileCreationNote(realPath),
    ];
    const symlinkNote = realPath === absolutePath ? '' : `, which leads to ${realPath}`;
    const operation = `${kind === 'write' ? 'writing' : 'reading'} ${absolutePath}${symlinkNote}`;
    return { operation, missingPermission, inWorkspace, notes: notes.filter((note) => typeof note === 'string') };
  };

  return (argument, access) => {
    const inputPath = toPath(argument);
    if (inputPath === undefined || inputPath === '/dev/null') return { argument };
    const absolutePath = resolve(inputPath);
    const targetPath = resolveTarget(absolutePath, access);
    const redirect = findRedirect(targetPath, access);
    const realPath = redirect === undefined ? targetPath : resolveTarget(redirect, access);
    if (isGranted(realPath, access.startsWith('write') ? 'write' : 'read')) {
      const alias = aliases.get(realPath);
      // The kernel applies `..` after a symlink and `resolve` before it, so Node receives the path that was checked.
      const isUnchanged = realPath === absolutePath && !inputPath.includes('..');
      return { argument: alias === undefined ? (isUnchanged ? argument : realPath) : alias + sep };
    }
    // `cp` and `realpath` stat every ancestor, so an ancestor of a granted path appears as an empty directory.
    if (access.startsWith('stat') && guards.read.some((granted) => containsPath(realPath, granted))) {
      return { argument: empty };
    }
    return createDenial(absolutePath, realPath, access);
  };
}
