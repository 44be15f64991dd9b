import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { isInside } from '../paths.js';
import { isOsMetadataFile } from '../archive/entry-names.js';
import { getBundleLimits, createTooLargeError, createTooManyEntriesError } from '../archive/limits.js';
import type { BundleFile } from '../archive/listing.js';
import { BundleError } from '../bundle-error.js';
import { createErrorDiagnostic } from '../diagnostics.js';
import { isHomeDirectory } from './home-directory.js';
import { enterDirectory, IGNORE_FILES, isIgnored, readIgnoreRules, type IgnoreRules } from './ignore-rules.js';

const NEVER_PACKED = new Set(['.git', '.hg', '.svn', '.npmrc', 'Thumbs.db', ...IGNORE_FILES]);

/** A file to pack as `path`. It is read lazily from `source`. */
export interface DiskFile {
  path: string;
  source: string;
}

export interface ListOptions {
  useIgnoreFiles: boolean;
  /** The rules of ignore files above the root. */
  inheritedRules?: IgnoreRules[];
  /** Whether directories named node_modules are listed. */
  includesPackages?: boolean;
  isExcluded: (path: string) => boolean;
}

/** Lists the files under `root` that belong in a bundle. Symlinks within `root` are followed. */
export function listFiles(root: string, options: ListOptions): DiskFile[] {
  const { useIgnoreFiles, inheritedRules = [], includesPackages, isExcluded } = options;
  const limits = getBundleLimits();
  const files: DiskFile[] = [];

  function visit(directory: string, base: string, inherited: IgnoreRules[], ancestors: string[]): void {
    const entries = readdirSync(directory, { withFileTypes: true });
    const ignoreFiles = IGNORE_FILES.filter((name) => useIgnoreFiles && entries.some((entry) => entry.name === name));
    const rules = ignoreFiles.length === 0 ? inherited : [...inherited, readIgnoreRules(directory, ignoreFiles)];
    for (const entry of entries) {
      const path = base + entry.name;
      if (NEVER_PACKED.has(entry.name) || isOsMetadataFile(entry.name) || isExcluded(path)) continue;
      if (entry.name === 'node_modules' && !includesPackages) continue;
      const entryPath = directory + sep + entry.name;
      const stats = entry.isSymbolicLink() ? statSync(entryPath, { throwIfNoEntry: false }) : entry;
      if (isIgnored(rules, stats?.isDirectory() ? `${entry.name}/` : entry.name)) continue;
      if (!stats) throw createFileTypeError(entryPath, "The symbolic link's target does not exist.");
      const source = entry.isSymbolicLink() ? realpathSync.native(entryPath) : entryPath;
      if (source !== entryPath && !isInside(root, source))
        throw createFileTypeError(entryPath, 'The symbolic link points outside the directory.');
      if (ancestors.includes(source))
        throw createFileTypeError(entryPath, 'The symbolic link points to a directory that contains it.');
      if (stats.isDirectory() && isHomeDirectory(source)) continue;
      if (stats.isDirectory()) visit(source, `${path}/`, enterDirectory(rules, entry.name), [...ancestors, source]);
      else if (!stats.isFile()) throw createFileTypeError(entryPath, 'This is neither a file nor a directory.');
      else if (files.push({ path, source }) > limits.files) throw createTooManyEntriesError('files');
    }
  }

  visit(root, '', inheritedRules, [root]);
  return files;
}

export function readDiskFile({ path, source }: DiskFile): BundleFile {
  const descriptor = openSync(source, 'r');
  try {
    const { size, mode } = fstatSync(descriptor);
    if (size > getBundleLimits().bytes) throw createTooLargeError();
    const data = Buffer.allocUnsafe(size);
    return { path, data: data.subarray(0, readSync(descriptor, data)), executable: (mode & 0o100) !== 0 };
  } finally {
    closeSync(descriptor);
  }
}

function createFileTypeError(file: string, cause: string): BundleError {
  return new BundleError([
    createErrorDiagnostic('pack-file-type', cause, 'Put a plain file there, or list it in .dev3dignore.', { file }),
  ]);
}
