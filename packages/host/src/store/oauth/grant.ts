import { isRecord } from '@dev3d/utils/type-guards';
import type { OAuthClient } from '../../api/oauth.js';

export const GRANT_VERSION = 1;

export interface OAuthTokens {
  accessToken: string;
  refreshToken?: string;
  /** In epoch milliseconds. Both are absent if the server stated no lifetime. */
  expiresAt?: number;
  refreshAt?: number;
}

/** Where, and as which client, tokens are requested. */
export interface TokenEndpoint {
  tokenUrl: string;
  /** The resource indicator of RFC 8707. */
  resource?: string;
  client: OAuthClient & {
    authMethod: string;
    /** The secret of an operator's client is read at each use, so that it can be rotated. */
    source: 'operator' | 'public' | 'registration';
  };
}

/** The result of one completed authorization. A refresh changes only `tokens`. */
export interface OAuthGrant extends TokenEndpoint {
  version: number;
  id: string;
  /** A digest of the endpoints, or of the MCP server's URL, that it is valid for. */
  binding: string;
  /** The scopes that were requested. */
  scopes: string[];
  /** Further scopes that the MCP server has demanded. The next authorization requests them. */
  missingScopes?: string[];
  tokens: OAuthTokens;
}

export function isOAuthGrant(value: unknown): value is OAuthGrant {
  if (!isRecord(value) || value.version !== GRANT_VERSION || !Array.isArray(value.scopes)) return false;
  return isRecord(value.client) && isRecord(value.tokens) && typeof value.tokens.accessToken === 'string';
}

export const getRefreshTime = ({ tokens }: OAuthGrant): number => tokens.refreshAt ?? Infinity;

export const isExpired = ({ tokens }: OAuthGrant): boolean => Date.now() >= (tokens.expiresAt ?? Infinity);
