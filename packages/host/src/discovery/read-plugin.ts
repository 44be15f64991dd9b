import type { PluginReport } from '@dev3d/validator';
import { findCurrentBuild, ensureBuilt } from './builds.js';
import type { PluginLocation } from './plugin-locations.js';
import { formatFingerprint, type FileFingerprint } from './fingerprints.js';
import type { PluginIndex } from './plugin-index.js';
import type { Build } from '@dev3d/bundle/internal';

/** Completes a report whose id and version are in the plugin's code. `getBuild` replaces a temporary build. */
export type IdentifyPlugin = (report: PluginReport, getBuild?: () => Promise<Build>) => Promise<PluginReport>;

interface Dependencies {
  index: PluginIndex;
  cacheDir: string;
  identify: IdentifyPlugin;
}

/** Returns the validator's report for `location`, from the index unless a file has changed or `bypassCache` is set. */
export async function readPluginAt(
  location: PluginLocation,
  { index, cacheDir, identify }: Dependencies,
  bypassCache: boolean,
  fingerprint: FileFingerprint,
): Promise<PluginReport> {
  const { read } = index.get(location);
  if (read && !bypassCache && read.stamp === fingerprint(read.report.inputs)) return read.report;
  const { readPlugin } = await import('@dev3d/validator');
  const readAt = Date.now();
  let report = readPlugin(location.directory);
  if (report.manifest?.foreign?.identityOpen) {
    const buildOptions = { location, report, index, cacheDir };
    report = await identify(report, () =>
      ensureBuilt(bypassCache ? undefined : findCurrentBuild(location, index), buildOptions),
    );
    // Running the plugin's code may have failed transiently, so the failure is not cached.
    if (!report.ok) return report;
  }
  index.set(location, { read: { report, stamp: formatFingerprint(report.inputs, readAt) } });
  return report;
}
