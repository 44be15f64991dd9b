import { major } from 'semver';
import type { PackageManifest } from './packages.js';

/**
 * The `apiVersion` major that each major version of the packages implements. A row is never changed, so an upgrade
 * within a major keeps every plugin loading.
 */
const API_VERSION_BY_MAJOR: Record<number, string> = { 0: '1', 1: '1' };

/** Why packages with these published manifests may not be released as implementing `apiVersion`. */
export function findIncompatibilities(manifests: PackageManifest[], apiVersion: string): string[] {
  const versions = [...new Set(manifests.map(({ version }) => version))];
  if (versions.length > 1) return [`The packages must share one version, and have ${versions.join(' and ')}.`];
  const [version = ''] = versions;
  const expectedApiVersion = API_VERSION_BY_MAJOR[major(version)];

  if (expectedApiVersion === undefined)
    return [`Version ${version} starts a new major: add its row to scripts/release/compatibility.ts.`];
  if (expectedApiVersion !== apiVersion) {
    return [
      `Version ${version} must implement apiVersion ${expectedApiVersion}, and API_VERSION is ${apiVersion}. Release a new major, and add its row to scripts/release/compatibility.ts.`,
    ];
  }
  return manifests.flatMap(({ name, dependencies, peerDependencies }) =>
    Object.entries({ ...dependencies, ...peerDependencies })
      .filter(([dependency, range]) => dependency.startsWith('@dev3d/') && range.replace(/^[~^]/, '') !== version)
      .map(
        ([dependency, range]) => `${name} needs ${dependency} ${range}, not ${version}. Depend on it as "workspace:*".`,
      ),
  );
}
