import type { Problem } from '@dev3d/core';
import { createDenialProblem } from '@dev3d/guest/protocol/denials';
import { getErrorMessage } from '@dev3d/utils/errors';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { HostError } from '../../api/errors.js';
import { findRootCause } from '../../network/root-cause.js';
import { ConnectionDeniedError, type NetworkPolicy } from '../../network/connect.js';

const MAX_CAUSE_LENGTH = 600;

/** An error response of an authorization server. `errorCode` is its `error` parameter, such as `invalid_grant`. */
export class OAuthResponseError extends Error {
  constructor(
    readonly errorCode: string,
    description: unknown,
  ) {
    super(typeof description === 'string' ? `${errorCode} (${description})` : errorCode);
  }
}

/** It omits `error` as the cause, since the libraries attach responses that may contain tokens. */
export function toAuthorizationError(
  step: string,
  error: unknown,
  { pluginId, foreign }: NetworkPolicy,
  secrets: (string | undefined)[] = [],
): HostError {
  if (error instanceof HostError) return error;
  const cause = findRootCause(error);
  const redactor = new Redactor(secrets.flatMap((secret) => secret || []));
  const message = `${step} failed for ${pluginId}: ${redactor.redact(getErrorMessage(cause)).slice(0, MAX_CAUSE_LENGTH)}`;
  const problem: Problem =
    cause instanceof ConnectionDeniedError && cause.denial
      ? createDenialProblem({ id: pluginId, foreign }, cause.denial)
      : {
          code: 'authorization-failed',
          message,
          details: cause instanceof OAuthResponseError ? { error: cause.errorCode.slice(0, 100) } : {},
        };
  return new HostError('authorization-failed', message, { problems: [problem] });
}
