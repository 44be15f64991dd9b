// OAuth protected resource metadata (RFC 9728), through which an MCP client finds the issuer to sign in with.
import type { OidcOptions } from './oidc-options.js';

export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';

export function createResourceMetadata({ issuer, scopes }: OidcOptions, publicUrl: string): object {
  return {
    resource: `${publicUrl}/mcp`,
    authorization_servers: [issuer],
    bearer_methods_supported: ['header'],
    scopes_supported: scopes,
  };
}

/** Returns the `WWW-Authenticate` header of a response that rejects a request's credentials. */
export function formatChallenge({ scopes = [] }: OidcOptions, publicUrl: string, error: string | undefined): string {
  const parameters = [`resource_metadata="${publicUrl}${RESOURCE_METADATA_PATH}"`];
  if (error !== undefined) parameters.push(`error="${error}"`);
  if (scopes.length > 0) parameters.push(`scope="${scopes.join(' ')}"`);
  return `Bearer ${parameters.join(', ')}`;
}
