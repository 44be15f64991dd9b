import { createAuthenticator, getBearerToken, type Authenticator } from '../access/authenticator.js';
import type { Authenticate } from '../access/identity.js';
import { validateOidcOptions } from '../access/oidc-options.js';
import { formatChallenge } from '../access/protected-resource.js';
import type { ApiOptions } from './api-options.js';
import { ServerError } from './errors.js';

/** Combines the options that authenticate a request. */
export function createApiAuthenticator({ token, authenticate, oidc }: ApiOptions): Authenticator {
  if (!oidc) return createAuthenticator(token, authenticate);
  if (authenticate) throw new ServerError('invalid-option', 'Pass either authenticate or oidc, not both.');
  validateOidcOptions(oidc);
  // Loaded only for a server that verifies JWTs.
  const loading = import('../access/oidc.js').then(({ createOidcAuthenticate }) => createOidcAuthenticate(oidc));
  const verifyJwt: Authenticate = async (request) => (await loading)(request);
  return createAuthenticator(token, verifyJwt);
}

/** Returns the `WWW-Authenticate` header for an error that rejects the request's credentials. */
export function getChallengeHeaders(
  { oidc }: ApiOptions,
  code: string | undefined,
  request: Request,
  getPublicUrl: (request: Request) => string,
): Record<string, string> | undefined {
  if (code !== 'unauthorized' && code !== 'insufficient-scope') return undefined;
  if (!oidc) return { 'www-authenticate': 'Bearer' };
  const error = code === 'unauthorized' ? 'invalid_token' : 'insufficient_scope';
  const hasToken = getBearerToken(request) !== '';
  return { 'www-authenticate': formatChallenge(oidc, getPublicUrl(request), hasToken ? error : undefined) };
}
