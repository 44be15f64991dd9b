import { ApprovalError, type ApprovalOptions, type Consent, type InstallRequest } from '@dev3d/host';
import type { defineCommand, GlobalOptions } from './define-command.js';
import { confirm } from './terminal/input.js';
import { printToStderr, printResult } from './terminal/output.js';
import { formatInstallRequest } from './views/install-request.js';

/** Adds one flag for each consent. */
export function withApprovalOptions(command: ReturnType<typeof defineCommand>) {
  return command
    .option('-y, --yes', 'approve a first install')
    .option('--approve-new-access', 'approve the additional access that a new version requests')
    .option('--accept-signer', 'accept a signer other than the pinned one, or none')
    .option('--accept-source', 'accept a source other than the one it came from')
    .option('--dry-run', 'show the requested access and its fingerprint, and change nothing')
    .option('--approve <fingerprint>', 'approve exactly what --dry-run showed');
}

export const TRANSFER_OPTION = [
  '--transfer-data',
  'transfer the settings, grants, secrets and data stored for its id from another source or signer',
] as const;

export type ApprovalFlags = ReturnType<ReturnType<typeof withApprovalOptions>['opts']>;

const FLAG_BY_CONSENT = {
  'first-install': 'yes',
  'new-access': 'approveNewAccess',
  'new-signer': 'acceptSigner',
  'new-source': 'acceptSource',
} as const satisfies Record<Consent, keyof ApprovalFlags>;

/** A change of signer or source requires its flag, so that a habitual "y" cannot accept it. */
const PROMPTABLE_CONSENTS: Consent[] = ['first-install', 'new-access'];

export const formatConsentFlag = (consent: Consent): string =>
  `--${FLAG_BY_CONSENT[consent].replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const listMissingConsents = (needs: Consent[], flags: ApprovalFlags): Consent[] =>
  needs.filter((consent) => !flags[FLAG_BY_CONSENT[consent]]);

export const isPromptable = (consents: Consent[]): boolean =>
  process.stdin.isTTY && process.stderr.isTTY && consents.every((consent) => PROMPTABLE_CONSENTS.includes(consent));

/** Returns the `approve` option: it prints each request to stderr, and decides from the flags or a terminal prompt. */
export function createApprovalOptions(
  flags: ApprovalFlags,
  onPrint?: (request: InstallRequest) => void,
): ApprovalOptions['approve'] {
  return (
    flags.approve ??
    ((request) => {
      printToStderr([...formatInstallRequest(request), '']);
      onPrint?.(request);
      const missingConsents = listMissingConsents(request.needs, flags);
      if (missingConsents.length === 0) return true;
      if (isPromptable(missingConsents)) return confirm(request.installed ? 'Approve the new access?' : 'Install it?');
      throw new ApprovalError(request, missingConsents);
    })
  );
}

export function printDryRun(flags: GlobalOptions, request: InstallRequest): void {
  printResult(flags, request, () => [
    ...formatInstallRequest(request),
    '',
    `To approve exactly this, add: --approve ${request.fingerprint}`,
  ]);
}
