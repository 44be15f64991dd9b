import type { SourceMapPayload } from 'node:module';
import { join, resolve } from 'node:path';
import type { BuildFailure, BuildOptions as EsbuildOptions } from 'esbuild';
import { bindScopes, SCOPE_DEFINES } from './bind-scopes.js';
import { toBuildDiagnostics } from './build-diagnostics.js';
import type { BuildOptions } from './build-options.js';
import { BuildError } from './build-error.js';
import coreSource from './core-module.ts?embed';
import { runEsbuild } from './esbuild-service.js';
import { ModuleGraph, type GraphOptions } from './module-graph.js';
import { BuildProblem } from './build-problem.js';
import { PackageGraph } from './package-graph.js';
import { PackageSelection } from './package-selection.js';
import { Resolver } from './resolver.js';
import { SourceTree, type Root } from './source-tree.js';
import { readTsconfig, type Tsconfig } from './tsconfig.js';

const DEFAULT_TIMEOUT_MS = 60_000;

export type CompileOptions = Omit<BuildOptions, 'outDir' | 'adapter'> &
  Pick<GraphOptions, 'start' | 'importBuiltins' | 'adapterModules' | 'isMain' | 'defersPackages' | 'chunkImports'> & {
    outDir?: string;
  };

export type Compiled = Awaited<ReturnType<typeof compile>>;

function createEsbuildOptions(directory: string, tsconfig: Tsconfig, graph: ModuleGraph) {
  return {
    entryPoints: ['entry'],
    absWorkingDir: directory,
    outfile: join(directory, 'out.js'),
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node26.15',
    keepNames: true,
    charset: 'utf8',
    legalComments: 'inline',
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
    define: SCOPE_DEFINES,
    tsconfigRaw: JSON.stringify({ compilerOptions: tsconfig.emit }),
    plugins: [graph.plugin],
  } satisfies EsbuildOptions;
}

async function compileGraph(
  esbuildOptions: ReturnType<typeof createEsbuildOptions>,
  graph: ModuleGraph,
  timeoutMs = DEFAULT_TIMEOUT_MS,
) {
  const { outputFiles } = await runEsbuild(esbuildOptions, timeoutMs);
  const getOutputText = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  const map = JSON.parse(getOutputText('.map')) as Omit<SourceMapPayload, 'sources'> & { sources: string[] };
  return { ...bindScopes(getOutputText('.js'), map, graph.modules), map };
}

/** Returns the packages with code that esbuild rejects and Node may accept, such as sloppy-mode syntax. */
function findRejectedPackages(error: unknown, { modules }: ModuleGraph): Root[] {
  const { errors = [] } = error as Partial<BuildFailure>;
  return errors.flatMap(({ location, detail }) =>
    detail instanceof BuildProblem ? [] : (modules.get(location?.file ?? '')?.root ?? []),
  );
}

/** Whether the graph has compiled code of a package that has since been unbundled. */
function isOutdated({ modules }: ModuleGraph, selection: PackageSelection): boolean {
  return modules.values().some((module) => !module.isStub && selection.isLoadedByNode(module));
}

/**
 * Compiles a plugin's import graph into the body of one ES module. The loader and the packer each add a wrapper.
 * Only compiled code shows which packages depend on their location, so a pass that finds one is repeated without it.
 */
export async function compile(options: CompileOptions) {
  const tree = new SourceTree(resolve(options.directory), options.outDir && resolve(options.outDir));
  const directory = tree.own.dir;
  let graph: ModuleGraph | undefined;
  try {
    const entry = tree.file(tree.own, resolve(directory, options.entry), options.entry);
    if (!entry) {
      const cause = `entry module "${options.entry}" does not exist.`;
      throw new BuildProblem('build-missing', cause, 'Create it, or correct "entry" in the manifest.');
    }
    const tsconfig = readTsconfig(tree);
    const modules = new Map(Object.entries({ ...options.modules, '@dev3d/core': coreSource }));
    const packages = new PackageGraph(tree, new Set([...modules.keys(), ...(options.adapterModules ?? [])]));
    const selection = new PackageSelection(tree, packages, options.isMain);
    const resolver = new Resolver(tree, tsconfig);
    for (;;) {
      graph = new ModuleGraph(tree, resolver, selection, { ...options, entry, modules });
      try {
        const output = await compileGraph(createEsbuildOptions(directory, tsconfig, graph), graph, options.timeoutMs);
        selection.update(graph, output.scopes, entry);
        if (!isOutdated(graph, selection)) return { ...output, tree, graph, entry, packages, selection };
      } catch (error) {
        for (const root of findRejectedPackages(error, graph)) selection.unbundle(root);
        if (!isOutdated(graph, selection)) throw error;
      }
    }
  } catch (error) {
    throw new BuildError(toBuildDiagnostics(error, directory, graph?.modules), [...tree.inputs].sort());
  }
}
