import { existsSync } from 'node:fs';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { isResource } from '@dev3d/guest/protocol/registrations';
import type { PluginReport } from '@dev3d/validator';
import type { HostStore } from '../api/store.js';
import { getInstallEpoch, isApprovedInPlace } from '../store/installs.js';
import { readRecordedStart, type RecordedStart } from '../store/recorded-starts.js';
import { INDEX_VERSION } from './plugin-index.js';
import type { PluginLocation } from './plugin-locations.js';

/** Resolves to the recorded start of one installed version, if this dev3d version recorded it. */
export type GetRecordedStart = () => Promise<RecordedStart | undefined>;

/** Undefined unless the files are those of a stored bundle: the operator may edit a directory approved in place. */
export function getRecordingTarget({ id, install }: PluginLocation): { pluginId: string; epoch: string } | undefined {
  if (id === undefined || !install?.version.archive || isApprovedInPlace(install.version)) return undefined;
  return { pluginId: id, epoch: getInstallEpoch(install.version) };
}

/** The returned function reads the store at most once. */
export function createRecordedStartReader(store: HostStore, location: PluginLocation): GetRecordedStart {
  let result: ReturnType<GetRecordedStart> | undefined;
  const readIfCurrent: GetRecordedStart = async () => {
    const target = getRecordingTarget(location);
    if (!target) return undefined;
    const start = await readRecordedStart(store, target.pluginId);
    return start?.indexVersion === INDEX_VERSION && start.epoch === target.epoch ? start : undefined;
  };
  return () => (result ??= readIfCurrent());
}

/** Returns whether a string anywhere in the JSON text `json` contains `path`. */
export const containsPath = (json: string, path: string): boolean => json.includes(JSON.stringify(path).slice(1, -1));

/** Returns the report without its paths, or undefined if a host may need the plugin's files before it starts the code. */
export function toRecordedReport(report: PluginReport, registrations: Registration[]): RecordedStart['report'] {
  const { directory, inputs, ...recordedReport } = report;
  const { manifest } = report;
  if (manifest?.activation !== 'onDemand' || manifest.foreign) return undefined;
  if (manifest.contributes.skills.length > 0 || registrations.some(isResource)) return undefined;
  return containsPath(JSON.stringify(recordedReport), directory) ? undefined : recordedReport;
}

/** Returns the recorded report of a plugin whose files are not on this disk, so that only its start restores them. */
export async function findRecordedReport(
  { directory }: PluginLocation,
  getRecordedStart: GetRecordedStart,
): Promise<PluginReport | undefined> {
  if (existsSync(directory)) return undefined;
  const report = (await getRecordedStart())?.report;
  return report && { ...report, directory, inputs: [] };
}
