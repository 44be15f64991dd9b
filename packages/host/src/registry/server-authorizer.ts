import type { PluginManifest } from '@dev3d/core';
import { listServers } from '@dev3d/core/internal';
import type { Resolver } from '../api/options.js';
import type { ServerAuthorizer } from '../runtime/mcp/client.js';
import type { OAuthTokenService } from '../services/oauth/token-service.js';
import { findGrant } from '../store/oauth/grant-documents.js';
import { getRefreshTime, type OAuthGrant } from '../store/oauth/grant.js';
import type { Configuration } from './configuration.js';
import { createLoginProblem, createOAuthPolicy, findServerTarget, isGrantValid } from './oauth-targets.js';

interface Dependencies {
  manifest: PluginManifest;
  configuration: Configuration;
  tokens: OAuthTokenService | undefined;
  resolver: Resolver | undefined;
}

/** Gives one connection to a remote MCP server the tokens of its user, or of the operator. */
export function createServerAuthorizer(serverName: string, dependencies: Dependencies): ServerAuthorizer {
  const { manifest, configuration, tokens, resolver } = dependencies;
  const { userId } = configuration;
  const server = listServers(manifest).find(({ name }) => name === serverName);
  const target = server && server.type !== 'stdio' && findServerTarget(server, manifest, configuration);
  if (!target) throw new Error(`"${serverName}" is not a remote server with a valid URL`);
  const { key } = target;
  const location = { storageKey: configuration.storageKey, key, userId: target.isUserScoped ? userId : undefined };
  const policy = createOAuthPolicy(target, manifest, configuration, resolver);
  const loginProblem = createLoginProblem(manifest.id, target, userId);
  // The operator's authorization restarts the plugin, so a server without one never reads the store.
  const mayHaveGrant = location.userId !== undefined || findGrant(configuration.storedSecrets, key) !== undefined;
  if (!tokens || !mayHaveGrant)
    return { loginProblem, getCredential: () => Promise.resolve(undefined), addMissingScopes: () => Promise.resolve() };
  /** The current token and its predecessor, which a response in flight may contain. */
  const redactedTokens: string[] = [];

  const getGrant = async (): Promise<OAuthGrant | undefined> => {
    const grant = await tokens.getGrant(location);
    return isGrantValid(target, grant) ? grant : undefined;
  };

  const redactInResults = (accessToken: string): void => {
    if (location.userId !== undefined || redactedTokens.includes(accessToken)) return;
    configuration.redactor.add(accessToken);
    redactedTokens.unshift(accessToken);
    for (const token of redactedTokens.splice(2)) configuration.redactor.remove(token);
  };

  return {
    loginProblem,
    async getCredential(rejectedToken) {
      let grant = await getGrant();
      const isRejected = grant?.tokens.accessToken === rejectedToken;
      if (grant && (isRejected || Date.now() >= getRefreshTime(grant))) {
        await (isRejected ? tokens.refresh(location, grant, policy) : tokens.refreshIfDue(location, grant, policy));
        grant = await getGrant();
      }
      if (grant) redactInResults(grant.tokens.accessToken);
      return grant && { accessToken: grant.tokens.accessToken, grantId: grant.id };
    },
    addMissingScopes: (scopes) => tokens.addMissingScopes(location, scopes),
  };
}
