import { randomBytes } from 'node:crypto';
import { dirname, join, relative, sep } from 'node:path';
import type { PluginRecord } from '@dev3d/core';
import { findUnapprovedCapabilities } from '../registry/capabilities.js';
import { HostError } from '../api/errors.js';
import { createOptionError } from '../api/option-problem.js';
import type { Candidate } from './sources/fetchers.js';
import { OPERATOR_CONFIG, readDocument, updateDocument } from '../store/collections.js';
import { INSTALLS, type InstalledVersion, type StoredArchive } from '../store/installs.js';
import { getStorageKey, OWNERS, withInstalledOwners, withOwner } from '../store/owners.js';
import { withStoredBundle } from '../store/bundles.js';
import { flushDirectory } from '../store/flush-directory.js';
import { createConflictError } from './install-lease.js';
import type {
  ApprovalOptions,
  FetchOptions,
  RollbackOptions,
  RollbackPreview,
  TransferOptions,
  SignerPolicy,
} from '../api/installer.js';
import { listRequiredConsents, requestApproval } from './request.js';
import { rejectBundled, type Review, type ReviewCandidate } from './review.js';
import { checkSigner } from './signers.js';
import type { InstallPlan, SwitchVersion } from './switch-version.js';
import type { HostStore } from '../api/store.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { VersionDirectories } from '../lifecycle/version-directories.js';
import { createProblemError } from './problem-error.js';

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  versions: VersionDirectories;
  store: HostStore;
  installDir: string;
  review: ReviewCandidate;
  switchVersion: SwitchVersion;
  getSignerPolicy: () => Promise<SignerPolicy>;
}

/** A reviewed bundle, and the directory that contains its files. */
type StagedBundle = Review & { bytes: Uint8Array; versionDirectory: string };

const createSnapshotId = (): string => randomBytes(8).toString('hex');

const hasSameStorageKey = (left: InstalledVersion, right: InstalledVersion): boolean =>
  left.storageKey === right.storageKey;

function createInstallPlan(
  { request, origin, installAtReview, storage, versionDirectory }: StagedBundle,
  archive: StoredArchive,
): InstallPlan {
  const { manifest, sha256, signature, capabilities, needs } = request;
  const { signer } = signature;
  const version: InstalledVersion = {
    version: manifest.version,
    folder: versionDirectory,
    sha256,
    origin,
    signer,
    approved: capabilities,
    ...(storage.storageKey !== manifest.id && { storageKey: storage.storageKey }),
    installedAt: Date.now(),
    archive,
  };
  const snapshotId = createSnapshotId();
  return (installed) => {
    const { current, previous } = installed;
    if (current?.folder !== installAtReview.current?.folder) {
      // A first-install approval covers every requested capability, so it also satisfies `new-access`.
      const unapprovedConsents = listRequiredConsents(manifest.id, { ...version, storage }, installed).filter(
        (need) => need !== 'new-access' || !needs.includes('first-install'),
      );
      if (unapprovedConsents.length > 0) throw createConflictError(manifest.id);
    }
    const record = { current: version, signer: signer ?? undefined };
    if (!current) return record;
    // Reinstalling the same bundle is a repair, and must preserve the rollback version and its snapshot.
    const isReinstall = current.sha256 === sha256 || current.folder === versionDirectory;
    if (!hasSameStorageKey(current, version)) {
      const kept = isReinstall ? previous : current;
      return { ...record, previous: kept && { ...kept, snapshotId: undefined } };
    }
    const { dataChange } = current;
    if (isReinstall) return { ...record, current: { ...version, ...(dataChange && { dataChange }) }, previous };
    return { ...record, current: { ...version, dataChange: { snapshotId } }, previous: { ...current, snapshotId } };
  };
}

async function approveAndSwitchVersion(
  { store, switchVersion }: Dependencies,
  reviewed: StagedBundle,
  options: ApprovalOptions & FetchOptions,
) {
  const { id } = reviewed.request.manifest;
  await requestApproval(reviewed.request, options);
  options.signal?.throwIfAborted();
  const { installAtReview, storage, request } = reviewed;
  const { storageKey, isTransfer } = storage;
  const currentKey = installAtReview.current && getStorageKey(id, installAtReview.current);
  const isNewKey = storageKey !== currentKey;
  if (isNewKey) {
    // Written first, because the trial start may store data even if the install then fails.
    const owner = { origin: request.origin, signer: request.signature.signer, sha256: request.sha256 };
    await updateDocument(store, OWNERS, id, (stored) => {
      const owners = withInstalledOwners(stored, id, installAtReview);
      return isTransfer ? owners : withOwner(owners, storageKey, owner);
    });
  }
  const replacesDisabled =
    isNewKey && currentKey !== undefined && (await readDocument(store, OPERATOR_CONFIG, currentKey)).enabled === false;
  if (options.disabled || replacesDisabled)
    await updateDocument(store, OPERATOR_CONFIG, storageKey, (config) => ({ ...config, enabled: false }));
  return withStoredBundle(store, reviewed.bytes, (archive) => {
    const plan = createInstallPlan(reviewed, archive);
    // The plan is evaluated again just before the commit, so a cancellation during the trial start installs nothing.
    return switchVersion(id, (installed) => {
      options.signal?.throwIfAborted();
      return plan(installed);
    });
  });
}

