import type { ChangeOptions } from './audit.js';

/** The application's registration at an authorization server. */
export interface OAuthClient {
  clientId: string;
  clientSecret?: string;
}

/** It is used only while `tokenUrl` is the plugin's token endpoint, so that no other endpoint receives its secret. */
export interface PinnedOAuthClient extends OAuthClient {
  tokenUrl: string;
}

export interface StartAuthorizationOptions extends ChangeOptions {
  /** The user who connects. Without it, the token is the operator's. */
  userId?: string;
  /** The application's callback: an `https` URL, or an `http` URL on loopback. */
  redirectUrl: string;
}

export interface StartedAuthorization {
  /** The page to open in the user's browser. */
  url: string;
  key: string;
  /** In epoch milliseconds. */
  expiresAt: number;
}

export interface CompleteAuthorizationOptions extends ChangeOptions {
  /** The user who is signed in at the callback. An authorization that was started for anyone else is rejected. */
  userId?: string;
}

export interface CompletedAuthorization {
  pluginId: string;
  key: string;
  userId?: string;
}

/** `key` names an OAuth secret, or a remote MCP server's token. It may be undefined if the plugin has only one. */
export interface OAuthOperations {
  /** Starts an authorization code flow with PKCE. */
  startAuthorization(
    id: string,
    key: string | undefined,
    options: StartAuthorizationOptions,
  ): Promise<StartedAuthorization>;
  /** Exchanges the code in the URL that the browser was redirected to, and stores the tokens. Any replica can. */
  completeAuthorization(
    callbackUrl: string | URL,
    options?: CompleteAuthorizationOptions,
  ): Promise<CompletedAuthorization>;
  /** Stores the client for the secret's current token endpoint. Null removes it. */
  setOAuthClient(
    id: string,
    key: string | undefined,
    client: OAuthClient | null,
    options?: ChangeOptions,
  ): Promise<void>;
}
