import type { PluginGrants, PluginOrigin } from '@dev3d/core';
import { isUserScoped, getPublicToolName } from '@dev3d/core/internal';
import { computeDigest } from '@dev3d/utils/file-names';
import { HostError } from '../api/errors.js';
import { getSandboxReport } from '../registry/records.js';
import { readStoredConfig } from '../registry/stored-config.js';
import { ACCESS_LISTS, combineGrants } from '../sandbox/grants.js';
import type { Candidate } from './sources/fetchers.js';
import { readDocument } from '../store/collections.js';
import { INSTALLS, type Install } from '../store/installs.js';
import { listCapabilities, findUnapprovedCapabilities, withApprovedWorkspace } from '../registry/capabilities.js';
import { describeCapability } from '../registry/describe-capability.js';
import type { InstallRequest, SignerPolicy } from '../api/installer.js';
import { redactOrigin } from '../store/origins.js';
import { findPrivateHostWarnings } from './private-hosts.js';
import { listRequiredConsents } from './request.js';
import { chooseStorage, type StorageChoice, type StorageRequest } from './storage-choice.js';
import { verifyCandidate } from './verify-candidate.js';
import { isSandboxed } from '../registry/plugin-definition.js';
import type { Capability } from '../api/capability.js';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import type { PluginHostOptions, Isolation } from '../api/options.js';
import type { GetSandboxCapabilities } from '../sandbox/capability-cache.js';
import type { ResolveConfiguration } from '../registry/configuration.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { IdentifyPlugin } from '../discovery/read-plugin.js';

interface Dependencies {
  plugins: PluginSet;
  store: HostStore;
  paths: HostPaths;
  isolation: Isolation;
  grants: PluginHostOptions['grants'];
  identify: IdentifyPlugin;
  resolveConfiguration: ResolveConfiguration;
  getSignerPolicy: () => Promise<SignerPolicy>;
  getSandboxCapabilities: GetSandboxCapabilities;
}

export interface Review {
  request: InstallRequest;
  /** Includes any credentials, unlike `request.origin`. */
  origin: PluginOrigin;
  /** The install record at the time of the review. */
  installAtReview: Install;
  storage: StorageChoice;
}

interface ReviewOptions extends Pick<StorageRequest, 'transferData' | 'pendingKey'> {
  destination?: string;
}

export function rejectBundled(id: string, plugins: PluginSet, hint: string): void {
  const bundledPlugin = plugins.all.find((plugin) => plugin.id === id && plugin.location.source === 'bundled');
  if (bundledPlugin)
    throw new HostError(
      'not-installed',
      `${id} is bundled: it is loaded from ${bundledPlugin.location.directory}. ${hint}`,
    );
}

function describeInheritedAccess(grants: PluginGrants, secretKeys: string[]): string[] {
  const capabilities: Capability[] = [
    ...(grants.workspace && grants.workspace !== 'none'
      ? [{ kind: 'workspace', value: grants.workspace } as const]
      : []),
    ...ACCESS_LISTS.flatMap((kind) => (grants[kind] ?? []).map((value) => ({ kind, value }))),
    ...(grants.spawn ? [{ kind: 'spawn', value: '' } as const] : []),
    ...(grants.native ? [{ kind: 'native', value: '' } as const] : []),
    ...secretKeys.map((value) => ({ kind: 'secret', value }) as const),
  ];
  return [
    ...(grants.trust ? ["run with the operator's full rights and no sandbox"] : []),
    ...(grants.sampling ? ["sample from the application's models, at your cost"] : []),
    ...capabilities.map(describeCapability),
  ];
}

/** Verifies a bundle, extracts it to `destination` if that is set, and determines what it would be granted. */
export type ReviewCandidate = (candidate: Candidate, options: ReviewOptions) => Promise<Review>;

export function createReviewer(dependencies: Dependencies): ReviewCandidate {
  return (candidate, options) => reviewCandidate(dependencies, candidate, options);
}

async function reviewCandidate(
  dependencies: Dependencies,
  candidate: Candidate,
  { destination, ...options }: ReviewOptions,
): Promise<Review> {
  const { plugins, store, paths, isolation, grants, resolveConfiguration, getSandboxCapabilities } = dependencies;
  const bundle = await verifyCandidate(candidate, dependencies, destination);
  const { sha256, signature } = bundle;
  const { origin } = candidate;
  rejectBundled(bundle.manifest.id, plugins, 'Remove that directory before you install it.');

  const installAtReview = await readDocument(store, INSTALLS, bundle.manifest.id);
  const { current } = installAtReview;
  const owner = { origin, sha256, signer: signature.signer };
  const storage = await chooseStorage(
    { store, dataDir: paths.dataDir },
    { ...options, id: bundle.manifest.id, bundle: owner, installed: installAtReview },
  );
  // Removing `access.workspace` drops the approval. If the installed version never declared it, the approval carries over.
  const installed = plugins.all.find(({ id }) => id === bundle.manifest.id)?.definition.report.manifest;
  const inheritable = installed?.access?.workspace === undefined ? (current?.approved ?? []) : [];
  const manifest = withApprovedWorkspace(bundle.manifest, inheritable);
  const { operatorConfig, secrets } = await readStoredConfig(store, storage.storageKey);
  const configuration = resolveConfiguration(manifest, operatorConfig, secrets, storage.storageKey);
  const sandboxed = isSandboxed(manifest, isolation);
  const capabilities = listCapabilities(manifest);
  const terms = {
    needs: listRequiredConsents(manifest.id, { ...owner, approved: capabilities, storage }, installAtReview),
    origin: redactOrigin(origin),
    installed: current
      ? { version: current.version, origin: redactOrigin(current.origin), signer: installAtReview.signer ?? null }
      : null,
    added: findUnapprovedCapabilities(current?.approved ?? [], capabilities),
    inherited: describeInheritedAccess(
      combineGrants(grants?.[manifest.id], operatorConfig.grants),
      Object.keys(configuration.secrets),
    ),
  };
  const request: InstallRequest = {
    fingerprint: computeDigest(
      JSON.stringify([
        sha256,
        terms.needs,
        terms.origin,
        terms.installed,
        terms.added,
        storage.isTransfer && storage.storageKey,
      ]),
    ),
    ...bundle,
    ...terms,
    canTransferData: storage.canTransfer,
    capabilities,
    dropped: findUnapprovedCapabilities(capabilities, current?.approved ?? []),
    tools: manifest.contributes.toolNames.map((name) => getPublicToolName(manifest, name)),
    missingSecrets: (configuration.manifest.secrets ?? [])
      .filter((field) => !isUserScoped(field))
      .filter(({ key, required }) => required && !Object.hasOwn(configuration.secrets, key))
      .map(({ key }) => key),
    sandbox: getSandboxReport(
      { manifest, configuration, sandboxCapabilities: sandboxed ? await getSandboxCapabilities() : undefined },
      isolation,
    ),
    warnings: [
      ...(candidate.warnings ?? []),
      ...storage.warnings,
      ...bundle.warnings,
      ...configuration.warnings,
      ...findPrivateHostWarnings(manifest, configuration.access),
    ],
  };
  return { request, origin, installAtReview, storage };
}
