import type { PluginOrigin } from '@dev3d/core';
import { computeDigest } from '@dev3d/utils/file-names';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import type { Collection } from './collections.js';
import type { Capability } from '../api/capability.js';

/** Below the install directory. Discovery skips it, so files there count only once the store names them. */
export const VERSIONS_DIRECTORY = '.versions';

/** A bundle in the store. */
export interface StoredArchive {
  sha256: string;
  size: number;
}

/** What each replica does to its data directory before a version first starts there. */
export interface DataChange {
  /** The directory is saved under this id. */
  snapshotId: string;
  /** It is then replaced with this snapshot. */
  restoredSnapshotId?: string;
}

export interface InstalledVersion {
  version: string;
  /** Relative to the install directory, with forward slashes. */
  folder: string; // eslint-disable-line dev3d/vocabulary -- A stored field.
  sha256: string;
  origin: PluginOrigin;
  signer: string | null;
  approved: Capability[];
  /** The key of its settings, grants, secrets, state and data, where that is not its id. */
  storageKey?: string;
  installedAt: number;
  /** Its files. Absent until a host has stored those of a version that was installed only on disk. */
  archive?: StoredArchive;
  /** The snapshot of the state and data that it left when it was replaced. At most one version has it. */
  snapshotId?: string;
  dataChange?: DataChange;
}

/** One plugin's installed versions. Writing this document is the switch from one to another. */
export interface Install {
  current?: InstalledVersion;
  previous?: InstalledVersion;
  /** The key that later bundles must be signed with. A rollback leaves it as it is. */
  signer?: string;
  /** The newer version that its source offered at the last check. */
  update?: string;
  /** Required by a version that was rejected because they were missing, and so allowed to be set. */
  awaitedSecrets?: string[];
}

export const listInstalledVersions = ({ current, previous }: Install): InstalledVersion[] =>
  [current, previous].filter((version) => version !== undefined);

export const isApprovedInPlace = ({ folder: directory }: InstalledVersion): boolean =>
  !directory.startsWith(`${VERSIONS_DIRECTORY}/`);

/** Identifies one install of a bundle, and the data that it started with. Sessions of two epochs never share data. */
export const getInstallEpoch = ({ sha256, installedAt, dataChange }: InstalledVersion): string =>
  computeDigest(`${sha256} ${installedAt} ${dataChange?.snapshotId ?? ''}`);

const isHexadecimal = (value: unknown): boolean => typeof value === 'string' && /^[\da-f]+$/.test(value);

/** Snapshot ids are directory names. */
function hasValidStorageFields({ archive, snapshotId = '0', dataChange }: Record<string, unknown>): boolean {
  const isArchive = isRecord(archive) && isHexadecimal(archive.sha256) && Number.isSafeInteger(archive.size);
  const isDataChange =
    isRecord(dataChange) && [dataChange.snapshotId, dataChange.restoredSnapshotId ?? '0'].every(isHexadecimal);
  return (
    (archive === undefined || isArchive) && (dataChange === undefined || isDataChange) && isHexadecimal(snapshotId)
  );
}

function isInstalledVersion(value: unknown): boolean {
  if (!isRecord(value) || !isRecord(value.origin) || !Array.isArray(value.approved)) return false;
  const { version, folder: directory, sha256, origin, approved, storageKey = '' } = value;
  return (
    isStringList([version, directory, sha256, origin.kind, origin.location, storageKey]) &&
    hasValidStorageFields(value) &&
    // The directory is deleted with the plugin, so it must be inside the install directory.
    String(directory)
      .split(/[\\/]/)
      .every((part) => !/^\.{0,2}$/.test(part)) &&
    approved.every((capability) => isRecord(capability) && isStringList([capability.kind, capability.value]))
  );
}

export const INSTALLS: Collection<Install> = {
  name: 'installs',
  empty: {},
  findProblem({ current, previous }) {
    if (!isInstalledVersion(current)) return '"current" is not an installed version';
    return previous === undefined || isInstalledVersion(previous)
      ? undefined
      : '"previous" is not an installed version';
  },
};