export function install(
  dependencies: Dependencies,
  candidate: Candidate,
  options: ApprovalOptions & FetchOptions & TransferOptions,
): Promise<PluginRecord> {
  const { versions, installDir, review } = dependencies;
  return versions.stage(async (versionDirectory) => {
    const destination = join(installDir, versionDirectory);
    const reviewed = await review(candidate, { destination, transferData: options.transferData });
    // The store's write is durable, and must not name files that a power failure could lose.
    await flushDirectory(destination);
    return approveAndSwitchVersion(dependencies, { ...reviewed, bytes: candidate.bytes, versionDirectory }, options);
  });
}

/** Reviews a directory inside the install directory as if its files were a bundle. */
export async function reviewInPlace(
  { plugins, versions, review }: Dependencies,
  name: string,
  { transferData }: TransferOptions,
): Promise<StagedBundle> {
  const { id, location, configuration } = plugins.find(name);
  rejectBundled(id, plugins, 'It needs no approval.');
  const { directory, root, install } = location;
  const relativePath = relative(root, directory).replaceAll(sep, '/');
  if (install === undefined && dirname(directory) !== root) {
    throw createProblemError('invalid-source', {
      code: 'plugin-not-installed',
      message: `${directory} is not a direct subdirectory of ${root}.`,
      details: { directory },
      remediation: { action: 'install', source: directory },
    });
  }
  await versions.restoreIfAbsent(location);
  const { createArchive } = await import('./sources/fetchers.js');
  const origin = install?.version.origin ?? { kind: 'local', location: directory };
  const candidate = { bytes: await createArchive(directory), origin, expected: { id: location.id } };
  const pendingKey = install ? undefined : configuration.storageKey;
  return {
    ...(await review(candidate, { transferData, pendingKey })),
    bytes: candidate.bytes,
    versionDirectory: relativePath,
  };
}

export async function approveInPlace(
  dependencies: Dependencies,
  name: string,
  options: ApprovalOptions & TransferOptions,
): Promise<PluginRecord> {
  const { lifecycle } = dependencies;
  const reviewed = await reviewInPlace(dependencies, name, options);
  const record = await approveAndSwitchVersion(dependencies, reviewed, options);
  // The unapproved instance uses its directory as its slot, so it must be withdrawn separately.
  await lifecycle.runExclusive(record.directory, (lock) => lock.remove());
  return record;
}

async function findRollbackTarget(
  { plugins, store }: Dependencies,
  name: string,
): Promise<{ id: string; target: InstalledVersion; currentlyApproved: InstalledVersion['approved'] }> {
  const { id } = plugins.find(name);
  rejectBundled(id, plugins, 'Only an installed plugin has a previous version.');
  const { current, previous: target } = await readDocument(store, INSTALLS, id);
  if (!target) throw new HostError('not-installed', `${id} has no previous version to return to.`);
  return { id, target, currentlyApproved: current?.approved ?? [] };
}

export async function previewRollback(dependencies: Dependencies, name: string): Promise<RollbackPreview> {
  const { target, currentlyApproved } = await findRollbackTarget(dependencies, name);
  return {
    version: target.version,
    hasSnapshot: target.snapshotId !== undefined,
    added: findUnapprovedCapabilities(currentlyApproved, target.approved),
    dropped: findUnapprovedCapabilities(target.approved, currentlyApproved),
  };
}

export async function rollback(
  dependencies: Dependencies,
  name: string,
  { restoreData = false }: RollbackOptions,
): Promise<PluginRecord> {
  const { switchVersion, getSignerPolicy } = dependencies;
  const { id, target } = await findRollbackTarget(dependencies, name);
  if (restoreData && target.snapshotId === undefined)
    throw createOptionError(
      'not-installed',
      `${id} ${target.version} has no snapshot. Roll back without restoring data.`,
      'restoreData',
    );
  checkSigner(`${id} ${target.version}`, target.signer, await getSignerPolicy());
  const snapshotId = createSnapshotId();
  return switchVersion(id, ({ current, previous, signer }) => {
    if (!current || previous?.folder !== target.folder || previous.snapshotId !== target.snapshotId)
      throw createConflictError(id);
    if (!restoreData) {
      const dataChange = hasSameStorageKey(current, previous) ? current.dataChange : previous.dataChange;
      return { current: { ...previous, ...(dataChange && { dataChange }) }, previous: current, signer };
    }
    // The data that is replaced becomes the other version's snapshot, so a second rollback can restore it.
    const { snapshotId: restoredSnapshotId, ...restored } = previous;
    const dataChange = { snapshotId, restoredSnapshotId };
    return { current: { ...restored, dataChange }, previous: { ...current, snapshotId }, signer };
  });
}
