import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { writeArchive } from '@dev3d/bundle';

export interface PackageJson {
  name: string;
  version: string;
  [field: string]: unknown;
}

/** Reads all files under `directory`, keyed by POSIX path. Skips V8 code caches, which are machine-specific. */
export function readFilesRecursively(directory: string, prefix = ''): Record<string, Buffer> {
  const paths = readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((path) => !path.includes('.cache') && statSync(join(directory, path)).isFile())
    .sort();
  return Object.fromEntries(
    paths.map((path) => [prefix + path.replaceAll(sep, '/'), readFileSync(join(directory, path))]),
  );
}

/** Returns the file name that `npm pack` uses. */
export const getTarballName = ({ name, version }: PackageJson): string =>
  `${name.slice(1).replace('/', '-')}-${version}.tgz`;

/** Creates a tarball in npm's package format. */
export async function createTarball(manifest: PackageJson, files: Record<string, Buffer>): Promise<Buffer> {
  const entries = Object.entries({ 'package.json': Buffer.from(JSON.stringify(manifest, null, 2)), ...files });
  const { bytes } = await writeArchive(
    entries.map(([path, data]) => ({ path: `package/${path}`, data, executable: false })),
  );
  return bytes;
}
