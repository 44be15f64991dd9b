import type { PluginManifest } from '@dev3d/core';
import { HOST_VERSION, isCompatibleApiVersion } from '@dev3d/core/internal';
import parse from 'semver/functions/parse.js';
import satisfies from 'semver/functions/satisfies.js';

/** Whether this host satisfies a catalog manifest's `apiVersion` and `engines`. */
export function isCompatibleEntry({ apiVersion, engines }: PluginManifest): boolean {
  const range = engines?.dev3d;
  return isCompatibleApiVersion(apiVersion) && (!range || satisfies(HOST_VERSION, range, { includePrerelease: true }));
}

/** Returns a key for numeric collation if `version` is semver or only numbers, such as `1.10` or `2027-01-05`. */
function getNumericSortKey(version: string): string | undefined {
  return parse(version)?.version ?? /^v?(\d+(?:[.-]\d+)*)$/.exec(version)?.[1];
}

/** Compares by semver, or else numerically. A version of neither form sorts first. */
export function compareVersions(left: string, right: string): number {
  const leftSemver = parse(left);
  const rightSemver = parse(right);
  if (leftSemver && rightSemver) return leftSemver.compare(rightSemver);
  return (getNumericSortKey(left) ?? '').localeCompare(getNumericSortKey(right) ?? '', 'en', { numeric: true });
}

/** Returns the newest version that satisfies or equals `range`; without `range`, the newest stable version. */
export function findNewestVersion(versions: string[], range?: string): string | undefined {
  const isAllowed = (version: string): boolean =>
    range === undefined ? !parse(version)?.prerelease.length : version === range || satisfies(version, range);
  return versions.filter(isAllowed).sort(compareVersions).at(-1);
}
