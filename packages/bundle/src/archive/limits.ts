import { createBundleError, type BundleError } from '../bundle-error.js';

/** The default limits on the unpacked content of a bundle. */
export const BUNDLE_LIMITS = { bytes: 32 * 2 ** 20, files: 2048, directories: 4096, pathBytes: 1024 } as const;

export type ArchiveLimits = Record<'bytes' | 'files' | 'directories', number>;

/** The highest configurable limits. A bundle is read into memory. */
export const MAX_BUNDLE_LIMITS: ArchiveLimits = { bytes: 1024 * 2 ** 20, files: 100_000, directories: 200_000 };

function readLimit(variable: string, defaultValue: number, maxValue: number): number {
  const text = process.env[variable];
  if (text === undefined || text === '') return defaultValue;
  const value = Number(text);
  if (Number.isInteger(value) && value >= defaultValue && value <= maxValue) return value;
  const cause = `${variable} must be an integer from ${defaultValue} to ${maxValue}; received ${JSON.stringify(text)}.`;
  throw createBundleError('bundle-limit', cause, 'Correct or unset it.');
}

/** Returns the limits of this process: the defaults, unless the operator has raised them. */
export function getBundleLimits(): ArchiveLimits {
  const megabytes = readLimit('DEV3D_MAX_BUNDLE_MB', BUNDLE_LIMITS.bytes / 2 ** 20, MAX_BUNDLE_LIMITS.bytes / 2 ** 20);
  const files = readLimit('DEV3D_MAX_BUNDLE_FILES', BUNDLE_LIMITS.files, MAX_BUNDLE_LIMITS.files);
  return { bytes: megabytes * 2 ** 20, files, directories: 2 * files };
}

export function createTooLargeError(limits = getBundleLimits()): BundleError {
  return createBundleError(
    'bundle-too-large',
    `the bundle expands past the ${limits.bytes / 2 ** 20} MB limit.`,
    'List what the plugin does not need in .dev3dignore, or raise the limit with DEV3D_MAX_BUNDLE_MB.',
  );
}

export function createTooManyEntriesError(entryKind: 'files' | 'directories', limits = getBundleLimits()): BundleError {
  return createBundleError(
    entryKind === 'files' ? 'bundle-too-many-files' : 'bundle-too-many-folders',
    `the bundle contains more than ${limits[entryKind]} ${entryKind}.`,
    'List what the plugin does not need in .dev3dignore, or raise the limit with DEV3D_MAX_BUNDLE_FILES.',
  );
}
