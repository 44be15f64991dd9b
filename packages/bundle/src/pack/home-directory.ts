import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Where a home keeps secrets, state, plugin data, builds and installed plugins. */
const PRIVATE_DIRECTORIES = ['store', 'data', 'cache', 'installed'];

/** Entries that only a host writes, by directory. A plugin may well have a `store` or a `cache` of its own. */
const MARKERS: [directory: string, entryName: RegExp][] = [
  ['store', /^(signing-key\.pem|store\.db-signal)$/],
  ['cache/index', /^[\da-f]{32}\.json$/],
  ['cache/runtime', /^[\da-f]{32}\.cjs$/],
  ['installed', /^\.versions$/],
];

function listEntryNames(directory: string): string[] {
  return statSync(directory, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(directory) : [];
}

/** Whether a dev3d host uses, or has used, `directory` as its home. */
export function isHomeDirectory(directory: string): boolean {
  if (basename(directory) === '.dev3d') return true;
  return MARKERS.some(([path, entryName]) => {
    const [first = ''] = path.split('/');
    return (
      statSync(join(directory, first), { throwIfNoEntry: false })?.isDirectory() &&
      listEntryNames(join(directory, path)).some((name) => entryName.test(name))
    );
  });
}

/** Returns a function that tests whether a file, by its path relative to `root`, belongs to a home at or below `root`. */
export function createHomeFileTest(root: string): (path: string) => boolean {
  const results = new Map<string, boolean>();
  const isHome = (segments: string[]): boolean => results.getOrInsertComputed(join(root, ...segments), isHomeDirectory);
  return (path) => {
    const directories = path.split('/').slice(0, -1);
    if (PRIVATE_DIRECTORIES.includes(directories[0] ?? '') && isHome([])) return true;
    return directories.some((_, index) => isHome(directories.slice(0, index + 1)));
  };
}
