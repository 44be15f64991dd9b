import { randomUUID } from 'node:crypto';
import { generateRandomCodeVerifier } from 'oauth4webapi';
import { HostError } from '../api/errors.js';
import type {
  CompleteAuthorizationOptions,
  CompletedAuthorization,
  OAuthClient,
  StartAuthorizationOptions,
  StartedAuthorization,
} from '../api/oauth.js';
import type { Resolver } from '../api/options.js';
import type { HostStore, StoreCheck } from '../api/store.js';
import type { NetworkPolicy } from '../network/connect.js';
import { createOAuthFetch } from '../network/oauth-fetch.js';
import { createOAuthPolicy, isGrantValid, listOAuthTargets, type OAuthTarget } from '../registry/oauth-targets.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { resolveUserScope } from '../registry/users/user-scope.js';
import type { AuditLog } from '../services/audit/audit-log.js';
import { toAuthorizationServer, type AuthorizationServer } from '../services/oauth/authorization-server.js';
import { createAuthorizationUrl } from '../services/oauth/authorization-url.js';
import type { OAuthClientRegistry } from '../services/oauth/client-registry.js';
import { toAuthorizationError } from '../services/oauth/errors.js';
import { exchangeCode } from '../services/oauth/token-requests.js';
import type { OAuthTokenService } from '../services/oauth/token-service.js';
import { createUpdate } from '../store/create-store.js';
import { readGrant, updateGrant } from '../store/oauth/grant-documents.js';
import { GRANT_VERSION, type OAuthGrant } from '../store/oauth/grant.js';
import {
  findPendingAuthorization,
  storePendingAuthorization,
  type PendingAuthorization,
} from '../store/oauth/pending-authorizations.js';
import { readUserValues } from '../store/user-values.js';
import type { Lifecycle } from './lifecycle.js';
import { requireUserScopedTarget, selectTarget, validateClient, validateRedirectUrl } from './oauth-arguments.js';
import { requireStorageKey } from './operator-config.js';

const AUTHORIZATION_TTL_MS = 10 * 60_000;

export interface FlowDependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
  clients: OAuthClientRegistry;
  tokens: OAuthTokenService;
  auditLog: AuditLog;
  resolver: Resolver | undefined;
}

const createInvalidStateError = (): HostError =>
  new HostError(
    'invalid-authorization',
    'The "state" of the callback URL is missing, unknown, used, expired or for another user. Start a new authorization.',
  );

const createTargetChangedError = ({ pluginId }: PendingAuthorization): HostError =>
  new HostError(
    'invalid-authorization',
    `The source, endpoints or OAuth client of ${pluginId} changed during the authorization. Start a new one.`,
  );

/** The authorization code flow. All of its state is in the store, so that any replica can complete it. */
export class AuthorizationFlow {
  constructor(private readonly dependencies: FlowDependencies) {}

  async start(
    id: string,
    requestedKey: string | undefined,
    options: StartAuthorizationOptions | undefined,
  ): Promise<StartedAuthorization> {
    const { plugins, store, clients } = this.dependencies;
    const { userId, redirectUrl, actor } = options ?? {};
    validateRedirectUrl(redirectUrl);
    const plugin = plugins.find(id);
    const target = selectTarget(plugin.id, await this.#listTargets(plugin, userId), requestedKey);
    if (userId !== undefined) requireUserScopedTarget(plugin.id, target);
    const { key, binding } = target;
    const location = { storageKey: requireStorageKey(plugin), key, userId };
    const previous = target.serverUrl && (await readGrant(store, location));
    // A step-up keeps the earlier scopes, so that two tools cannot alternately revoke each other's.
    const earlierScopes = isGrantValid(target, previous) ? [...previous.scopes, ...(previous.missingScopes ?? [])] : [];

    const pending = await this.#withAuthorizationServer(
      plugin,
      target,
      async (server): Promise<PendingAuthorization> => {
        const { authorizationUrl, tokenUrl, resource, issuer, isIssuerRequired } = server;
        const scopes = [...new Set([...server.scopes, ...earlierScopes])];
        const client = await clients.selectClient(location, { ...server, scopes }, redirectUrl);
        const endpoints = { authorizationUrl, tokenUrl, resource, issuer, isIssuerRequired };
        const request = { client, scopes, redirectUrl, codeVerifier: generateRandomCodeVerifier() };
        return { pluginId: plugin.id, ...location, actor, binding, ...endpoints, ...request };
      },
    );
    const expiresAt = Date.now() + AUTHORIZATION_TTL_MS;
    const state = await storePendingAuthorization(store, pending, expiresAt);
    return { url: await createAuthorizationUrl(pending, state), key, expiresAt };
  }

