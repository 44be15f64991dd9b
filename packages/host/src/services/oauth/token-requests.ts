import * as oauth from 'oauth4webapi';
import { isRecord } from '@dev3d/utils/type-guards';
import type { NetworkPolicy } from '../../network/connect.js';
import { createOAuthFetch } from '../../network/oauth-fetch.js';
import type { OAuthTokens, TokenEndpoint } from '../../store/oauth/grant.js';
import type { PendingAuthorization } from '../../store/oauth/pending-authorizations.js';
import { OAuthResponseError, toAuthorizationError } from './errors.js';

/** A token is refreshed this long before it expires, or at half of a shorter lifetime. */
const REFRESH_MARGIN_MS = 120_000;
/** The characters that RFC 6749 allows, which are also safe in a header. */
const ACCESS_TOKEN_PATTERN = /^[ -~]+$/;
/** `bad_refresh_token` is GitHub's name for `invalid_grant`. */
const REVOKED_GRANT_CODES = ['invalid_grant', 'bad_refresh_token'];

function createClientAuth({ clientId, clientSecret, authMethod }: TokenEndpoint['client']): oauth.ClientAuth {
  if (clientSecret === undefined || authMethod === 'none') return oauth.None();
  if (authMethod === 'client_secret_post') return oauth.ClientSecretPost(clientSecret);
  // The library's own method also escapes "-", "." and "_", which servers that do not decode the header reject.
  const credentials = btoa([clientId, clientSecret].map(encodeURIComponent).join(':'));
  return (_server, _client, _body, headers) => headers.set('authorization', `Basic ${credentials}`);
}

/**
 * Some servers report an error with status 200. An ID token is dropped unread, since the host authenticates nobody
 * with it, and a token of any type is used as a bearer token.
 */
async function normalizeResponse(response: Response): Promise<Response> {
  const body: unknown = await response.json().catch(() => undefined);
  if (response.status >= 500 || !isRecord(body))
    throw new Error(`the token endpoint responded with status ${response.status} and no token`);
  if (typeof body.error === 'string') throw new OAuthResponseError(body.error, body.error_description);
  const members = Object.entries(body).filter(([name, value]) => name !== 'id_token' && value !== null && value !== '');
  return Response.json({ ...Object.fromEntries(members), token_type: 'bearer' }, { status: response.status });
}

async function requestTokens(
  { tokenUrl, resource, client }: TokenEndpoint,
  grantType: string,
  parameters: Record<string, string>,
  policy: NetworkPolicy,
): Promise<OAuthTokens> {
  await using network = createOAuthFetch(policy);
  const server = { issuer: new URL(tokenUrl).origin, token_endpoint: tokenUrl };
  const clientMetadata = { client_id: client.clientId };
  const requestTime = Date.now();
  const response = await oauth.genericTokenEndpointRequest(
    server,
    clientMetadata,
    createClientAuth(client),
    grantType,
    { ...parameters, ...(resource !== undefined && { resource }) },
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- `network.fetch` allows http on loopback only
    { [oauth.customFetch]: network.fetch, [oauth.allowInsecureRequests]: true },
  );
  const result = await oauth.processGenericTokenEndpointResponse(
    server,
    clientMetadata,
    await normalizeResponse(response),
  );
  const { access_token: accessToken, refresh_token: refreshToken = parameters.refresh_token } = result;
  if (!ACCESS_TOKEN_PATTERN.test(accessToken)) throw new Error('the access token is not printable ASCII');
  if (!result.expires_in) return { accessToken, refreshToken };
  const lifetimeMs = result.expires_in * 1000;
  const expiresAt = requestTime + lifetimeMs;
  const marginMs = refreshToken === undefined ? 0 : Math.min(REFRESH_MARGIN_MS, lifetimeMs / 2);
  return { accessToken, refreshToken, expiresAt, refreshAt: expiresAt - marginMs };
}

function isRevocation(error: unknown, { client }: TokenEndpoint): boolean {
  if (!(error instanceof OAuthResponseError)) return false;
  // An operator can repair a client. Only a new authorization replaces a dynamic registration.
  if (error.errorCode === 'invalid_client') return client.source === 'registration';
  return REVOKED_GRANT_CODES.includes(error.errorCode);
}

/** Resolves to undefined if the server has revoked the grant. */
export async function refreshTokens(
  endpoint: TokenEndpoint,
  refreshToken: string,
  policy: NetworkPolicy,
): Promise<OAuthTokens | undefined> {
  try {
    return await requestTokens(endpoint, 'refresh_token', { refresh_token: refreshToken }, policy);
  } catch (error) {
    if (isRevocation(error, endpoint)) return undefined;
    throw toAuthorizationError('The token refresh', error, policy, [refreshToken, endpoint.client.clientSecret]);
  }
}

/** A manifest names no issuer, so the callback's must have the origin of one of its endpoints. */
function getExpectedIssuer(pending: PendingAuthorization, callbackIssuer: string | null): string {
  if (pending.issuer !== undefined) return pending.issuer;
  const origins = [pending.authorizationUrl, pending.tokenUrl].map((url) => new URL(url).origin);
  const isOwnOrigin = callbackIssuer !== null && origins.includes(URL.parse(callbackIssuer)?.origin ?? '');
  return isOwnOrigin ? callbackIssuer : new URL(pending.authorizationUrl).origin;
}

/** Validates a callback whose `state` selected `pending`, and exchanges its code. */
export async function exchangeCode(
  pending: PendingAuthorization,
  callback: URLSearchParams,
  policy: NetworkPolicy,
): Promise<OAuthTokens> {
  const server = {
    issuer: getExpectedIssuer(pending, callback.get('iss')),
    authorization_response_iss_parameter_supported: pending.isIssuerRequired,
  };
  try {
    oauth.validateAuthResponse(server, { client_id: pending.client.clientId }, callback, callback.get('state') ?? '');
  } catch (error) {
    if (!(error instanceof oauth.AuthorizationResponseError)) throw error;
    throw new OAuthResponseError(error.error, error.error_description);
  }
  const code = callback.get('code');
  if (!code) throw new Error('the callback URL has no "code" parameter');
  const parameters = { code, redirect_uri: pending.redirectUrl, code_verifier: pending.codeVerifier };
  return requestTokens(pending, 'authorization_code', parameters, policy);
}
