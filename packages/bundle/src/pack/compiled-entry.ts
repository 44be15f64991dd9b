import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Diagnostic } from '@dev3d/core';
import { MANIFEST_FILE } from '@dev3d/core/internal';
import { readJson, type PluginReport } from '@dev3d/validator';
import { isRecord } from '@dev3d/utils/type-guards';
import type { BundleFile } from '../archive/listing.js';
import type { Compiled } from '../build/compile.js';
import { TARGET_SPECIFIER } from '../build/module-graph.js';
import { createWarningDiagnostic } from '../diagnostics.js';
import { COMPILED_ENTRY } from '../package-record.js';
import { toPortablePath } from '../paths.js';
import type { DiskFile } from './directory-files.js';
import type { PackOptions } from './pack-types.js';
import { collectPackageFiles } from './package-files.js';
import { PackageLayout } from './package-layout.js';
import { compileForBundle, createTextFile, type OwnSource } from './packed-code.js';

/** Naming the two functions makes them ES exports even when the entry is CommonJS. */
const ENTRY_WRAPPER = `import * as all from '${TARGET_SPECIFIER}'; export * from '${TARGET_SPECIFIER}';
  export const activate = all.activate, deactivate = all.deactivate; export default all.default;`;

export interface EntryOptions extends Pick<PackOptions, 'modules' | 'ownPackagesOnly'> {
  /** The plugin was named by its entry file, which its manifest, if it has one, may not name. */
  isNamedByEntry: boolean;
}

export interface CompiledEntry {
  /** Files to pack. They replace listed files with the same path. */
  files: (BundleFile | DiskFile)[];
  /** The plugin's own files whose content is in the compiled entry. */
  sources: OwnSource[];
  warnings: Diagnostic[];
}

/** Returns the files that let the entry run from any directory, on any dev3d host, with no install step. */
export async function compileEntry(report: PluginReport, entry: string, options: EntryOptions): Promise<CompiledEntry> {
  const { directory, isSingleFile } = report;
  const adapter = report.manifest?.foreign?.adapter;
  const source = { directory, entry, isSingleFile, modules: options.modules, adapterModules: adapter?.modules };
  const layout = new PackageLayout();
  const packed = await compileForBundle({ ...source, start: ENTRY_WRAPPER }, layout, options.ownPackagesOnly);
  const { compiled, sources } = packed;
  const { tree, graph } = compiled;
  const isRepacked = posix.basename(entry) === COMPILED_ENTRY;
  const warnings = isSingleFile || isRepacked ? [] : warnAboutUnusedDependencies(compiled, adapter?.modules);

  // Hosts of other formats load sources directly, so the sources are kept unless packages must be inlined.
  const isOneModule = graph.modules.size === 1 && compiled.entry.path.endsWith('.mjs');
  if ((adapter || isOneModule) && !graph.usesProvidedModules && !packed.usesPackages) {
    const entryFile = { path: toPortablePath(tree.own.dir, join(tree.own.dir, entry)), source: compiled.entry.path };
    const files = [
      ...sources,
      ...packed.ownAddons,
      entryFile,
      ...(options.isNamedByEntry ? [createManifestWithEntry(entry, report)] : []),
    ];
    return { files, sources: adapter ? sources : [], warnings };
  }

  // An adapter may find resources from the entry's directory.
  const compiledEntry = posix.join(adapter ? posix.dirname(entry) : '.', COMPILED_ENTRY);
  const files = [
    createManifestWithEntry(compiledEntry, report),
    ...packed.createFiles(compiledEntry),
    ...packed.ownAddons,
    ...collectPackageFiles(layout.packages, warnings),
  ];
  return { files, sources, warnings };
}

function createManifestWithEntry(
  entry: string,
  { directory, isSingleFile, entryDeclaration }: PluginReport,
): BundleFile {
  const { file, key, blank } = entryDeclaration ?? { file: MANIFEST_FILE, key: 'entry' };
  const path = join(directory, file);
  const fields = isSingleFile || !existsSync(path) ? blank : (readJson(readFileSync(path), file).value as object);
  return createTextFile(file, `${JSON.stringify({ ...fields, [key]: entry }, null, 2)}\n`);
}

/** A dependency that is loaded in a way that the compiler cannot follow would be missing after install. */
function warnAboutUnusedDependencies({ tree, graph, selection }: Compiled, provided: string[] = []): Diagnostic[] {
  const file = join(tree.own.dir, 'package.json');
  const { dependencies } = tree.json(tree.own, file) ?? {};
  const packedRoots = [...graph.modules.values().map(({ root }) => root), ...selection.unbundled];
  const importedNames = new Set([...provided, ...packedRoots.map(({ packageName }) => packageName)]);
  const hint = 'If the plugin needs it when it runs, import it by name. If not, move it to devDependencies.';
  return Object.keys(isRecord(dependencies) ? dependencies : {})
    .filter((name) => !importedNames.has(name) && !/^@(dev3d|types)\//.test(name))
    .map((name) =>
      createWarningDiagnostic('pack-unreached', `No import reaches "${name}", so it is not in the bundle.`, hint, {
        file,
      }),
    );
}