  async complete(callbackUrl: string | URL, options: CompleteAuthorizationOptions): Promise<CompletedAuthorization> {
    const { plugins, store, auditLog } = this.dependencies;
    // The base allows the path and query that an HTTP server receives.
    const callback = URL.parse(String(callbackUrl), 'http://localhost')?.searchParams ?? new URLSearchParams();
    const found = await findPendingAuthorization(store, callback.get('state') ?? '');
    if (!found || (options.userId !== undefined && options.userId !== found.pending.userId))
      throw createInvalidStateError();
    const { pending } = found;
    const { pluginId, key, userId } = pending;
    // Not in the table of audited methods, because the user and the actor come from the pending authorization.
    const action = { action: 'completeAuthorization', actor: options.actor ?? pending.actor, userId };
    await auditLog.runAction(action, async () => {
      await using consumed = await found.consume();
      if (!consumed) throw createInvalidStateError();
      const grant = await this.#requestGrant(plugins.find(pluginId), pending, callback);
      await this.#storeGrant(pending, grant, consumed.ownerCheck);
    });
    return { pluginId, key, ...(userId !== undefined && { userId }) };
  }

  async setClient(id: string, key: string | undefined, client: OAuthClient | null): Promise<void> {
    const { plugins, clients } = this.dependencies;
    const plugin = plugins.find(id);
    const target = selectTarget(plugin.id, await this.#listTargets(plugin, undefined), key);
    const location = { storageKey: requireStorageKey(plugin), key: target.key };
    if (client === null) return clients.setClient(location, null);
    validateClient(client);
    const { clientId, clientSecret } = client;
    const tokenUrl = await this.#withAuthorizationServer(plugin, target, (server) => server.tokenUrl);
    await clients.setClient(location, { clientId, clientSecret, tokenUrl });
  }

  async #listTargets({ manifest, configuration }: PluginInstance, userId: string | undefined): Promise<OAuthTarget[]> {
    if (userId === undefined) return listOAuthTargets(manifest, configuration);
    const stored = await readUserValues(this.dependencies.store, userId, configuration.storageKey);
    return listOAuthTargets(manifest, configuration, resolveUserScope(manifest, configuration, userId, stored).values);
  }

  #createPolicy({ manifest, configuration }: PluginInstance, target: OAuthTarget): NetworkPolicy {
    return createOAuthPolicy(target, manifest, configuration, this.dependencies.resolver);
  }

  /** The server can register a client until `use` settles. */
  async #withAuthorizationServer<Result>(
    plugin: PluginInstance,
    target: OAuthTarget,
    use: (server: AuthorizationServer) => Result | Promise<Result>,
  ): Promise<Result> {
    if (target.config) return use(toAuthorizationServer(target.config));
    const { discoverAuthorizationServer } = await import('../services/oauth/discovery.js');
    const policy = this.#createPolicy(plugin, target);
    await using network = createOAuthFetch(policy);
    try {
      return await use(await discoverAuthorizationServer(target.serverUrl, network.fetch));
    } catch (error) {
      throw toAuthorizationError('OAuth discovery or registration', error, policy, [target.serverUrl.search]);
    }
  }

  async #requestGrant(
    plugin: PluginInstance,
    pending: PendingAuthorization,
    callback: URLSearchParams,
  ): Promise<OAuthGrant> {
    const { storageKey, key, userId, binding, scopes, tokenUrl, resource } = pending;
    const target = (await this.#listTargets(plugin, userId)).find((each) => each.key === key);
    if (target?.binding !== binding || requireStorageKey(plugin) !== storageKey)
      throw createTargetChangedError(pending);
    const client = await this.dependencies.clients.resolveClient(pending, pending);
    if (!client) throw createTargetChangedError(pending);
    const policy = this.#createPolicy(plugin, target);
    const tokens = await exchangeCode({ ...pending, client }, callback, policy).catch((error: unknown) => {
      throw toAuthorizationError('The authorization', error, policy, [client.clientSecret, pending.codeVerifier]);
    });
    const endpoint = { tokenUrl, resource, client: pending.client };
    return { version: GRANT_VERSION, id: randomUUID(), binding, scopes, ...endpoint, tokens };
  }

  async #storeGrant(pending: PendingAuthorization, grant: OAuthGrant, ownerCheck: StoreCheck): Promise<void> {
    const { lifecycle, store, tokens } = this.dependencies;
    const { pluginId, storageKey, key, userId } = pending;
    const location = { storageKey, key, userId };
    const update = createUpdate({
      getEntry: (collection, documentKey) => store.getEntry(collection, documentKey),
      async commit(transaction) {
        // A user who was deleted during the exchange gets no document.
        if (!(await store.getEntry(ownerCheck.collection, ownerCheck.key))) throw createInvalidStateError();
        return store.commit({ ...transaction, checks: [...(transaction.checks ?? []), ownerCheck] });
      },
    });
    const updateStore = (): Promise<void> =>
      updateGrant({ ...store, update }, location, () => grant).finally(() => tokens.evictCachedSecrets(location));
    // As for any of the operator's secrets, the plugin restarts, so that a remote server lists its tools.
    await (userId === undefined ? lifecycle.change(pluginId, { updateStore }) : updateStore());
  }
}
