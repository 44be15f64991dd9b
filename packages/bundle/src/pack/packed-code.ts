import { posix } from 'node:path';
import type { BundleFile } from '../archive/listing.js';
import { declareScopes } from '../build/bind-scopes.js';
import { BuildError } from '../build/build-error.js';
import { compile, type Compiled, type CompileOptions } from '../build/compile.js';
import { formatModuleName } from '../build/module-graph.js';
import type { Root, SourceFile } from '../build/source-tree.js';
import { BundleError } from '../bundle-error.js';
import { createErrorDiagnostic } from '../diagnostics.js';
import { isInside, toPortablePath } from '../paths.js';
import { collectLicences, nameDependencies, type Dependency } from './dependencies.js';
import type { DiskFile } from './directory-files.js';
import type { PackageLayout } from './package-layout.js';

const REQUIRE_DECLARATION = `const require = globalThis.process.getBuiltinModule('node:module').createRequire(import.meta.url);`;

export type OwnSource = DiskFile & { readsSiblingFiles: boolean };

export interface PackedCode {
  compiled: Compiled;
  /** The plugin's own files whose content is in the code. */
  sources: OwnSource[];
  /** The plugin's own addons that the code imports. They are packed even if they are ignored. */
  ownAddons: DiskFile[];
  usesPackages: boolean;
  /** Returns the compiled module at `path`, with the licences of its packages. */
  createFiles: (path: string) => BundleFile[];
}

const listShippedPackages = ({ selection }: Compiled): Root[] => [...selection.unbundled, ...selection.withResources];

/** Adds those of `roots` that need their files. The plugin's own dependencies go first, so that it resolves them by name. */
function addToLayout(compiled: Compiled, roots: Root[], layout: PackageLayout): void {
  const { tree, packages, selection } = compiled;
  const shipped = new Set(listShippedPackages(compiled));
  const findDependencies = (root: Root) =>
    selection.unbundled.has(root) ? packages.findDependencies(root) : new Map<string, Root>();
  const direct = [...tree.getResolvedPackages(tree.own)]
    .map(([name, { root }]) => [name, root] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const indirect = roots.map((root) => [root.packageName ?? '', root] as const);
  layout.add(
    [...direct, ...indirect].filter(([, root]) => shipped.has(root)),
    findDependencies,
  );
}

/** Compiles a module into one that runs from any directory, and adds the packages that Node must load to `layout`. */
export async function compileForBundle(
  options: Omit<CompileOptions, 'importBuiltins'>,
  layout: PackageLayout,
  ownPackagesOnly = false,
): Promise<PackedCode> {
  const compiled = await compile({ ...options, importBuiltins: true }).catch((error: unknown) => {
    throw error instanceof BuildError ? new BundleError(error.diagnostics) : error;
  });
  const { tree, graph, scopes, map } = compiled;
  const externalPackages = [...tree.packages.keys()].filter((dir) => ownPackagesOnly && !isInside(tree.own.dir, dir));
  if (externalPackages.length > 0) {
    const hint = 'If the code is yours, make a bundle with "dev3d pack", and install that.';
    throw new BundleError([
      createErrorDiagnostic(
        'pack-outside',
        `The plugin imports from outside its directory: ${externalPackages.sort().join(', ')}.`,
        hint,
      ),
    ]);
  }

  const fileReadingModules = scopes.filter(({ readsFiles }) => readsFiles).map(({ module }) => module);
  const rootsInCodeOrder = map.sources.flatMap((name) => graph.modules.get(name)?.root ?? []);
  const roots = [...new Set([...rootsInCodeOrder, ...listShippedPackages(compiled)])].filter(
    (root) => root !== tree.own,
  );
  addToLayout(compiled, roots, layout);
  const dependencies = nameDependencies(tree, roots, layout);
  return {
    compiled,
    sources: [...graph.modules.values()]
      .filter(({ root, isStub }) => root === tree.own && !isStub)
      .map((module) => ({
        path: toPortablePath(tree.own.dir, module.path),
        source: module.path,
        readsSiblingFiles: fileReadingModules.includes(module),
      })),
    ownAddons: graph.addons
      .filter(({ root }) => root === tree.own)
      .map(({ path }) => ({ path: toPortablePath(tree.own.dir, path), source: path })),
    usesPackages: dependencies.length > 0,
    createFiles: (path) => [
      createTextFile(path, createRelocatableCode(compiled, dependencies, posix.dirname(path))),
      ...(dependencies.length > 0 ? [collectLicences(tree, dependencies)] : []),
    ],
  };
}

/** Returns the code for a module in the bundle's `outputDirectory`, with no local paths in it. */
function createRelocatableCode(
  { code, scopes, graph, tree }: Compiled,
  dependencies: Dependency[],
  outputDirectory: string,
): string {
  const getBundleDirectory = (root: Root) =>
    root === tree.own
      ? ''
      : `${dependencies.find((dependency) => dependency.root === root)?.directory ?? root.packageName ?? ''}/`;
  const getBundlePath = ({ root, path }: SourceFile) => getBundleDirectory(root) + toPortablePath(root.dir, path);

  // esbuild labels each file's code, in a comment and in a key, with names that depend on the packages' local paths.
  const directories = new Map(
    [...tree.packages.values()].map((root) => [formatModuleName(root), getBundleDirectory(root)]),
  );
  const labelled = code
    .replace(/(?<=source:)[\da-f]{16}\/(@[^/]+\/)?[^/]+\//g, (name) => directories.get(name) ?? name)
    .replace(/(?<=^\/\/ ).+|(?<=^ {2}")[^"\n]+(?="\()|(?<=^ {2}async ")[^"\n]+(?="\()/gm, (name) => {
      const match = graph.matches.get(name);
      return match ? getBundlePath(match) : name;
    });
  const getRelativePath = (file: SourceFile) => posix.relative(`/${outputDirectory}`, `/${getBundlePath(file)}`);
  return `${REQUIRE_DECLARATION}\n${declareScopes(scopes, getRelativePath, 'import.meta.url')}\n${labelled}`;
}

export function createTextFile(path: string, text: string): BundleFile {
  return { path, data: Buffer.from(text), executable: false };
}
