import type { BundleFile } from '@dev3d/bundle';
import { readJson } from '@dev3d/validator';
import { HostError } from '../../api/errors.js';
import { isRecord } from '@dev3d/utils/type-guards';
import { PACKAGE_NAME, parseAlias } from './npm-specs.js';

type LockEntry = Record<string, unknown>;

/** In npm's order of precedence. */
const LOCK_FILES = ['npm-shrinkwrap.json', 'package-lock.json'];

/** What identifies a package and its edges. Without `resolved`, npm requests it from the operator's registry. */
const COPIED_FIELDS = [
  'name',
  'version',
  'integrity',
  'dependencies',
  'optionalDependencies',
  'peerDependencies',
  'peerDependenciesMeta',
  'bundleDependencies',
  'os',
  'cpu',
  'libc',
];

const EXACT_VERSION = /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?(?<!\.tgz|\.tar|\.tar\.gz)$/i;
const MAX_NESTING_DEPTH = 32;

/** Converts the nested `dependencies` of lockfileVersion 1 into entries by location. */
function flattenLegacyEntries(dependencies: unknown, prefix = '', depth = 0): [string, LockEntry][] {
  if (!isRecord(dependencies) || depth > MAX_NESTING_DEPTH) return [];
  return Object.entries(dependencies).flatMap(([dependencyName, entry]) => {
    if (!isRecord(entry) || typeof entry.version !== 'string') return [];
    const location = `${prefix}node_modules/${dependencyName}`;
    const { name, range: version } = parseAlias(entry.version);
    const converted = { ...entry, name, version, dependencies: entry.requires, inBundle: entry.bundled };
    return [[location, converted], ...flattenLegacyEntries(entry.dependencies, `${location}/`, depth + 1)];
  });
}

function isRegistryEntry(location: string, { name, version, resolved, link, inBundle }: LockEntry): boolean {
  const [prefix, ...names] = `/${location}`.split('/node_modules/');
  return (
    prefix === '' &&
    [...names, name ?? names[0]].every((each) => typeof each === 'string' && PACKAGE_NAME.test(each)) &&
    typeof version === 'string' &&
    EXACT_VERSION.test(version) &&
    (typeof resolved !== 'string' || /^https?:/.test(resolved)) &&
    !link &&
    !inBundle
  );
}

/**
 * Generates a lock file with the versions and checksums that the lock file among `files` pins, and with none of its
 * URLs, links or paths. Returns undefined if there is no lock file.
 */
export function generateLockFile(files: BundleFile[], sourceName: string): object | undefined {
  const [file] = LOCK_FILES.flatMap((name) => files.filter(({ path }) => path === name));
  if (!file) return undefined;
  const { value: lock } = readJson(file.data, file.path);
  if (!isRecord(lock))
    throw new HostError('invalid-bundle', `${file.path} of ${sourceName} is not a JSON object. Tell its publisher.`);
  const entries = isRecord(lock.packages) ? Object.entries(lock.packages) : flattenLegacyEntries(lock.dependencies);
  // With no edges at the root, npm recomputes which entries are optional or unused.
  const packages: Record<string, LockEntry> = { '': {} };
  for (const [location, entry] of entries) {
    if (isRecord(entry) && isRegistryEntry(location, entry))
      packages[location] = Object.fromEntries(COPIED_FIELDS.map((field) => [field, entry[field]]));
  }
  return { lockfileVersion: 3, packages };
}
