import type { OAuthConfig, PluginManifest, Problem, RemoteServer } from '@dev3d/core';
import { isUserScoped, listServers } from '@dev3d/core/internal';
import type { UserValues } from '@dev3d/guest/protocol/messages';
import { computeDigest } from '@dev3d/utils/file-names';
import { isLoopbackHostname } from '@dev3d/utils/loopback';
import type { Resolver } from '../api/options.js';
import type { NetworkPolicy } from '../network/connect.js';
import { getUrlAuthority } from '../network/url-authority.js';
import { expandServerUrl, getServerTokenKey } from '../runtime/mcp/server-values.js';
import type { OAuthGrant } from '../store/oauth/grant.js';
import type { Configuration } from './configuration.js';
import { hasUserOrigin } from './users/user-value-checks.js';

/** A secret that an authorization can provide: one with `oauth`, or the bearer token of a remote MCP server. */
export type OAuthTarget = {
  key: string;
  label: string;
  isUserScoped: boolean;
  /** A grant with another binding is neither used nor refreshed. */
  binding: string;
} & ({ config: OAuthConfig; serverUrl?: undefined } | { config?: undefined; serverUrl: URL; isUserUrl: boolean });

export const hasOAuthSecret = ({ secrets = [] }: PluginManifest): boolean => secrets.some(({ oauth }) => oauth);

/** Returns undefined while the server's URL does not expand to a valid one. */
export function findServerTarget(
  server: RemoteServer,
  manifest: PluginManifest,
  { settings, secrets, isPublicOnly = false }: Configuration,
  userValues: UserValues = {},
): OAuthTarget | undefined {
  const serverUrl = URL.parse(
    expandServerUrl(server, {
      activation: { settings: { ...settings, ...userValues.settings }, workspaceRoot: '' },
      secrets: { ...secrets, ...userValues.secrets },
    }),
  );
  if (!serverUrl) return undefined;
  const key = getServerTokenKey(server);
  return {
    key,
    label: `the MCP server "${server.name}"`,
    isUserScoped: manifest.secrets?.some((field) => field.key === key && isUserScoped(field)) ?? false,
    binding: computeDigest(serverUrl.origin + serverUrl.pathname),
    serverUrl,
    isUserUrl: isPublicOnly || hasUserOrigin(manifest, userValues),
  };
}

export function listOAuthTargets(
  manifest: PluginManifest,
  configuration: Configuration,
  userValues?: UserValues,
): OAuthTarget[] {
  const secretTargets = (manifest.secrets ?? []).flatMap(({ oauth: config, ...field }): OAuthTarget[] => {
    if (!config) return [];
    const binding = computeDigest(JSON.stringify([config.authorizationUrl, config.tokenUrl]));
    return [{ key: field.key, label: field.label, isUserScoped: isUserScoped(field), binding, config }];
  });
  const serverTargets = listServers(manifest).flatMap((server) =>
    server.type === 'stdio' ? [] : (findServerTarget(server, manifest, configuration, userValues) ?? []),
  );
  return [...secretTargets, ...serverTargets];
}

/** Whether `grant` is for the target's endpoints, and includes each scope that the manifest declares. */
export function isGrantValid({ binding, config }: OAuthTarget, grant: OAuthGrant | undefined): grant is OAuthGrant {
  return grant?.binding === binding && (config?.scopes ?? []).every((scope) => grant.scopes.includes(scope));
}

/** A server's literal loopback address needs no grant, but a server that a user named reaches no private address. */
export function createOAuthPolicy(
  target: OAuthTarget,
  { id: pluginId, foreign }: PluginManifest,
  { access }: Configuration,
  resolver: Resolver | undefined,
): NetworkPolicy {
  const isLoopbackServer = target.serverUrl && isLoopbackHostname(target.serverUrl.hostname);
  const isPublicOnly = target.serverUrl && target.isUserUrl;
  const operatorHosts = [...access.operatorHosts, ...(isLoopbackServer ? [getUrlAuthority(target.serverUrl)] : [])];
  return { pluginId, foreign, hosts: access.granted.network, operatorHosts, isPublicOnly, resolver };
}

/** `callerId` is in the remediation only if the secret has a value for each user. */
export function createLoginProblem(pluginId: string, target: OAuthTarget, callerId: string | undefined): Problem {
  const { key, label } = target;
  const user = target.isUserScoped && callerId !== undefined && { userId: callerId };
  const subject = user ? 'this user' : 'the operator';
  return {
    code: 'not-connected',
    message: target.config
      ? `${subject} has not authorized "${key}" (${label}).`
      : `${subject} has neither authorized ${label} nor set a bearer token as the secret "${key}".`,
    details: { key, label, ...user },
    remediation: { action: 'login', pluginId, key, ...user },
  };
}
