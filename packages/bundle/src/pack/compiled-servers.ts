import { existsSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Diagnostic, StdioServer } from '@dev3d/core';
import type { BundleFile } from '../archive/listing.js';
import { TARGET_SPECIFIER } from '../build/module-graph.js';
import { BundleError } from '../bundle-error.js';
import { createWarningDiagnostic } from '../diagnostics.js';
import { toPortablePath } from '../paths.js';
import type { CompiledEntry } from './compiled-entry.js';
import { LICENCES_PATH } from './dependencies.js';
import { collectPackageFiles } from './package-files.js';
import { PackageLayout } from './package-layout.js';
import { compileForBundle, createTextFile, type PackedCode } from './packed-code.js';

const IN_PACKAGES = /(?:^|\/)node_modules\//;

/** A script that is itself part of an installed package may read that package's other files. */
function collectEnclosingPackage({ compiled: { tree, entry } }: PackedCode, warnings: Diagnostic[]): BundleFile[] {
  const dir = tree.findPackageScope(entry)?.dir ?? tree.own.dir;
  const directory = toPortablePath(tree.own.dir, dir);
  return IN_PACKAGES.test(directory) ? collectPackageFiles(new Map([[directory, { dir }]]), warnings) : [];
}

/** A script that only imports another. It is valid as a module of either kind. */
function createLauncher(script: string, target: string, prologue = ''): BundleFile {
  const relativeUrl = posix
    .relative(posix.dirname(`/${script}`), `/${target}`)
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  const text = `#!/usr/bin/env node\n${prologue}import(${JSON.stringify(`./${relativeUrl}`)});\n`;
  return { ...createTextFile(script, text), executable: true };
}

/** Replaces a symlink, which a bundle cannot contain. Scripts detect that they are main by resolving `argv[1]`. */
function createSymlinkLauncher(link: string, target: string): BundleFile {
  const relativePath = JSON.stringify(posix.relative(`/${link}`, `/${target}`));
  return createLauncher(
    link,
    target,
    `process.argv[1] = process.getBuiltinModule('path').join(process.argv[1], ${relativePath});\n`,
  );
}

/** Whether an uncompiled server depends on the plugin's node_modules. */
function needsPackages({ command, args }: StdioServer, directory: string): boolean {
  const isInstalled = (...path: string[]): boolean => existsSync(join(directory, 'node_modules', ...path));
  if ([command, ...args].some((argument) => IN_PACKAGES.test(argument))) return true;
  return command === 'node'
    ? isInstalled()
    : command === 'npx' && args.some((argument) => isInstalled('.bin', argument));
}

/**
 * Compiles a server script. Its path stays the same, because the manifest names it and scripts compare it to
 * `argv[1]`.
 */
async function compileScript(
  directory: string,
  script: string,
  output: CompiledEntry,
  launchers: BundleFile[],
  layout: PackageLayout,
  ownPackagesOnly?: boolean,
): Promise<void> {
  const options = {
    directory,
    entry: script,
    start: `import '${TARGET_SPECIFIER}';`,
    adapterModules: [],
    isMain: true,
  };
  const packed = await compileForBundle(options, layout, ownPackagesOnly);
  if (!packed.usesPackages && !IN_PACKAGES.test(script)) {
    output.files.push(...packed.sources, { path: script, source: join(directory, script) });
  } else {
    const compiled = `${script}.packed.mjs`;
    output.files.push(...collectEnclosingPackage(packed, output.warnings), ...packed.createFiles(compiled));
    launchers.push(createLauncher(script, compiled));
  }
  output.files.push(...packed.ownAddons);
  output.sources.push(...packed.sources.filter(({ path }) => !IN_PACKAGES.test(path)));
}

/** Returns the files that let MCP servers that are Node scripts run with no install step. */
export async function compileServers(
  directory: string,
  servers: StdioServer[],
  ownPackagesOnly?: boolean,
): Promise<CompiledEntry> {
  const result: CompiledEntry = { files: [], sources: [], warnings: [] };
  const compiledScripts = new Set<string>();
  const launchers: BundleFile[] = [];
  const layout = new PackageLayout();
  for (const server of servers) {
    const warnMayNotStart = (reason: string, hint: string): void => {
      const cause = `The MCP server "${server.name}" may not start from the bundle: ${reason}`;
      result.warnings.push(createWarningDiagnostic('pack-server', cause, hint));
    };
    const declaredScript = server.node?.script;
    if (declaredScript === undefined) {
      if (needsPackages(server, directory))
        warnMayNotStart(
          'node_modules is not packed.',
          'Start a script of the plugin\'s with "node", and with no flags.',
        );
      continue;
    }
    const script = toPortablePath(realpathSync(directory), realpathSync(join(directory, declaredScript)));
    if (script !== declaredScript) launchers.push(createSymlinkLauncher(declaredScript, script));
    if (compiledScripts.has(script)) continue;
    compiledScripts.add(script);
    await compileScript(directory, script, result, launchers, layout, ownPackagesOnly).catch((error: unknown) => {
      const [first] = error instanceof BundleError ? error.diagnostics : [];
      if (!first?.code.startsWith('build-')) throw error;
      warnMayNotStart(first.message, 'Its own files are packed as they are.');
    });
  }
  result.files.push(...collectPackageFiles(layout.packages, result.warnings));
  // Launchers go last, so that one server's package files do not overwrite another server's launcher.
  result.files.push(...launchers);
  const licences = result.files.flatMap((file) =>
    file.path === LICENCES_PATH && 'data' in file ? Buffer.from(file.data).toString() : [],
  );
  if (licences.length > 1) result.files.push(createTextFile(LICENCES_PATH, licences.join('\n\n')));
  return result;
}
