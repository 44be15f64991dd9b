// Embedded in built plugins, where each source file that needs them gets its own `require` and `import.meta`.

/** Pairs of `kind:specifier` and the path that it resolved to at build time. */
export type ResolvedPaths = [string, string][];

type Importer = (specifier: unknown, options?: ImportCallOptions) => Promise<unknown>;
type CompilableModule = NodeJS.Module & { _compile: (source: string, filename: string, format: string) => void };

export function createScopeFactory(base?: string) {
  const { createRequire, isBuiltin, Module } = globalThis.process.getBuiltinModule('node:module');
  const paths = globalThis.process.getBuiltinModule('node:path');
  const { fileURLToPath, pathToFileURL } = globalThis.process.getBuiltinModule('node:url');
  const toAbsolutePath = (path: string) => (base === undefined ? path : paths.join(fileURLToPath(base), '..', path));

  /** Returns an `import()` whose parent is `filename`. `vm.compileFunction` can too, but with an ExperimentalWarning. */
  function createImporter(filename: string): Importer {
    const module = new Module(filename) as CompilableModule;
    module._compile('module.exports = (specifier, options) => import(specifier, options);', filename, 'commonjs');
    return module.exports as Importer;
  }

  return (path: string, resolvedPaths: ResolvedPaths = []) => {
    const filename = toAbsolutePath(path);
    const dirname = paths.dirname(filename);
    const url = pathToFileURL(filename).href;
    const require = createRequire(filename);
    let importFromFile: Importer | undefined;
    const nodeResolve = require.resolve;
    const findResolvedPath = (key: string) =>
      resolvedPaths.filter(([name]) => name === key).map(([, file]) => toAbsolutePath(file))[0];

    function resolve(specifier: string): string {
      if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, 'node:');
      if (/^(\.{0,2}\/|[a-z][a-z\d+.-]*:)/i.test(specifier)) return new globalThis.URL(specifier, url).href;
      return pathToFileURL(findResolvedPath(`import:${specifier}`) ?? nodeResolve(specifier)).href;
    }

    require.resolve = Object.assign(
      (specifier: string, options?: { paths?: string[] }) =>
        (options ? undefined : findResolvedPath(`require:${specifier}`)) ?? nodeResolve(specifier, options),
      nodeResolve,
    );
    return Object.assign(require, {
      // `dir` and `path` are Bun's names.
      meta: { url, filename, path: filename, dirname, dir: dirname, resolve },
      import: (specifier: unknown, options?: ImportCallOptions) =>
        (importFromFile ??= createImporter(filename))(specifier, options),
    });
  };
}
