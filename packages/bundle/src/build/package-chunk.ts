import { statSync } from 'node:fs';
import { compile, type Compiled, type CompileOptions } from './compile.js';
import { formatPackageKey, PACKAGE_SPECIFIER_PREFIX, PACKAGES_VARIABLE, type PackageImport } from './runtime-stubs.js';

/** The compiled code of the packages that a plugin imports, apart from its own. */
export interface PackageChunk {
  compiled: Compiled;
  /** Identifies the imports that it provides. */
  importKeys: string;
  inputs: string[];
  fingerprint: string | undefined;
}

const formatImportKeys = (imports: ReadonlyMap<string, PackageImport>): string => [...imports.keys()].sort().join('\n');

/** Returns a string that changes with any of `paths`, or undefined if one changed after `readAt`. */
function formatChangeTimes(paths: string[], readAt = Infinity): string | undefined {
  const times = paths.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0);
  return times.some((time) => time >= readAt) ? undefined : times.join();
}

export function isChunkCurrent(chunk: PackageChunk, imports: ReadonlyMap<string, PackageImport>): boolean {
  return chunk.importKeys === formatImportKeys(imports) && chunk.fingerprint === formatChangeTimes(chunk.inputs);
}

/** Compiles a module that assigns a loader for each of `imports` to `PACKAGES_VARIABLE`. */
export async function compilePackageChunk(
  options: Omit<CompileOptions, 'start'>,
  imports: ReadonlyMap<string, PackageImport>,
): Promise<PackageChunk> {
  const loaders = [...imports.values()].map((packageImport) => {
    const key = formatPackageKey(packageImport);
    return `${JSON.stringify(key)}: () => ${packageImport.kind}(${JSON.stringify(PACKAGE_SPECIFIER_PREFIX + key)})`;
  });
  const readAt = Date.now();
  const start = `${PACKAGES_VARIABLE} = { ${loaders.sort().join(', ')} };`;
  const compiled = await compile({ ...options, start, chunkImports: imports });
  const inputs = [...compiled.tree.inputs].filter((path) => path !== compiled.entry.path);
  return { compiled, importKeys: formatImportKeys(imports), inputs, fingerprint: formatChangeTimes(inputs, readAt) };
}
