import { statSync } from 'node:fs';
import { formatBytes } from '@dev3d/utils/bytes';
import { getBundleLimits } from '../archive/limits.js';
import { createBundleError } from '../bundle-error.js';
import type { DiskFile } from './directory-files.js';

const MAX_LISTED_PACKAGES = 3;
const PACKAGE_NAME = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)\/.*$/s;

/** Lists the packages with the highest totals. */
function formatLargestPackages(totals: Map<string, number>, formatTotal: (total: number) => string): string {
  return [...totals]
    .sort(([, left], [, right]) => right - left)
    .slice(0, MAX_LISTED_PACKAGES)
    .map(([name, total]) => `${name} (${formatTotal(total)})`)
    .join(', ');
}

export interface ExceededLimits {
  totalBytes: number;
  isTooLarge: boolean;
  /** The totals, the limits and the largest packages, as the object of "has" or "have". */
  description: string;
}

/** Returns undefined if `files` are within the bundle limits. */
export function findExceededLimits(files: Pick<DiskFile, 'path' | 'source'>[]): ExceededLimits | undefined {
  const limits = getBundleLimits();
  const bytesByPackage = new Map<string, number>();
  const fileCountByPackage = new Map<string, number>();
  let totalBytes = 0;
  for (const { path, source } of files) {
    const name = path.replace(PACKAGE_NAME, '$1');
    const { size } = statSync(source);
    totalBytes += size;
    bytesByPackage.set(name, (bytesByPackage.get(name) ?? 0) + size);
    fileCountByPackage.set(name, (fileCountByPackage.get(name) ?? 0) + 1);
  }
  const isTooLarge = totalBytes > limits.bytes;
  if (!isTooLarge && files.length <= limits.files) return undefined;

  const largest = isTooLarge
    ? formatLargestPackages(bytesByPackage, formatBytes)
    : formatLargestPackages(fileCountByPackage, (fileCount) => `${fileCount} files`);
  const description = `${formatBytes(totalBytes)} in ${files.length} files, and the limits of a bundle are ${formatBytes(limits.bytes)} and ${limits.files} files. The largest: ${largest}.`;
  return { totalBytes, isTooLarge, description };
}

/** Throws if `files` exceed the bundle limits. Ignore files do not apply to packages, so the error names the largest. */
export function assertPackagesWithinLimits(files: DiskFile[]): void {
  const exceeded = findExceededLimits(files);
  if (!exceeded) return;
  throw createBundleError(
    exceeded.isTooLarge ? 'bundle-too-large' : 'bundle-too-many-files',
    `the packages that stay files have ${exceeded.description}`,
    'Remove a dependency, or raise the limits with DEV3D_MAX_BUNDLE_MB and DEV3D_MAX_BUNDLE_FILES.',
  );
}
