import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { getBundleLimits } from '@dev3d/bundle/internal';
import { formatBytes } from '@dev3d/utils/bytes';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import type { Candidate } from './candidate.js';
import { withDependencies } from './dependencies.js';
import { withScratchDirectory, readBundleFile } from './directory.js';
import { PACKAGE_NAME, REGISTRY_RANGE } from './npm-specs.js';
import { runNpm } from './run-npm.js';
import { extractPluginArchive, findWrappingDirectory, type EditFiles } from './source-archive.js';

interface Release {
  version: string;
  dist: { tarball: string; integrity?: string; shasum?: string; unpackedSize?: number };
}

function formatPackageSpec(name: string, range: string): string {
  if (PACKAGE_NAME.test(name) && REGISTRY_RANGE.test(range)) return `${name}@${range}`;
  throw new HostError(
    'invalid-source',
    `"${name}@${range}" is not a valid npm package specifier. Write npm:<name>, or npm:<name>@<version, range or tag>.`,
  );
}

interface NpmOptions extends FetchOptions {
  /** Overrides the registry that the operator's npm uses for the package. */
  registry?: string;
}

function listRegistryArguments(name: string, { registry }: NpmOptions): string[] {
  if (registry === undefined) return [];
  return [
    name.startsWith('@') ? `--${name.slice(0, name.indexOf('/'))}:registry=${registry}` : `--registry=${registry}`,
  ];
}

/** Returns the releases that match a range or tag, including those that npm would not select. There is at least one. */
async function listReleases(name: string, range: string, options: NpmOptions): Promise<[Release, ...Release[]]> {
  const spec = formatPackageSpec(name, range);
  const step = `Looking up ${spec} with npm`;
  const output = await withScratchDirectory((cwd) =>
    runNpm(['view', spec, 'version', 'dist', ...listRegistryArguments(name, options)], { ...options, cwd, step }),
  );
  const [firstRelease, ...otherReleases] = [JSON.parse(output || '[]') as Release | Release[]].flat();
  if (firstRelease) return [firstRelease, ...otherReleases];
  throw new HostError(
    'not-found',
    `No version of ${name} matches "${range}". See them with: npm view ${name} versions`,
  );
}

function checkRelease(name: string, { version, dist }: Release): void {
  const spec = `${name}@${version}`;
  // npm checks what it downloads against either of these.
  if (!dist.integrity && !dist.shasum)
    throw new HostError('invalid-bundle', `The registry provides no checksum for ${spec}, so it cannot be verified.`);
  if ((dist.unpackedSize ?? 0) > getBundleLimits().bytes)
    throw new HostError('invalid-bundle', `${spec} expands past the ${formatBytes(getBundleLimits().bytes)} limit.`);
}

/**
 * Downloads the release that npm selects. Only npm's own resolution applies all of its rules: the `latest` tag,
 * deprecation, `engines`, `before` and `min-release-age`.
 */
function packRelease(name: string, range: string, options: NpmOptions): Promise<{ version: string; archive: Buffer }> {
  const spec = formatPackageSpec(name, range);
  return withScratchDirectory(async (cwd) => {
    // npm counts the registry's own tarball URL as remote here. `spec` can name nothing else.
    const args = ['pack', spec, '--allow-remote=all', '--pack-destination', cwd];
    const output = await runNpm([...args, ...listRegistryArguments(name, options)], {
      ...options,
      cwd,
      step: `Fetching ${spec} with npm`,
    });
    // npm 11 prints a list, and npm 12 an object by package name.
    const [packed] = Object.values(JSON.parse(output) as Record<string, { version: string }>);
    const archive = readBundleFile(join(cwd, readdirSync(cwd).find((file) => file.endsWith('.tgz')) ?? ''));
    return { version: packed?.version ?? '', archive };
  });
}

async function downloadRelease(name: string, range: string, options: NpmOptions) {
  const releases = await listReleases(name, range, options);
  // Rejects an oversized package before its download.
  if (releases.length === 1) checkRelease(name, releases[0]);
  const { version, archive } = await packRelease(name, range, options);
  const release = releases.find((each) => each.version === version) ?? (await listReleases(name, version, options))[0];
  return { release, archive };
}

/** Returns the release that the operator's npm would install for a range or tag. */
export async function resolveNpmRelease(
  name: string,
  range: string | undefined,
  options: NpmOptions,
): Promise<Release> {
  return (await downloadRelease(name, range ?? 'latest', options)).release;
}

export async function fetchNpm(
  name: string,
  range: string | undefined,
  options: NpmOptions,
  editFiles?: EditFiles,
): Promise<Candidate> {
  const { release, archive } = await downloadRelease(name, range ?? 'latest', options);
  checkRelease(name, release);
  const { version, dist } = release;
  const spec = formatPackageSpec(name, version);
  const layout = { sourceName: spec, findRoot: findWrappingDirectory, directoryPath: name, editFiles };
  return {
    bytes: await withDependencies(await extractPluginArchive(archive, layout), spec, options),
    origin: { kind: 'npm', location: name, registry: new URL(dist.tarball).origin, revision: version },
  };
}
