// An executable other than Node runs from a copy of its plugin, so that it can write beside its code. The copy is updated
// inside the sandbox, where a symlink that the server planted in it leads to nothing that the server cannot write itself.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureSymlink } from '@dev3d/utils/ensure-symlink';
import type { CodeOverlay } from '../protocol/messages.js';

/** Each start compares the copied files, so these bound its cost. The remaining entries are linked, and read-only. */
const MAX_COPIED_ENTRIES = 2_000;
const MAX_COPIED_BYTES = 64 * 1024 * 1024;
const LINKED_NAMES = ['node_modules', '.git', '.venv'];

/** Python would run this bytecode in place of an approved file. */
const BYTECODE_DIRECTORY = '__pycache__';

/** The paths of the previous update, so that a file which a later version drops is removed. */
const INDEX_FILE = 'files.v1';

const removePath = (path: string): void => fs.rmSync(path, { recursive: true, force: true });
const getLinkStats = (path: string): fs.Stats | undefined => fs.lstatSync(path, { throwIfNoEntry: false });

function restoreFile(source: string, target: string, { size, mode }: fs.Stats): void {
  const stats = getLinkStats(target);
  const hasSameMetadata = stats?.size === size && stats.mode === mode;
  if (hasSameMetadata && fs.readFileSync(target).equals(fs.readFileSync(source))) return;
  if (stats?.isDirectory()) removePath(target);
  // Another server of the plugin may be reading the file.
  const temporaryFile = `${target}.${crypto.randomUUID()}.tmp`;
  fs.copyFileSync(source, temporaryFile, fs.constants.COPYFILE_FICLONE);
  fs.renameSync(temporaryFile, target);
}

function restoreDirectory(target: string): void {
  if (getLinkStats(target)?.isDirectory() === false) removePath(target);
  fs.mkdirSync(target, { recursive: true });
  removePath(join(target, BYTECODE_DIRECTORY));
}

/** Restores breadth first, and returns the relative path of each entry. */
function restoreEntries({ source, target }: CodeOverlay): Set<string> {
  const paths = new Set<string>();
  const directories = [''];
  let copiedBytes = 0;
  for (const directory of directories) {
    restoreDirectory(join(target, directory));
    for (const name of fs.readdirSync(join(source, directory))) {
      if (name === BYTECODE_DIRECTORY) continue;
      const path = join(directory, name);
      paths.add(path);
      const stats = fs.lstatSync(join(source, path));
      const isWithinLimits = paths.size <= MAX_COPIED_ENTRIES && copiedBytes + stats.size <= MAX_COPIED_BYTES;
      if (isWithinLimits && stats.isDirectory() && !LINKED_NAMES.includes(name)) {
        directories.push(path);
      } else if (isWithinLimits && stats.isFile()) {
        copiedBytes += stats.size;
        restoreFile(join(source, path), join(target, path), stats);
      } else {
        ensureSymlink(join(target, path), join(source, path));
      }
    }
  }
  return paths;
}

/** Returns the packages that Node would resolve from `directory`, by name. */
function findPackages(directory: string): Map<string, string> {
  const packages = dirname(directory) === directory ? new Map<string, string>() : findPackages(dirname(directory));
  const cwd = join(directory, 'node_modules');
  for (const name of fs.existsSync(cwd) ? fs.globSync(['[^@]*', '.bin', '@*/*'], { cwd }) : [])
    packages.set(name, join(cwd, name));
  return packages;
}

/** Makes the plugin's own files in `copy.target` equal to those in `copy.source`, and keeps the files that were added. */
export function updateWorkingCopy(copy: CodeOverlay): void {
  const parent = dirname(copy.target);
  const indexFile = join(parent, INDEX_FILE);
  const previousPaths = fs.existsSync(indexFile) ? fs.readFileSync(indexFile, 'utf8').split('\0') : [];
  const paths = restoreEntries(copy);
  for (const path of previousPaths) {
    // Only an entry of a copied directory: the parent of another may now be a symlink into the plugin.
    const isParentCopied = getLinkStats(join(copy.target, dirname(path)))?.isDirectory();
    const isDropped = path !== '' && !paths.has(path) && !fs.existsSync(join(copy.source, path));
    if (isDropped && isParentCopied) removePath(join(copy.target, path));
  }
  fs.writeFileSync(indexFile, [...paths].join('\0'));
  for (const [name, path] of findPackages(dirname(copy.source)))
    ensureSymlink(join(parent, 'node_modules', name), path);
}
