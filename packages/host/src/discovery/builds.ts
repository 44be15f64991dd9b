import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Build } from '@dev3d/bundle/internal';
import type { PluginReport } from '@dev3d/validator';
import { computeDigest } from '@dev3d/utils/file-names';
import type { PluginLocation } from './plugin-locations.js';
import type { PluginIndex } from './plugin-index.js';
import { formatFingerprint, type FileFingerprint } from './fingerprints.js';

/** Earlier builds may still be in use: by calls that are finishing, or by another process. */
const MAX_RETAINED_BUILDS = 4;

interface CachedBuild extends Build {
  /** The metadata of the script and its source map when they were known to be intact. */
  outputStamp?: string;
}

function getOutputFingerprint({ file }: Build): string {
  return formatFingerprint([file, `${file}.map`]);
}

/** Returns the last build for `location`, if none of its source files has changed. */
export function findCurrentBuild(
  location: PluginLocation,
  index: PluginIndex,
  fingerprint: FileFingerprint = formatFingerprint,
): Build | undefined {
  const { built } = index.get(location);
  return built && built.stamp === fingerprint(built.build.inputs) ? built.build : undefined;
}

function pruneBuilds(outDir: string, filesInUse: (string | undefined)[]): void {
  const getModifiedTime = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builds = readdirSync(outDir)
    .filter((name) => name.endsWith('.cjs'))
    .map((name) => join(outDir, name));
  for (const file of builds
    .sort((left, right) => getModifiedTime(right) - getModifiedTime(left))
    .slice(MAX_RETAINED_BUILDS)) {
    if (!filesInUse.includes(file)) for (const path of [file, `${file}.map`]) rmSync(path, { force: true });
  }
}

export function getBuildsDirectory(cacheDir: string, directory: string): string {
  return join(cacheDir, 'builds', computeDigest(directory));
}

/** Compiles the plugin's entry, unless the output files of `build` are unchanged. */
export async function ensureBuilt(
  build: CachedBuild | undefined,
  {
    location,
    report,
    index,
    cacheDir,
  }: { location: PluginLocation; report: PluginReport; index: PluginIndex; cacheDir: string },
): Promise<Build> {
  if (build && build.outputStamp === getOutputFingerprint(build)) return build;
  const { buildPlugin } = await import('../formats/build-plugin.js');
  const outDir = getBuildsDirectory(cacheDir, location.directory);
  const readAt = Date.now();
  const newBuild: CachedBuild = await buildPlugin(report, outDir);
  newBuild.outputStamp = getOutputFingerprint(newBuild);
  // The code may read the packages that it uses, so a link added after approval would widen what was approved.
  if (location.install && newBuild.packageDirs.length > 0) {
    throw new Error(
      `it imports from ${newBuild.packageDirs.join(', ')}, but an installed plugin must contain all its code.`,
    );
  }
  index.set(location, { built: { build: newBuild, stamp: formatFingerprint(newBuild.inputs, readAt) } });
  pruneBuilds(outDir, [newBuild.file, index.get(location).cachedRegistrations?.file]);
  return newBuild;
}
