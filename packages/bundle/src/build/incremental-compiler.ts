import { BuildError } from './build-error.js';
import { compile, type Compiled, type CompileOptions } from './compile.js';
import { compilePackageChunk, isChunkCurrent, type PackageChunk } from './package-chunk.js';

/** A statement that imports names from a package. */
const NAMED_IMPORT = /\b(?:import|export)\b[\w\s$,*{}]{1,2000}?\bfrom\s*['"][^.'"][^'"\n]*['"]/g;

export interface IncrementalResult {
  main: Compiled;
  /** Present if `main` has only the plugin's own code. */
  chunk?: Compiled;
  /** The latest build of the whole graph, which determined the packages that Node loads. */
  complete: Compiled;
}

function listNamedImports({ graph, tree }: Compiled): string {
  const ownModules = [...graph.modules.values()].filter(({ root }) => root === tree.own);
  return [...new Set(ownModules.flatMap(({ text }) => text.match(NAMED_IMPORT) ?? []))].sort().join('\n');
}

/** Compiles one plugin repeatedly. While its imports stay the same, its packages are not compiled again. */
export class IncrementalCompiler {
  #complete: Compiled | undefined;
  #chunk: PackageChunk | undefined;

  async compile(options: CompileOptions): Promise<IncrementalResult> {
    const result = await this.#compileOwnCode(options).catch((error: unknown) => {
      // The complete build reports the error, unless only the separation into two parts caused it.
      if (error instanceof BuildError) return undefined;
      throw error;
    });
    if (result) return result;
    const complete = await compile(options);
    this.#complete = complete;
    return { main: complete, complete };
  }

  async #compileOwnCode(options: CompileOptions): Promise<IncrementalResult | undefined> {
    const complete = this.#complete;
    if (!complete || complete.tree.packages.size === 0) return undefined;
    const main = await compile({ ...options, defersPackages: true });
    // Only a complete build checks that a package exports a name, or unbundles one on account of the plugin's code.
    if (main.selection.unbundled.size > 0 || listNamedImports(main) !== listNamedImports(complete)) return undefined;
    const imports = main.graph.deferredImports;
    if (!this.#chunk || !isChunkCurrent(this.#chunk, imports)) {
      const isFirstChunk = this.#chunk === undefined;
      this.#chunk = undefined;
      if (!isFirstChunk) return undefined;
      this.#chunk = await compilePackageChunk(options, imports);
    }
    const chunk = this.#chunk.compiled;
    // Each part would have its own instance of a module that the host provides.
    return chunk.graph.usesProvidedModules ? undefined : { main, chunk, complete };
  }
}
