import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listPublishedPackages, sortWithDependencies, type Package } from '../../../scripts/release/packages.js';
import type { Sdk } from '../src/scaffold/sdk.js';
import { readFilesRecursively, getTarballName, createTarball, type PackageJson } from '../src/scaffold/tarball.js';

const REPOSITORY_ROOT = '../..';
const OUTPUT_DIRECTORY = 'dist/scaffold';

/**
 * A package's manifest for a project's vendor directory. Its dev3d dependencies become peers, which every package manager
 * resolves from the project instead of a registry.
 */
function toVendoredManifest({ manifest }: Package): PackageJson {
  const { scripts, devDependencies, dependencies = {}, peerDependencies = {}, ...rest } = { scripts: {}, ...manifest };
  const isDev3dPackage = ([name]: [string, string]) => name.startsWith('@dev3d/');
  const peers = [...Object.entries(dependencies).filter(isDev3dPackage), ...Object.entries(peerDependencies)];
  return {
    ...rest,
    dependencies: Object.fromEntries(Object.entries(dependencies).filter((entry) => !isDev3dPackage(entry))),
    peerDependencies: Object.fromEntries(
      peers.map((peer) => (isDev3dPackage(peer) ? [peer[0], manifest.version] : peer)),
    ),
  };
}

function readPublishedFiles({ directory, manifest }: Package): Record<string, Buffer> {
  const entries = (manifest as { files?: string[] }).files ?? [];
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const path = join(directory, entry);
      return statSync(path).isFile()
        ? [[entry, readFileSync(path)]]
        : Object.entries(readFilesRecursively(path, `${entry}/`));
    }),
  );
}

/** Writes the inputs of `dev3d new` to `dist`: the templates, and the test kit and agent with their dependencies. */
export async function buildScaffold(): Promise<void> {
  cpSync('templates', join(OUTPUT_DIRECTORY, 'templates'), { recursive: true });
  const packages = listPublishedPackages(REPOSITORY_ROOT);
  const getPackage = (name: string) => packages.find(({ manifest }) => manifest.name === name) as Package;
  const libraries = sortWithDependencies(['@dev3d/testing', '@dev3d/agent'].map(getPackage), packages);
  if (!libraries.every(({ directory }) => existsSync(join(directory, 'dist/index.d.ts')))) {
    console.warn('The libraries are not built, so "dev3d new" cannot copy them. Run "pnpm build".');
    return;
  }
  const licence = readFileSync(join(REPOSITORY_ROOT, 'LICENSE'), 'utf8');
  for (const library of libraries) {
    const manifest = toVendoredManifest(library);
    const files = { LICENSE: Buffer.from(licence), ...readPublishedFiles(library) };
    writeFileSync(join(OUTPUT_DIRECTORY, getTarballName(manifest)), await createTarball(manifest, files));
  }
  const sdk: Sdk = {
    libraries: libraries.map(toVendoredManifest),
    cli: toVendoredManifest(getPackage('@dev3d/cli')),
    licence,
  };
  writeFileSync(join(OUTPUT_DIRECTORY, 'sdk.json'), JSON.stringify(sdk));
}
