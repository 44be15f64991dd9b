import type { Problem } from '@dev3d/core';
import { CodedError } from '@dev3d/utils/coded-error';

/** Every error code that a host method can reject with. */
export const HOST_ERRORS = {
  'unknown-plugin': 'No plugin has that id.',
  'unknown-tool': 'No loaded plugin has a tool with that name.',
  'unknown-schedule': 'The plugin has no schedule with that name.',
  'schedule-running': 'A run of that schedule is in progress, on this host or another.',
  'plugin-failed': 'The plugin could not be read, built or started.',
  'invalid-setting': 'A setting is not declared, or its value is invalid.',
  'invalid-grant': 'A grant is malformed or would expose the host, or a revocation names access that is not granted.',
  'invalid-secret': 'A secret is not declared, or is empty or too long.',
  'invalid-user': 'A user id is not a string of 1 to 512 characters.',
  'invalid-authorization': 'A redirect URL is invalid, or a callback is unknown, used, expired or for another user.',
  'authorization-failed': 'The authorization server denied the request, failed, or could not be reached.',
  'oauth-client-missing': 'The operator has supplied no OAuth client for the token endpoint.',
  'invalid-limit': 'A limit has an unknown name, or a value out of range.',
  'invalid-option': 'An option or environment variable of the host has a value that it cannot use.',
  'invalid-source': 'The source is not a bundle, directory, URL, catalog id, npm package or git repository.',
  'invalid-bundle': 'A bundle was rejected, or is not the one that was listed or requested.',
  'invalid-key': 'A public key cannot be read, or is not among the trusted ones.',
  'source-failed': 'A server, npm or git failed to return the plugin.',
  'not-found': 'No source has that plugin in a version that this host can run.',
  'approval-needed': 'An install needs a consent that was not given. The error has the request.',
  'untrusted-bundle': 'Only bundles signed by a trusted key are allowed, and this is not one.',
  'secret-needed': 'The new version requires a secret that is not set. The old version keeps running.',
  'install-conflict': 'Another installer changed the plugin meanwhile.',
  'install-unwritable': 'The files could not be written, as on a full disk. The old version is kept.',
  'not-installed': 'The plugin is bundled, or has no version to approve, upgrade or return to.',
  'read-only': 'The host is read-only.',
  'store-damaged': 'The store or one of its documents is corrupt. It is left unchanged.',
  'store-unwritable': 'The store could not be written. The earlier content is kept.',
  'store-unavailable': 'The store is unreachable or locked. Try again later.',
  'store-conflict': 'The destination of a copy has other data, or one of the stores changed during the copy.',
  'wrong-encryption-key': 'The store needs an encryption key that is not set. Nothing was changed.',
  closed: 'The host has been closed.',
} as const;

export type HostErrorCode = keyof typeof HOST_ERRORS;

export class HostError extends CodedError<HostErrorCode> {
  override readonly name = 'HostError';
  /** The causes as data, with any remediation. */
  readonly problems: Problem[];

  constructor(code: HostErrorCode, message: string, options?: ErrorOptions & { problems?: Problem[] }) {
    super(code, message, options);
    this.problems = options?.problems ?? [];
  }
}
