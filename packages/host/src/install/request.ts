import type { PluginOrigin, Problem } from '@dev3d/core';
import { HostError } from '../api/errors.js';
import { createOptionProblem } from '../api/option-problem.js';
import type { Install } from '../store/installs.js';
import { getStorageKey } from '../store/owners.js';
import { findUnapprovedCapabilities } from '../registry/capabilities.js';
import { describeCapability } from '../registry/describe-capability.js';
import type { ApprovalOptions, Consent, InstallRequest } from '../api/installer.js';
import { describeOrigin, isSameSource } from '../store/origins.js';
import type { StorageChoice } from './storage-choice.js';
import type { Capability } from '../api/capability.js';

/** A bundle's requested capabilities, origin, signer and storage. */
interface BundleTerms {
  approved: Capability[];
  origin: PluginOrigin;
  signer: string | null;
  storage: StorageChoice;
}

/** Returns the consents that are required to replace the installed version with a bundle. */
export function listRequiredConsents(
  id: string,
  { approved, origin, signer, storage }: BundleTerms,
  { current, signer: pinnedSigner }: Install,
): Consent[] {
  if (!current) return ['first-install'];
  const changesStorage = !storage.isTransfer && storage.storageKey !== getStorageKey(id, current);
  const consentConditions: [Consent, boolean][] = [
    ['new-access', findUnapprovedCapabilities(current.approved, approved).length > 0],
    ['new-signer', pinnedSigner !== undefined && pinnedSigner !== signer],
    ['new-source', !isSameSource(current.origin, origin) || changesStorage],
  ];
  return consentConditions.filter(([, applies]) => applies).map(([consent]) => consent);
}

const CONSENT_MESSAGES: Record<Consent, (request: InstallRequest) => string> = {
  'first-install': () => 'It has not been approved before.',
  'new-access': ({ added }) => `It newly asks to ${added.map(describeCapability).join('; ')}.`,
  'new-signer': ({ signature: { signer }, installed }) =>
    `It is ${signer === null ? 'not signed' : `signed by ${signer}`}, but the pinned signer is ${installed?.signer ?? ''}. ` +
    'An upgrade keeps the grants, secrets and data. Accept the change only if the publisher confirms it.',
  'new-source': ({ origin, installed }) =>
    `It comes from ${describeOrigin(origin)}, but was installed from ${describeOrigin(installed?.origin ?? origin)}.`,
};

export function createConsentProblem(message: string, consent: Consent): Problem {
  return { code: 'approval-needed', message, details: {}, remediation: { action: 'consent', consent } };
}

function listConsentProblems(request: InstallRequest, consent: Consent): Problem[] {
  const problem = createConsentProblem(CONSENT_MESSAGES[consent](request), consent);
  if (consent !== 'new-source') return [problem];
  return [problem, createOptionProblem('Its grants, secrets and data are not transferred by default.', 'transferData')];
}

/** An install was not approved. Show `request` to the operator, and retry with its fingerprint. */
export class ApprovalError extends HostError {
  constructor(
    readonly request: InstallRequest,
    /** The missing consents, or a message with the reason. */
    missing: Consent[] | string,
  ) {
    const { manifest, installed } = request;
    const problems =
      typeof missing === 'string' ? [] : missing.flatMap((consent) => listConsentProblems(request, consent));
    const reason = typeof missing === 'string' ? missing : problems.map(({ message }) => message).join('\n');
    const keptVersionNote = installed ? `; ${installed.version} stays` : '';
    super('approval-needed', `${manifest.id} ${manifest.version} was not installed${keptVersionNote}.\n${reason}`, {
      problems,
    });
  }
}

export async function requestApproval(
  request: InstallRequest,
  { approve = ['first-install'] }: ApprovalOptions,
): Promise<void> {
  if (typeof approve === 'function') {
    if (!(await approve(structuredClone(request)))) throw new ApprovalError(request, 'It was declined.');
  } else if (typeof approve === 'string') {
    if (approve !== request.fingerprint)
      throw new ApprovalError(
        request,
        'The bundle or the installed version is not the one that was approved. Review it again.',
      );
  } else {
    const missing = request.needs.filter((consent) => !approve.includes(consent));
    if (missing.length > 0) throw new ApprovalError(request, missing);
  }
}
