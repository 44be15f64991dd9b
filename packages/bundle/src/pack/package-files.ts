import type { Diagnostic } from '@dev3d/core';
import type { BundleFile } from '../archive/listing.js';
import type { Root } from '../build/source-tree.js';
import { BundleError } from '../bundle-error.js';
import { createErrorDiagnostic, createWarningDiagnostic } from '../diagnostics.js';
import { listFiles, readDiskFile, type DiskFile } from './directory-files.js';
import { assertPackagesWithinLimits } from './package-sizes.js';
import { findSecret } from './secrets.js';

const NOT_NEEDED_TO_RUN =
  /\.(?:[cm]?[jt]s|css)\.map$|^(?:readme|changelog|history)(?:\.md)?$|^(?:\.github|node_modules)$/i;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;
const SCRIPT_FILE = /\.[cm]?js$/;
/** Code is not scanned for secrets: compiled packages are not either, and a package cannot run without it. */
const CODE_FILE = /\.(?:[cm]?js|node|wasm|dylib|dll|so[.\d]*)$/;
/** A string that ends like a declaration file's name. */
const DECLARATION_REFERENCE = /\.d\.[cm]?ts['"`]/;

const toBuffer = ({ data }: BundleFile): Buffer => Buffer.from(data.buffer, data.byteOffset, data.length);

function listPackageFiles(directory: string, { dir }: Root): DiskFile[] {
  try {
    const isExcluded = (path: string) => NOT_NEEDED_TO_RUN.test(path);
    return listFiles(dir, { useIgnoreFiles: false, includesPackages: true, isExcluded }).map(({ path, source }) => ({
      path: `${directory}/${path}`,
      source,
    }));
  } catch (error) {
    if (!(error instanceof BundleError) || error.diagnostics[0]?.code !== 'pack-file-type') throw error;
    const cause = `${directory} needs its own files, which cannot be packed: ${error.message}`;
    throw new BundleError([createErrorDiagnostic('pack-dependency', cause, '')]);
  }
}

/** A compiler reads declarations at run time. One that is an executable has them in its own package. */
function readsDeclarations(file: BundleFile): boolean {
  if (!SCRIPT_FILE.test(file.path)) return file.executable && toBuffer(file).includes('.d.ts');
  return toBuffer(file).includes('.d.') && DECLARATION_REFERENCE.test(toBuffer(file).toString('latin1'));
}

function isPackable({ path, data, executable }: BundleFile, warnings: Diagnostic[]): boolean {
  if (executable || CODE_FILE.test(path) || !findSecret(path, data, path)) return true;
  const cause = `${path} looks like a secret, and is left out.`;
  warnings.push(createWarningDiagnostic('pack-left-out', cause, 'Check that the package works without it.'));
  return false;
}

/** Returns the files of `packages`, which is keyed by bundle directory. */
export function collectPackageFiles(packages: ReadonlyMap<string, Root>, warnings: Diagnostic[]): BundleFile[] {
  const listed = [...packages].flatMap(([directory, root]) => listPackageFiles(directory, root));
  const runtimeFiles = listed.filter(({ path }) => !DECLARATION_FILE.test(path));
  // Checked before an oversized tree is read into memory.
  assertPackagesWithinLimits(runtimeFiles);
  const files = runtimeFiles.map(readDiskFile);
  const declarations = files.some(readsDeclarations) ? listed.filter(({ path }) => DECLARATION_FILE.test(path)) : [];
  if (declarations.length > 0) assertPackagesWithinLimits(listed);
  return [...files, ...declarations.map(readDiskFile)].filter((file) => isPackable(file, warnings));
}
