import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

type Ranges = Record<string, string>;

export interface PackageManifest {
  name: string;
  version: string;
  private?: boolean;
  exports?: Record<string, string | { types?: string }>;
  dependencies?: Ranges;
  peerDependencies?: Ranges;
  devDependencies?: Ranges;
}

export interface Package {
  directory: string;
  manifest: PackageManifest;
}

/** The packages of a checkout that are published. */
export function listPublishedPackages(checkout: string): Package[] {
  return readdirSync(join(checkout, 'packages'))
    .map((name) => join(checkout, 'packages', name))
    .filter((directory) => existsSync(join(directory, 'package.json')))
    .map((directory) => ({
      directory,
      manifest: JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) as PackageManifest,
    }))
    .filter(({ manifest }) => !manifest.private);
}

/** Returns `selected` and their transitive dependencies from `all`, in topological order. */
export function sortWithDependencies(selected: Package[], all: Package[]): Package[] {
  const getDependencies = ({ manifest }: Package) =>
    all.filter((other) => manifest.dependencies?.[other.manifest.name]);
  return [...new Set(selected.flatMap((item) => [...sortWithDependencies(getDependencies(item), all), item]))];
}
