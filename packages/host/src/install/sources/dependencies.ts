import { existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BundleError, readBundle, unpack, validateBundle, type BundleFile } from '@dev3d/bundle';
import { hasCode } from '@dev3d/core/internal';
import { readJson } from '@dev3d/validator';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import { isRecord } from '@dev3d/utils/type-guards';
import { withScratchDirectory, packSelfContained, SIGNATURE_FILE } from './directory.js';
import { generateLockFile } from './lock-file.js';
import { isRegistryDependency } from './npm-specs.js';
import { installDependencies } from './npm-install.js';

type Dependencies = Record<string, unknown>;

/** The only fields of a package.json that reach npm. */
interface DependencyManifest {
  dependencies: Dependencies;
  optionalDependencies: Dependencies;
}

/** The SDKs, which the host provides. */
const HOST_PROVIDED_PACKAGE = /^@(?:dev3d\/|alisio\/sdk$|octipus\/plugin-sdk$)/;

function filterDependencies(dependencyField: unknown, predicate: (name: string) => boolean): Dependencies {
  return Object.fromEntries(
    Object.entries(isRecord(dependencyField) ? dependencyField : {}).filter(([name]) => predicate(name)),
  );
}

function listDependencies({ dependencies, optionalDependencies }: DependencyManifest): [string, unknown][] {
  return [...Object.entries(dependencies), ...Object.entries(optionalDependencies)];
}

function selectDependencies(
  manifest: Record<string, unknown>,
  predicate: (name: string) => boolean,
): DependencyManifest {
  const peerMeta = isRecord(manifest.peerDependenciesMeta) ? manifest.peerDependenciesMeta : {};
  const peers = filterDependencies(manifest.peerDependencies, (name) => !Object.hasOwn(peerMeta, name));
  return {
    dependencies: { ...filterDependencies(peers, predicate), ...filterDependencies(manifest.dependencies, predicate) },
    optionalDependencies: filterDependencies(manifest.optionalDependencies, predicate),
  };
}

function checkRegistryDependencies(manifest: DependencyManifest, sourceName: string): void {
  for (const [name, spec] of listDependencies(manifest)) {
    if (isRegistryDependency(name, spec)) continue;
    throw new HostError(
      'invalid-bundle',
      `${sourceName} depends on ${name} at ${JSON.stringify(spec)}. Only packages from the registry are installed. Ask its publisher for a bundle.`,
    );
  }
}

/** Moves `source` to `target`. If the archive has its own node_modules, the installed tree is nested in it and symlinked. */
function moveModules(source: string, target: string, manifest: DependencyManifest): void {
  if (!existsSync(source)) return;
  if (!existsSync(target)) return renameSync(source, target);
  const tree = join(target, '.registry', 'node_modules');
  mkdirSync(dirname(tree), { recursive: true });
  renameSync(source, tree);
  for (const name of new Map(listDependencies(manifest)).keys()) {
    mkdirSync(dirname(join(target, name)), { recursive: true });
    symlinkSync(join(tree, name), join(target, name), 'junction');
  }
}

/** Returns no files for an archive that cannot be read, which validation then reports. */
export async function readArchiveFiles(archive: Uint8Array): Promise<BundleFile[]> {
  const { files } = await readBundle(archive).catch((error: unknown) => {
    if (error instanceof BundleError) return { files: [] };
    throw error;
  });
  return files;
}

/**
 * Converts a package archive into a self-contained bundle. An archive that has no code or dependencies, is signed or cannot be
 * read is returned unchanged, to be validated like any bundle.
 */
export async function withDependencies(archive: Uint8Array, name: string, options: FetchOptions): Promise<Uint8Array> {
  const files = await readArchiveFiles(archive);
  const contents = new Map(files.map(({ path, data }) => [path, data]));
  const packageJson = contents.get('package.json');
  if (!packageJson || contents.has(SIGNATURE_FILE)) return archive;
  const { value } = readJson(packageJson, 'package.json');
  if (!isRecord(value)) return archive;
  const declared = selectDependencies(value, (dependency) => !HOST_PROVIDED_PACKAGE.test(dependency));
  if (listDependencies(declared).length === 0) return archive;
  // A repository of skills often has a package.json for its own tooling.
  const { manifest } = await validateBundle(archive);
  if (manifest && !hasCode(manifest)) return archive;
  const missing = selectDependencies({ ...declared }, (each) => !contents.has(`node_modules/${each}/package.json`));
  checkRegistryDependencies(missing, name);

  return withScratchDirectory(async (scratchDirectory) => {
    const cwd = join(scratchDirectory, 'dependencies');
    const pluginDirectory = join(scratchDirectory, 'plugin');
    const runOptions = { ...options, cwd, step: `Installing the dependencies of ${name}` };
    if (listDependencies(missing).length > 0)
      await installDependencies(missing, generateLockFile(files, name), runOptions);
    // Unpacked only after npm has exited, so that no file of the package can configure it.
    await unpack(archive, pluginDirectory);
    moveModules(join(cwd, 'node_modules'), join(pluginDirectory, 'node_modules'), missing);
    return packSelfContained(pluginDirectory, name);
  });
}
