import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createErrorDiagnostic } from '../diagnostics.js';
import { findPlatformMismatch, PACKAGE_RECORD_PATH } from '../package-record.js';
import { isInside } from '../paths.js';
import { declareScopes } from './bind-scopes.js';
import { BuildError } from './build-error.js';
import type { BuildOptions } from './build-options.js';
import type { Compiled, CompileOptions } from './compile.js';
import { IncrementalCompiler, type IncrementalResult } from './incremental-compiler.js';
import { TARGET_SPECIFIER } from './module-graph.js';
import { PACKAGES_VARIABLE } from './runtime-stubs.js';

const ENTRY_WRAPPER = `import * as namespace from '${TARGET_SPECIFIER}'; $dev3d$namespace = namespace;`;

const ADAPTER = 'dev3d:adapter';

function getAdapterOptions({ adapter, modules }: BuildOptions): Partial<CompileOptions> {
  if (!adapter) return {};
  const adapterShims = adapter.modules.map(
    (name) => [name, `module.exports = require('${ADAPTER}').modules[${JSON.stringify(name)}];`] as const,
  );
  return {
    start: `import { adapt } from '${ADAPTER}'; import * as all from '${TARGET_SPECIFIER}'; $dev3d$namespace = adapt(all);`,
    modules: { ...modules, ...Object.fromEntries(adapterShims), [ADAPTER]: adapter.source },
    adapterModules: adapter.modules,
  };
}

/** Returns the body of an async function that evaluates `compiled`. Its first line precedes the compiled code. */
function createFunctionBody({ code, scopes }: Compiled, resultVariable: string): string {
  // The inner function isolates the plugin's variables from the scope declarations, and hides this script's `module`.
  return (
    `${declareScopes(scopes, ({ path }) => path)} let ${resultVariable}; await (async function (module, exports) {\n` +
    `${code}})(); return ${resultVariable};`
  );
}

/** Returns the source map of `createFunctionBody(compiled)`. */
function createSourceMap({ map, graph }: Compiled) {
  const sources = map.sources.map((name) => graph.modules.get(name)?.path ?? graph.matches.get(name)?.path ?? name);
  return { version: 3, sources, names: map.names, mappings: `;${map.mappings}` };
}

/** Returns whether the plugin is a bundle with a package record. Throws if that names another platform. */
function checkPackageRecord({ tree }: Compiled): boolean {
  const recordFile = join(tree.own.dir, PACKAGE_RECORD_PATH);
  if (!existsSync(recordFile)) return false;
  // An install is checked too, but a replica that shares its store may run on another platform.
  const mismatch = findPlatformMismatch(tree.json(tree.own, recordFile));
  if (!mismatch) return true;
  throw new BuildError([createErrorDiagnostic('bundle-platform', mismatch.cause, mismatch.hint)], [recordFile]);
}

function listPackageDirectories({ tree, packages, selection }: Compiled): string[] {
  const linkingRoots = selection.unbundled.size > 0 ? [tree.own, ...selection.unbundled] : [];
  const paths = [...tree.packages.keys(), ...linkingRoots.flatMap((root) => packages.listLinkPaths(root))];
  return paths.filter((path) => !isInside(tree.own.dir, path));
}

/** By output directory and entry. */
const incrementalCompilers = new Map<string, IncrementalCompiler>();

async function compileParts(options: BuildOptions, isIncremental: boolean): Promise<IncrementalResult> {
  const compileOptions = { ...options, start: ENTRY_WRAPPER, importBuiltins: false, ...getAdapterOptions(options) };
  const compiler = isIncremental
    ? incrementalCompilers.getOrInsert(join(options.outDir, options.entry), new IncrementalCompiler())
    : new IncrementalCompiler();
  return compiler.compile(compileOptions);
}

/** Compiles a plugin into a script that needs no module loader. The async wrapper makes top-level await valid. */
export async function compileLoadableScript(options: BuildOptions, isIncremental: boolean) {
  const { main, chunk, complete } = await compileParts(options, isIncremental);
  const parts = [...new Set([main, complete, chunk ?? main])];
  const loadChunk = chunk ? `const ${PACKAGES_VARIABLE} = await ${PACKAGES_VARIABLE}$load(); ` : '';
  let code = `"use strict"; module.exports = async function load() { ${loadChunk}${createFunctionBody(main, '$dev3d$namespace')} };\n`;
  if (checkPackageRecord(main) || parts.some(({ selection }) => selection.unbundled.size > 0))
    code += `module.exports.entryFile = ${JSON.stringify(main.entry.path)};\n`;
  let map: object = createSourceMap(main);
  if (chunk) {
    const chunkOffset = { line: code.split('\n').length - 1, column: 0 };
    const sections = [
      { offset: { line: 0, column: 0 }, map },
      { offset: chunkOffset, map: createSourceMap(chunk) },
    ];
    map = { version: 3, sections };
    code += `async function ${PACKAGES_VARIABLE}$load() { ${createFunctionBody(chunk, PACKAGES_VARIABLE)} }\n`;
  }
  return {
    code,
    map: JSON.stringify(map),
    inputs: [...new Set(parts.flatMap(({ tree }) => [...tree.inputs]))].sort(),
    packageDirs: [...new Set(parts.flatMap(listPackageDirectories))].sort(),
  };
}
