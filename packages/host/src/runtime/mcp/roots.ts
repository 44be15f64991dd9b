import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDirectory } from '@dev3d/utils/file-stats';
import type { Access } from '../../sandbox/access.js';

/** A server's roots are the directories that its plugin was granted: the sandbox would deny any other. */
export function listRoots({ granted }: Access, workspaceRoot: string): { uri: string; name: string }[] {
  const hasWorkspace = granted.trust || granted.workspace !== 'none';
  const paths = new Set([...(hasWorkspace ? [workspaceRoot] : []), ...granted.write, ...granted.read]);
  return [...paths].filter(isDirectory).map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) }));
}
