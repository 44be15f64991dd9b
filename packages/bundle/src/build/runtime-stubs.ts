// The modules that stand in for a file that is loaded at run time, by Node or from a separately compiled chunk. Each is
// compiled as if it were that file, so `import.meta.url` and `__filename` are its location.
import type { ImportKind } from './resolver.js';
import type { SourceFile } from './source-tree.js';

/** `kind` is `import` only for an ES module. */
export interface PackageImport {
  file: SourceFile;
  kind: ImportKind;
}

/** The variable with a chunk's loaders, by `formatPackageKey`. */
export const PACKAGES_VARIABLE = '$dev3d$packages';
export const PACKAGE_SPECIFIER_PREFIX = 'dev3d:package:';

export const formatPackageKey = ({ file, kind }: PackageImport): string => `${kind}:${file.path}`;

/** Returns the expression that loads the file. */
export function createLoadExpression(packageImport: PackageImport, isInChunk: boolean): string {
  if (isInChunk) return `${PACKAGES_VARIABLE}[${JSON.stringify(formatPackageKey(packageImport))}]()`;
  return packageImport.kind === 'import' ? 'import(import.meta.url)' : 'require(__filename)';
}

export const createRequireStub = (loadExpression: string): string => `module.exports = ${loadExpression};`;

/** The specifiers by which the three modules for an ES module import each other. */
export const IMPORTER_SPECIFIER = 'dev3d:importer';
export const BINDINGS_SPECIFIER = 'dev3d:bindings';

/** The names of an ES module are unknown until it is loaded. `export *` from CommonJS resolves them at run time. */
export const IMPORT_STUB = `import namespace from '${IMPORTER_SPECIFIER}';
export * from '${BINDINGS_SPECIFIER}';
export default namespace.default;`;

export const createImporterStub = (loadExpression: string): string => `const namespace = await ${loadExpression};
for (const name of Object.keys(namespace))
  Object.defineProperty(require('${BINDINGS_SPECIFIER}'), name, { enumerable: true, get: () => namespace[name] });
export default namespace;`;

export const BINDINGS_STUB = 'module.exports = {};';
