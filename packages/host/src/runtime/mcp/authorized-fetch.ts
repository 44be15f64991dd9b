import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import type { Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { CallError } from '@dev3d/guest/protocol/messages';
import { HostError } from '../../api/errors.js';
import { SessionExpiredError, type ServerAuthorizer, type ServerCredential } from './client.js';

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

const MAX_SCOPE_LENGTH = 2_000;

function toCallError(...problems: Problem[]): CallError {
  const fault = problems[0]?.code === 'not-connected' ? 'not-connected' : 'unavailable';
  return new CallError(fault, problems.map(formatProblem).join('\n'), problems);
}

/**
 * Adds the current OAuth token to each request, and rejects with a `CallError` if the server does not accept the
 * credentials. `staticTokenProblem` describes a rejected `Authorization` header that the request already had.
 */
export function createAuthorizedFetch(fetch: Fetch, authorizer: ServerAuthorizer, staticTokenProblem: Problem): Fetch {
  const { loginProblem } = authorizer;
  let sessionGrantId: string | undefined;

  const getCredential = async (rejectedToken?: string): Promise<ServerCredential | undefined> => {
    const credential = await authorizer.getCredential(rejectedToken).catch((error: unknown) => {
      throw error instanceof HostError ? new CallError('unavailable', error.message, error.problems) : error;
    });
    if (!credential && sessionGrantId !== undefined) throw toCallError(loginProblem);
    sessionGrantId ??= credential?.grantId;
    // A new authorization may be for another account, which must not continue this session.
    if (credential?.grantId !== sessionGrantId) throw new SessionExpiredError('it was authorized again');
    return credential;
  };

  const send = (url: string | URL, init: RequestInit | undefined, credential?: ServerCredential): Promise<Response> => {
    if (!credential) return fetch(url, init);
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${credential.accessToken}`);
    return fetch(url, { ...init, headers });
  };

  const requestScopes = async (scope: string): Promise<Problem> => {
    await authorizer.addMissingScopes(scope.split(' ').filter(Boolean));
    const message = `the authorization does not include the scopes "${scope}", which the MCP server requires.`;
    return { ...loginProblem, message, details: { ...loginProblem.details, scope } };
  };

  return async (url, init) => {
    const credential = await getCredential();
    let response = await send(url, init, credential);
    if (response.status === 401 && credential) {
      await response.body?.cancel();
      response = await send(url, init, await getCredential(credential.accessToken));
    }
    if (response.status !== 401 && response.status !== 403) return response;
    const { error, scope = '' } = extractWWWAuthenticateParams(response);
    const isMissingScope = error === 'insufficient_scope';
    if (credential && response.status === 403 && !isMissingScope) return response;
    await response.body?.cancel();
    if (credential)
      throw toCallError(isMissingScope ? await requestScopes(scope.slice(0, MAX_SCOPE_LENGTH)) : loginProblem);
    const canLogIn = !new Headers(init?.headers).has('authorization') && (response.status === 401 || isMissingScope);
    if (!canLogIn) throw toCallError(staticTokenProblem);
    // Only a challenge suggests that the server has OAuth.
    const hasChallenge = response.headers.has('www-authenticate');
    throw hasChallenge ? toCallError(loginProblem) : toCallError(loginProblem, staticTokenProblem);
  };
}
