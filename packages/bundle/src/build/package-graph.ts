import { dirname, join } from 'node:path';
import { isRecord } from '@dev3d/utils/type-guards';
import { isInside } from '../paths.js';
import type { Root, SourceTree } from './source-tree.js';

const DEPENDENCY_FIELDS = ['dependencies', 'optionalDependencies', 'peerDependencies', 'peerDependenciesMeta'];
const PACKAGE_NAME = /^(?:@[^./\\][^/\\]*\/)?[^.@/\\][^/\\]*$/;

/** The installed packages that each package depends on: those that it declares, and those that it imports. */
export class PackageGraph {
  /** `providedNames` are the modules that the host supplies in place of an installed package. */
  constructor(
    private readonly tree: SourceTree,
    private readonly providedNames: ReadonlySet<string>,
  ) {}

  /** Returns the installed packages that the package.json in `directory` lists in `fields`, by name. */
  findDeclaredPackages(root: Root, fields: string[], directory = root.dir): Map<string, Root> {
    const manifestFile = { root, path: join(directory, 'package.json') };
    const manifest = this.tree.json(root, manifestFile.path) ?? {};
    const names = fields.flatMap((field) => (isRecord(manifest[field]) ? Object.keys(manifest[field]) : []));
    const packages = new Map<string, Root>();
    for (const name of names.sort()) {
      if (!PACKAGE_NAME.test(name) || name.startsWith('@types/') || this.providedNames.has(name)) continue;
      const dependency = this.tree.findPackage(name, manifestFile);
      if (dependency && dependency !== this.tree.own) packages.set(name, dependency);
    }
    return packages;
  }

  findDependencies(root: Root): Map<string, Root> {
    const imported = [...this.tree.getResolvedPackages(root)].map(([name, { root: to }]) => [name, to] as const);
    const dependencies = [...imported, ...this.findDeclaredPackages(root, DEPENDENCY_FIELDS)];
    return new Map(dependencies.filter(([, to]) => to !== this.tree.own).sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** Adds `root` and its transitive dependencies to `packages`. */
  addWithDependencies(packages: Set<Root>, root: Root): void {
    if (root === this.tree.own || packages.has(root)) return;
    packages.add(root);
    for (const dependency of this.findDependencies(root).values()) this.addWithDependencies(packages, dependency);
  }

  /** Returns the paths through which Node reaches the dependencies of `root`, where those are symlinks. */
  listLinkPaths(root: Root): string[] {
    return [...this.tree.getResolvedPackages(root)]
      .filter(
        ([, { root: target, installedPath }]) => target.dir !== installedPath && !isInside(root.dir, installedPath),
      )
      .map(([name, { installedPath }]) => {
        const modulesDirectory = dirname(name.startsWith('@') ? dirname(installedPath) : installedPath);
        // In pnpm's store, that directory contains only `root` and the links to its dependencies.
        return /[\\/]\.pnpm[\\/][^\\/]+[\\/]node_modules$/.test(modulesDirectory) ? modulesDirectory : installedPath;
      });
  }
}
