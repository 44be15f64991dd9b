import {
  checkResourceAllowed,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  registerClient,
  selectClientAuthMethod,
  type AuthorizationServerMetadata,
} from '@modelcontextprotocol/client';
import { isSecureUrl } from '@dev3d/utils/loopback';
import type { OAuthFetch } from '../../network/oauth-fetch.js';
import type { TokenEndpoint } from '../../store/oauth/grant.js';
import { parseScopes, type AuthorizationServer } from './authorization-server.js';

const PROBE_REQUEST = {
  method: 'POST',
  headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
  body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'tools/list' }),
};

async function registerDynamically(
  issuer: string,
  metadata: AuthorizationServerMetadata | undefined,
  { redirectUrl, scopes }: { redirectUrl: string; scopes: string[] },
  fetchFn: OAuthFetch,
): Promise<TokenEndpoint['client']> {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- for servers that accept no client id metadata document
  const registered = await registerClient(issuer, {
    metadata,
    clientMetadata: {
      client_name: 'dev3d',
      application_type: redirectUrl.startsWith('https:') ? 'web' : 'native',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      ...(metadata?.token_endpoint_auth_methods_supported?.includes('none') && { token_endpoint_auth_method: 'none' }),
    },
    scope: scopes.join(' ') || undefined,
    fetchFn,
  });
  return {
    clientId: registered.client_id,
    clientSecret: registered.client_secret,
    authMethod: selectClientAuthMethod(registered, metadata?.token_endpoint_auth_methods_supported ?? []),
    source: 'registration',
  };
}

/** A server of the revision 2025-03-26 names no issuer, so any on its own origin is accepted. The SDK's check rejects that. */
function validateIssuer(issuer: string, expectedIssuer: string, isNamedByServer: boolean): void {
  const part = isNamedByServer ? 'href' : 'origin';
  const normalize = (url: string): string | undefined => URL.parse(url)?.[part].replace(/\/$/, '');
  if (normalize(issuer) !== normalize(expectedIssuer))
    throw new Error(`the metadata of ${expectedIssuer} names another issuer, ${issuer}`);
}

/** Finds the authorization server of a remote MCP server, as the MCP specification defines. */
export async function discoverAuthorizationServer(serverUrl: URL, fetchFn: OAuthFetch): Promise<AuthorizationServer> {
  const probeResponse = await fetchFn(serverUrl, PROBE_REQUEST);
  await probeResponse.body?.cancel();
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(probeResponse);
  const {
    authorizationServerUrl,
    authorizationServerMetadata: metadata,
    resourceMetadata,
  } = await discoverOAuthServerInfo(serverUrl, { resourceMetadataUrl, fetchFn, skipIssuerMetadataValidation: true });
  if (metadata) validateIssuer(metadata.issuer, authorizationServerUrl, resourceMetadata !== undefined);
  const resource = resourceMetadata?.resource;
  if (resource !== undefined && !checkResourceAllowed({ requestedResource: serverUrl, configuredResource: resource }))
    throw new Error(`the server's metadata describes another resource, ${resource}`);
  // The revision 2025-03-26 has default endpoints, for a server that rejects a request and has no metadata.
  if (!metadata && (resourceMetadata || probeResponse.status !== 401))
    throw new Error(`${authorizationServerUrl} publishes no authorization server metadata`);
  if (metadata?.code_challenge_methods_supported?.includes('S256') === false)
    throw new Error(`${metadata.issuer} does not support PKCE with S256`);
  const authorizationUrl = new URL(metadata?.authorization_endpoint ?? '/authorize', authorizationServerUrl);
  if (!isSecureUrl(authorizationUrl)) throw new Error('its authorization endpoint must use https');

  const scopes = scope === undefined ? (resourceMetadata?.scopes_supported ?? []) : parseScopes(scope);
  const needsOfflineAccess = scopes.length > 0 && metadata?.scopes_supported?.includes('offline_access');
  const authMethods = metadata?.token_endpoint_auth_methods_supported ?? [];
  const canRegister = !metadata || metadata.registration_endpoint !== undefined;
  return {
    authorizationUrl: authorizationUrl.href,
    tokenUrl: new URL(metadata?.token_endpoint ?? '/token', authorizationServerUrl).href,
    issuer: metadata?.issuer,
    isIssuerRequired: metadata?.authorization_response_iss_parameter_supported === true,
    resource,
    scopes: needsOfflineAccess ? [...scopes, 'offline_access'] : scopes,
    secretAuthMethod: selectClientAuthMethod({ client_id: 'any', client_secret: 'any' }, authMethods),
    acceptsMetadataUrl: metadata?.client_id_metadata_document_supported === true,
    registerClient: canRegister
      ? (request) => registerDynamically(authorizationServerUrl, metadata, request, fetchFn)
      : undefined,
  };
}
