import { posix } from 'node:path';
import { getBundleLimits } from '@dev3d/bundle/internal';
import { HostError } from '../../api/errors.js';
import type { RunGit } from './git-repository.js';

export const SUBMODULE_MODE = '160000';
const SYMLINK_MODE = '120000';
const DIRECTORY_MODE = '040000';
/** As in Linux. */
const MAX_SYMLINK_HOPS = 40;

interface TreeEntry {
  mode: string;
  objectId: string;
}

/** Every file and directory of a commit, by path. */
export type TreeEntries = Map<string, TreeEntry>;

export async function listTreeEntries(git: RunGit, commit: string): Promise<TreeEntries> {
  const listing = await git(['ls-tree', '-r', '-t', '-z', commit]);
  const matches = listing.matchAll(/(\d+) \w+ ([\da-f]+)\t([^\0]+)\0/g);
  return new Map(Array.from(matches, ([, mode = '', objectId = '', path = '']) => [path, { mode, objectId }]));
}

/** Resolves symbolic links within one commit. It never reads the file system. */
class SymlinkResolver {
  readonly #targetsByObjectId = new Map<string, Promise<string>>();
  readonly #pathsByParent: Map<string, string[]>;
  #copiedEntryCount = 0;

  constructor(
    private readonly git: RunGit,
    private readonly entries: TreeEntries,
  ) {
    this.#pathsByParent = Map.groupBy(entries.keys(), (path) => posix.dirname(path));
  }

  /** Returns an index line for each file that `sourcePath` leads to, or undefined if a link cannot be resolved. */
  async listCopies(sourcePath: string, outputPath: string, ancestors: string[]): Promise<string[] | undefined> {
    if (++this.#copiedEntryCount > getBundleLimits().files)
      throw new HostError(
        'invalid-bundle',
        `The repository's links expand to more than ${getBundleLimits().files} files.`,
      );
    const realPath = await this.#resolveRealPath(sourcePath);
    const entry = realPath === undefined ? undefined : this.entries.get(realPath);
    if (realPath === undefined || !entry || entry.mode === SUBMODULE_MODE) return undefined;
    if (entry.mode !== DIRECTORY_MODE) return [`${entry.mode} ${entry.objectId}\t${outputPath}`];
    if ([...ancestors, sourcePath].some((ancestor) => ancestor.startsWith(`${realPath}/`))) return undefined;
    const lines: string[] = [];
    for (const childPath of this.#pathsByParent.get(realPath) ?? []) {
      const childOutputPath = posix.join(outputPath, posix.basename(childPath));
      const childLines = await this.listCopies(childPath, childOutputPath, [...ancestors, sourcePath]);
      if (!childLines) return undefined;
      lines.push(...childLines);
    }
    return lines;
  }

  /** Returns undefined for a path that leaves the repository or does not exist. */
  async #resolveRealPath(path: string): Promise<string | undefined> {
    const pendingSegments = path.split('/');
    let realPath = '.';
    for (let hopCount = 0; pendingSegments.length > 0;) {
      const nextPath = posix.join(realPath, pendingSegments.shift() ?? '');
      const entry = this.entries.get(nextPath);
      if (!entry && nextPath !== '.') return undefined;
      if (entry?.mode !== SYMLINK_MODE) {
        realPath = nextPath;
        continue;
      }
      const target = await this.#targetsByObjectId.getOrInsertComputed(entry.objectId, (objectId) =>
        this.git(['cat-file', 'blob', objectId]),
      );
      if (posix.isAbsolute(target) || ++hopCount > MAX_SYMLINK_HOPS) return undefined;
      pendingSegments.unshift(...target.split('/', 256));
    }
    return realPath;
  }
}

/**
 * Returns a tree in which each symbolic link below `subdirectory` is a copy of its target. A link that is dangling,
 * cyclic or outside the repository remains, and is rejected with the archive unless it is `export-ignore`.
 */
export async function replaceSymlinks(
  git: RunGit,
  commit: string,
  entries: TreeEntries,
  subdirectory: string,
): Promise<string> {
  const prefix = subdirectory === '' ? '' : `${subdirectory}/`;
  const links = [...entries].filter(([path, { mode }]) => mode === SYMLINK_MODE && path.startsWith(prefix));
  if (links.length === 0) return commit;
  const resolver = new SymlinkResolver(git, entries);
  const indexLines: string[] = [];
  for (const [path, { objectId }] of links) {
    const copies = await resolver.listCopies(path, path, []);
    // Mode 0 removes the link from the index.
    if (copies) indexLines.push(`0 ${objectId}\t${path}`, ...copies);
  }
  await git(['read-tree', commit]);
  await git(['update-index', '-z', '--index-info'], indexLines.map((line) => `${line}\0`).join(''));
  const tree = await git(['write-tree']);
  // The archive of a bare tree has the current time, so its checksum would differ between preview and install.
  const commitText = `tree ${tree}\nauthor dev3d <> 1 +0000\ncommitter dev3d <> 1 +0000\n\n`;
  return git(['hash-object', '-t', 'commit', '-w', '--stdin'], commitText);
}
