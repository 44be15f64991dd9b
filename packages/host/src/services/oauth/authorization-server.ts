import type { OAuthConfig } from '@dev3d/core';
import type { TokenEndpoint } from '../../store/oauth/grant.js';
import type { ExpectedIssuer } from '../../store/oauth/pending-authorizations.js';

/** An authorization server, as a manifest declares it or as an MCP server's metadata describes it. */
export interface AuthorizationServer extends ExpectedIssuer {
  authorizationUrl: string;
  tokenUrl: string;
  resource?: string;
  scopes: string[];
  /** How a client with a secret authenticates. */
  secretAuthMethod: string;
  publicClientId?: string;
  /** Whether a client id may be the URL of a client id metadata document. */
  acceptsMetadataUrl?: boolean;
  registerClient?: (request: { redirectUrl: string; scopes: string[] }) => Promise<TokenEndpoint['client']>;
}

export const parseScopes = (scope: string): string[] => scope.split(' ').filter(Boolean);

export function toAuthorizationServer(config: OAuthConfig): AuthorizationServer {
  const { authorizationUrl, tokenUrl, scopes = [], clientId, clientAuthMethod } = config;
  return {
    authorizationUrl,
    tokenUrl,
    scopes,
    publicClientId: clientId,
    secretAuthMethod: clientAuthMethod ?? 'client_secret_basic',
  };
}
