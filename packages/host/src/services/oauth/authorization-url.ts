import { calculatePKCECodeChallenge } from 'oauth4webapi';
import type { PendingAuthorization } from '../../store/oauth/pending-authorizations.js';

/** It keeps the endpoint's own query, such as `access_type=offline`, except for the parameters that it sets. */
export async function createAuthorizationUrl(pending: PendingAuthorization, state: string): Promise<string> {
  const { client, redirectUrl, codeVerifier, scopes, resource } = pending;
  const url = new URL(pending.authorizationUrl);
  const parameters = {
    response_type: 'code',
    client_id: client.clientId,
    redirect_uri: redirectUrl,
    state,
    code_challenge: await calculatePKCECodeChallenge(codeVerifier),
    code_challenge_method: 'S256',
    ...(scopes.length > 0 && { scope: scopes.join(' ') }),
    ...(resource !== undefined && { resource }),
    // OpenID Connect ignores `offline_access` without it.
    ...(scopes.includes('offline_access') && !url.searchParams.has('prompt') && { prompt: 'consent' }),
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url.href;
}
