import type { AgentErrorCode } from '@dev3d/agent';
import type { ApprovalError, HostErrorCode } from '@dev3d/host';
import { selectUserProblems, type UserView } from '../access/user-view.js';
import { SERVER_ERRORS, type ServerErrorCode } from './errors.js';
import type { ErrorBody } from './response-types.js';
import { toInstallPreview } from './serializers.js';

export const PRIVATE_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
const JSON_HEADERS = { 'content-type': 'application/json', ...PRIVATE_HEADERS };

/** The HTTP status for each error code. Any other host or agent error is 409 Conflict. */
const HTTP_STATUS_BY_CODE: Partial<Record<string, number>> = {
  ...SERVER_ERRORS,
  ...({
    'invalid-setting': 400,
    'invalid-grant': 400,
    'invalid-secret': 400,
    'invalid-user': 400,
    'invalid-authorization': 400,
    'invalid-limit': 400,
    'invalid-source': 400,
    'invalid-bundle': 400,
    'read-only': 403,
    'untrusted-bundle': 403,
    'not-found': 404,
    'unknown-model': 404,
    'unknown-provider': 404,
    'unknown-role': 404,
    'unknown-pipeline': 404,
    'unknown-prompt': 404,
    'unknown-run': 404,
    'unknown-session': 404,
    'invalid-config': 500,
    'store-damaged': 500,
    'store-unwritable': 500,
    'wrong-encryption-key': 500,
    'install-unwritable': 500,
    'authorization-failed': 502,
    'source-failed': 502,
    'provider-failed': 502,
    'store-failed': 503,
    'store-unavailable': 503,
    closed: 503,
  } satisfies Partial<Record<HostErrorCode | AgentErrorCode, number>>),
};

const PRIVATE_SERVER_CODES: string[] = ['internal', 'issuer-unavailable'] satisfies ServerErrorCode[];
const PUBLIC_CODES: string[] = [
  'invalid-request',
  'invalid-setting',
  'invalid-secret',
  'invalid-authorization',
  'unknown-prompt',
  'unknown-run',
  'unknown-session',
  'run-active',
  'session-busy',
  'not-pending',
] satisfies (HostErrorCode | AgentErrorCode)[];

function getHttpStatus({ name, code }: Error & ErrorFields): number {
  // The host's options come from the request, and the server's own from the application.
  if (name === 'HostError' && code === 'invalid-option') return 400;
  return HTTP_STATUS_BY_CODE[code] ?? 409;
}

export function createJsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(value), { status, headers: { ...JSON_HEADERS, ...headers } });
}

/** Compares names instead of classes, so that the agent's package is not loaded for a server without one. */
export const isClientError = (error: Error): boolean => ['ServerError', 'HostError', 'AgentError'].includes(error.name);

type ErrorFields = Omit<ErrorBody['error'], 'request'> & Partial<Pick<ApprovalError, 'request'>>;

export function createErrorResponse(error: Error, headers?: Record<string, string>): Response {
  const { code, message, fields, problems, request } = error as Error & ErrorFields;
  const body: ErrorBody = {
    ok: false,
    error: {
      code,
      message,
      fields,
      problems: problems?.length ? problems : undefined,
      request: request && toInstallPreview(request),
    },
  };
  return createJsonResponse(body, getHttpStatus(error as Error & ErrorFields), headers);
}

/** Whether the message is about the request itself. Any other may name the server's files, keys or store. */
export function isPublicError(error: Error): boolean {
  const { code } = error as Error & ErrorFields;
  return error.name === 'ServerError' ? !PRIVATE_SERVER_CODES.includes(code) : PUBLIC_CODES.includes(code);
}

/** Names the cause only if that reveals nothing of the operator's configuration. */
function describePrivateError({ code, problems = [] }: ErrorFields): string {
  if (code === 'oauth-client-missing')
    return 'The operator has not set an OAuth client for this plugin, so no account can be connected yet.';
  if (problems.some((problem) => problem.code === 'authorization-failed' && problem.details.error === 'access_denied'))
    return 'The authorization server denied access. Start again, and approve the request.';
  return `The request failed (${code}). The operator's log has the cause.`;
}

/** The response for a sender who is not known to be an operator. */
export function createUserErrorResponse(error: Error, view: UserView, headers?: Record<string, string>): Response {
  const { code, message, fields, problems } = error as Error & ErrorFields;
  const userProblems = selectUserProblems(problems);
  const details = isPublicError(error)
    ? { message: view.maskPaths(message), fields, problems: userProblems.length > 0 ? userProblems : undefined }
    : { message: describePrivateError({ code, message, problems }) };
  const body: ErrorBody = { ok: false, error: { code, ...details } };
  return createJsonResponse(body, getHttpStatus(error as Error & ErrorFields), headers);
}
