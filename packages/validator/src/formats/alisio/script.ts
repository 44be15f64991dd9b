import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isPluginPackage } from '@dev3d/core/internal';
import { createFileDiagnostic } from '../../diagnostics/findings.js';
import { PluginDirectory } from '../../plugin-directory.js';
import type { PluginReport } from '../../plugin-report.js';
import { validateEntry } from '../entry.js';
import { ALISIO_MANIFEST, createProvisionalResult, readPackageFields } from './open-manifest.js';

/** The maximum number of directory levels between a script and its package, as for `dist/esm/index.js`. */
const MAX_PACKAGE_DEPTH = 3;

/** Returns the plugin package that contains `file`, if any. Appends the paths that it checks to `inputs`. */
function findEnclosingPackage(file: string, inputs: string[]): PluginDirectory | undefined {
  let ancestor = dirname(file);
  for (let depth = 0; depth < MAX_PACKAGE_DEPTH; depth++) {
    const directory = new PluginDirectory(ancestor);
    inputs.push(join(ancestor, ALISIO_MANIFEST), join(ancestor, 'package.json'));
    if (directory.has(ALISIO_MANIFEST) || isPluginPackage(directory)) return directory;
    if (directory.has('package.json')) break;
    ancestor = dirname(ancestor);
  }
  return undefined;
}

/** Reads a plugin that is specified by the path of its entry file. */
export function readAlisioScript(path: string): Omit<PluginReport, 'format'> {
  const file = resolve(path);
  const inputs: string[] = [];
  const enclosingPackage = findEnclosingPackage(file, inputs);
  const directory = enclosingPackage ?? new PluginDirectory(dirname(file));
  const entry = relative(directory.root, file).replaceAll(sep, '/');
  const problem = validateEntry(directory, entry, []);
  const result = problem
    ? { ok: false, diagnostics: [createFileDiagnostic(path, problem)] }
    : createProvisionalResult(entry, basename(file), enclosingPackage && readPackageFields(enclosingPackage));
  return {
    ...result,
    directory: directory.root,
    ...(!enclosingPackage && { isSingleFile: true }),
    inputs: [...new Set([...inputs, ...directory.inputs])],
  };
}
