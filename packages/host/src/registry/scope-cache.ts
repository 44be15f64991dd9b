import type { PluginManifest } from '@dev3d/core';
import type { Resolver } from '../api/options.js';
import type { OAuthTokenService } from '../services/oauth/token-service.js';
import type { UserValuesCache } from '../services/user-values-cache.js';
import type { StoredSecrets } from '../store/collections.js';
import type { StoredUserValues } from '../store/user-values.js';
import type { Configuration } from './configuration.js';
import { createOAuthPolicy, hasOAuthSecret } from './oauth-targets.js';
import { hasUserScope } from './users/user-scope-choice.js';
import { resolveOperatorScope, resolveUserScope, type UserScope } from './users/user-scope.js';

/** The values of a call without a user. */
const NO_USER_VALUES: StoredUserValues = { settings: {}, secrets: {} };

export interface ScopeCacheDependencies {
  manifest: PluginManifest;
  configuration: Configuration;
  userValues: UserValuesCache;
  oauthTokens: OAuthTokenService;
  resolver: Resolver | undefined;
}

/** Resolves each caller's scope for one plugin instance, with fresh access tokens. */
export class ScopeCache {
  /** They were resolved with `#operatorDocument`. */
  #scopes = new WeakMap<StoredUserValues, UserScope>();
  #operatorDocument: StoredSecrets | undefined;
  readonly #hasUserScope: boolean;
  /** Otherwise the instance's own copy of the operator's secrets cannot be outdated. */
  readonly #readsOperatorTokens: boolean;

  constructor(private readonly dependencies: ScopeCacheDependencies) {
    const { manifest, configuration } = dependencies;
    this.#hasUserScope = hasUserScope(manifest) || configuration.hasUserProcesses;
    this.#readsOperatorTokens =
      hasOAuthSecret(manifest) || Object.values(configuration.storedSecrets).some(({ oauth }) => oauth);
  }

  /** Returns the cached scope if it needs neither a read nor a refresh. */
  findFreshScope(callerId: string | undefined): UserScope | undefined {
    const scope = this.#findCompleteScope(callerId);
    return scope && (scope.refreshAt === Infinity || Date.now() < scope.refreshAt) ? scope : undefined;
  }

  async load(callerId: string | undefined): Promise<UserScope> {
    const { manifest, configuration, oauthTokens, resolver } = this.dependencies;
    const scope = this.#findCompleteScope(callerId) ?? (await this.#readScope(callerId));
    if (Date.now() < scope.refreshAt) return scope;
    await Promise.all(
      scope.grants.map(({ target, grant }) => {
        const userId = target.isUserScoped ? callerId : undefined;
        const location = { storageKey: configuration.storageKey, key: target.key, userId };
        return oauthTokens.refreshIfDue(location, grant, createOAuthPolicy(target, manifest, configuration, resolver));
      }),
    );
    return this.#findCompleteScope(callerId) ?? this.#readScope(callerId);
  }

  /** A missing value is read again, because it may just have been set on another replica. */
  #findCompleteScope(callerId: string | undefined): UserScope | undefined {
    const { configuration, userValues, oauthTokens } = this.dependencies;
    const { storageKey, storedSecrets } = configuration;
    const userId = this.#hasUserScope ? callerId : undefined;
    const stored = userId === undefined ? NO_USER_VALUES : userValues.find(userId, storageKey);
    const operatorDocument = this.#readsOperatorTokens ? oauthTokens.findOperatorSecrets(storageKey) : storedSecrets;
    const scope = stored && operatorDocument && this.#getScope(userId, stored, operatorDocument);
    return scope?.missingValues.length === 0 ? scope : undefined;
  }

  async #readScope(callerId: string | undefined): Promise<UserScope> {
    const { configuration, userValues, oauthTokens } = this.dependencies;
    const { storageKey, storedSecrets } = configuration;
    const userId = this.#hasUserScope ? callerId : undefined;
    const [stored, operatorDocument] = await Promise.all([
      userId === undefined ? NO_USER_VALUES : userValues.load(userId, storageKey),
      this.#readsOperatorTokens ? oauthTokens.loadOperatorSecrets(storageKey) : storedSecrets,
    ]);
    return this.#getScope(userId, stored, operatorDocument);
  }

  #getScope(userId: string | undefined, stored: StoredUserValues, operatorDocument: StoredSecrets): UserScope {
    const { manifest, configuration } = this.dependencies;
    if (operatorDocument !== this.#operatorDocument) {
      this.#operatorDocument = operatorDocument;
      this.#scopes = new WeakMap();
    }
    return this.#scopes.getOrInsertComputed(stored, () =>
      userId === undefined
        ? resolveOperatorScope(manifest, configuration, operatorDocument)
        : resolveUserScope(manifest, configuration, userId, stored, operatorDocument),
    );
  }
}
