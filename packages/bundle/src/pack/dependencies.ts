import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { BundleFile } from '../archive/listing.js';
import type { Root, SourceTree } from '../build/source-tree.js';
import type { PackageLayout } from './package-layout.js';

const DEPENDENCIES_DIRECTORY = 'plugin.deps';
export const LICENCES_PATH = `${DEPENDENCIES_DIRECTORY}/LICENSES.txt`;

const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

export interface Dependency {
  root: Root;
  /** Where its files are in the bundle. For a package without files there, it only labels its code. */
  directory: string;
  /** Its name, version and declared licence. */
  title: string;
}

/** Assigns each package a bundle directory by name, independent of its local path. `roots` is in code order. */
export function nameDependencies(tree: SourceTree, roots: Root[], layout: PackageLayout): Dependency[] {
  const copyCounts = new Map<string, number>();
  return roots.map((root) => {
    const name = root.packageName ?? '';
    const { version, license } = tree.json(root, join(root.dir, 'package.json')) ?? {};
    const copyNumber = (copyCounts.get(name) ?? 0) + 1;
    copyCounts.set(name, copyNumber);
    const titleParts = [name, version, typeof license === 'string' ? `(${license})` : undefined];
    return {
      root,
      directory:
        layout.getDirectory(root) ?? `${DEPENDENCIES_DIRECTORY}/${name}${copyNumber === 1 ? '' : `~${copyNumber}`}`,
      title: titleParts.filter((part) => typeof part === 'string').join(' '),
    };
  });
}

/** One file with the licences and notices of all the packages whose code is in the bundle. */
export function collectLicences(tree: SourceTree, dependencies: Dependency[]): BundleFile {
  const sections = dependencies.map(({ root, title }) => {
    const names = readdirSync(root.dir).filter((name) => LICENCE_FILE.test(name));
    const texts = names.sort().flatMap((name) => {
      const file = tree.file(root, join(root.dir, name), name);
      return file ? tree.read(file).trim() : [];
    });
    return [`== ${title} ==`, ...texts].join('\n\n');
  });
  const text = `${[...new Set(sections)].sort().join('\n\n\n')}\n`;
  return { path: LICENCES_PATH, data: Buffer.from(text), executable: false };
}
