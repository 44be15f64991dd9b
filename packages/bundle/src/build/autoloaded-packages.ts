import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Scope } from './bind-scopes.js';
import type { Root, SourceTree } from './source-tree.js';

const DIRECTORY_LISTING = /\b(?:readdir|opendir|glob)(?:Sync)?\b/;
const IMPORT_SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\s]{1,300})['"]/g;
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]+/;

/** Whether a module lists a directory and imports by a computed path, as one does that loads each file in `tools/`. */
export function isAutoloader({ module, loadsModules }: Scope): boolean {
  return loadsModules && DIRECTORY_LISTING.test(module.text);
}

/**
 * Returns the names of the packages that the scripts in `directory` but not in `compiledPaths` import, directly or through
 * its other scripts. An autoloader makes Node load those scripts from their files.
 */
export function listAutoloadedPackageNames(
  tree: SourceTree,
  root: Root,
  directory: string,
  compiledPaths: Set<string>,
): Set<string> {
  const scriptPaths = new Set(
    globSync('**/*.{js,mjs,cjs}', { cwd: directory, exclude: ['**/node_modules'], withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name)),
  );
  const loadedPaths = scriptPaths.difference(compiledPaths);
  const packageNames = new Set<string>();
  for (const path of loadedPaths) {
    const file = tree.file(root, path, path);
    for (const [, specifier = ''] of file ? tree.read(file).matchAll(IMPORT_SPECIFIER) : []) {
      if (!specifier.startsWith('.')) {
        packageNames.add(PACKAGE_NAME.exec(specifier)?.[0] ?? '');
        continue;
      }
      const target = join(dirname(path), specifier);
      const importedPath = [target, `${target}.js`, join(target, 'index.js')].find((each) => scriptPaths.has(each));
      if (importedPath !== undefined) loadedPaths.add(importedPath);
    }
  }
  return packageNames;
}
