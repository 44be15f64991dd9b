import { basename, extname } from 'node:path';
import { COMPILED_ENTRY } from '../package-record.js';
import { isAutoloader, listAutoloadedPackageNames } from './autoloaded-packages.js';
import type { Scope } from './bind-scopes.js';
import type { ModuleGraph } from './module-graph.js';
import type { PackageGraph } from './package-graph.js';
import { isPlainJavaScript } from './source-text.js';
import type { Root, SourceFile, SourceTree } from './source-tree.js';

/** Uses of the module system that the compiler neither follows nor marks. */
const HIDDEN_MODULE_ACCESS = /\beval\(\s*['"]require|\bmodule\.(?:filename|paths)\b/;
/** A script's name in a string that is not an import specifier, as for a worker. */
const SCRIPT_NAME = /(?<!(?:from|import|require)\s*\(?\s*)(['"`])[^'"`\s]{1,300}\.[cm]?[jt]s\1/;
const OWN_DEPENDENCY_FIELDS = ['dependencies', 'optionalDependencies'];

/** Decides which packages are compiled into the script, and which Node loads from their own files. */
export class PackageSelection {
  /** The packages that Node loads. It includes their dependencies, so that each package has one instance. */
  readonly unbundled = new Set<Root>();
  /** Packages that are compiled into the script and also need their files. */
  readonly withResources = new Set<Root>();
  /** Packages that Node cannot load, because they are TypeScript or import a module that the host provides. */
  readonly #needCompiler = new Set<Root>();

  /**
   * With `prefersBundling`, a package that only reads its own files is still compiled. A published MCP server needs
   * that to fit the limits of a bundle.
   */
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: PackageGraph,
    private readonly prefersBundling = false,
  ) {}

  isLoadedByNode({ root, path }: SourceFile): boolean {
    if (extname(path) === '.node') return true;
    return this.unbundled.has(root) && !this.#needCompiler.has(root) && isPlainJavaScript(path);
  }

  unbundle(root: Root): void {
    this.packages.addWithDependencies(this.unbundled, root);
  }

  requireCompiler(root: Root): void {
    this.#needCompiler.add(root);
  }

  /** Unbundles the packages that depend on their location, according to one pass of the compiler. */
  update({ modules, addons }: ModuleGraph, scopes: Scope[], entry: SourceFile): void {
    for (const { root } of addons) this.unbundle(root);
    const readers = scopes.filter(({ readsFiles }) => readsFiles).map(({ module }) => module);
    const locatedRoots = readers.flatMap(({ root, resolvedPaths }) => [
      root,
      ...resolvedPaths.map(({ file }) => file.root),
    ]);
    if (this.prefersBundling) {
      for (const root of locatedRoots) if (root !== this.tree.own) this.withResources.add(root);
      this.#unbundleAutoloadedDependencies(modules, scopes);
      return;
    }
    for (const root of locatedRoots) this.unbundle(root);
    for (const { root, text } of modules.values())
      if (root !== this.tree.own && HIDDEN_MODULE_ACCESS.test(text)) this.unbundle(root);
    // A packed plugin already has its packages, and must not find others above its directory.
    if (basename(entry.path) !== COMPILED_ENTRY) this.#unbundleOwnDependencies(modules, scopes);
  }

  /** Only the dependencies that the autoloaded scripts import, since all of them rarely fit the limits of a bundle. */
  #unbundleAutoloadedDependencies(modules: ModuleGraph['modules'], scopes: Scope[]): void {
    const compiledPaths = new Set(modules.values().map(({ path }) => path));
    for (const { module } of scopes.filter(isAutoloader)) {
      // A published server's script is in node_modules, but its root is the plugin's directory.
      const directory = this.tree.findPackageScope(module)?.dir ?? module.root.dir;
      const names = listAutoloadedPackageNames(this.tree, module.root, directory, compiledPaths);
      for (const [name, root] of this.packages.findDeclaredPackages(module.root, OWN_DEPENDENCY_FIELDS, directory))
        if (names.has(name)) this.unbundle(root);
    }
  }

  /** The plugin can load a declared dependency with no import: by a computed name, in a worker, or through a package. */
  #unbundleOwnDependencies(modules: ModuleGraph['modules'], scopes: Scope[]): void {
    const { own } = this.tree;
    const ownScopes = scopes.filter(({ module, readsFiles }) => module.root === own && readsFiles);
    if (ownScopes.length === 0 && this.unbundled.size === 0) return;
    const loadsAnyModule = ownScopes.some(({ module, loadsModules }) => loadsModules || SCRIPT_NAME.test(module.text));
    const allModules = [...modules.values()];
    const importedRoots = new Set(allModules.map(({ root }) => root));
    const isMentioned = (name: string) => allModules.some(({ root, text }) => root === own && text.includes(name));
    for (const [name, root] of this.packages.findDeclaredPackages(own, OWN_DEPENDENCY_FIELDS))
      if (loadsAnyModule || (!importedRoots.has(root) && isMentioned(name))) this.unbundle(root);
  }
}
