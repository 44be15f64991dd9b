import { listSync } from 'tar';
import type { Package, PackageManifest } from './packages.js';
import { runPnpm } from './pnpm.js';

export interface Tarball {
  filename: string;
  integrity: string;
  /** As published, with versions in place of `workspace:`. */
  manifest: PackageManifest;
}

/** Packs built packages into a directory, and keeps their order. pnpm adds the root's LICENSE to each. */
export async function packTarballs(checkout: string, packages: Package[], destination: string): Promise<Tarball[]> {
  const names = packages.map(({ manifest }) => manifest.name);
  const filters = names.map((name) => `--filter=${name}`);
  const printed = await runPnpm(
    checkout,
    '--recursive',
    ...filters,
    'pack',
    '--json',
    '--pack-destination',
    destination,
  );
  const tarballs = [JSON.parse(printed) as Tarball | Tarball[]].flat();
  return tarballs.sort((a, b) => names.indexOf(a.manifest.name) - names.indexOf(b.manifest.name));
}

/** A tarball's files, by their path in the package. A tarball inside it is listed too, as if it were a directory. */
export function readTarballFiles(tarball: Buffer): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  listSync({
    input: tarball,
    onEntry: (entry) => void files.set(entry.path.replace(/^package\//, ''), Buffer.from(entry.bytes())),
  });
  for (const [path, data] of [...files].filter(([path]) => path.endsWith('.tgz'))) {
    for (const [inner, content] of readTarballFiles(data)) files.set(`${path}/${inner}`, content);
  }
  return files;
}
