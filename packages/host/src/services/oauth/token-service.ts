import { isDeepStrictEqual } from 'node:util';
import { settlesWithin } from '@dev3d/utils/timers';
import type { HostStore } from '../../api/store.js';
import type { NetworkPolicy } from '../../network/connect.js';
import { readDocument, SECRETS, type StoredSecrets } from '../../store/collections.js';
import { findGrant, updateGrant, type GrantLocation } from '../../store/oauth/grant-documents.js';
import { getRefreshTime, isExpired, type OAuthGrant } from '../../store/oauth/grant.js';
import type { SecretHistory } from '../redaction/secret-history.js';
import type { UserValuesCache } from '../user-values-cache.js';
import type { OAuthClientRegistry } from './client-registry.js';
import { GrantRefresher } from './grant-refresher.js';

/** How long a caller whose token has not expired waits for its replacement. */
const EARLY_REFRESH_TIMEOUT_MS = 2_000;
const MAX_MISSING_SCOPES = 100;

interface Dependencies {
  store: HostStore;
  clients: OAuthClientRegistry;
  userValues: UserValuesCache;
  secretHistory: SecretHistory;
}

/** Provides the current access tokens of users and of the operator. */
export class OAuthTokenService {
  readonly #refresher: GrantRefresher;
  /** By storage key. It is replaced at each change, so that a read in flight cannot cache an outdated document. */
  #operatorSecrets = new Map<string, StoredSecrets>();
  #unsubscribe: (() => void) | undefined;

  constructor(private readonly dependencies: Dependencies) {
    this.#refresher = new GrantRefresher(dependencies);
  }

  /** Returns the cached secrets, without reading the store. */
  findOperatorSecrets(storageKey: string): StoredSecrets | undefined {
    return this.#operatorSecrets.get(storageKey);
  }

  async loadOperatorSecrets(storageKey: string): Promise<StoredSecrets> {
    const { store, secretHistory } = this.dependencies;
    this.#unsubscribe ??= store.subscribe((collection) => {
      if (collection === undefined || collection === SECRETS.name) this.#operatorSecrets = new Map();
    });
    const cache = this.#operatorSecrets;
    const secrets = await readDocument(store, SECRETS, storageKey);
    const accessTokens = Object.values(secrets).flatMap(({ oauth }) => oauth?.tokens.accessToken ?? []);
    secretHistory.record(`oauth ${storageKey}`, accessTokens);
    // An equal document keeps its identity, so that the scopes that were resolved with it stay cached.
    const cached = cache.get(storageKey);
    if (cached && isDeepStrictEqual(cached, secrets)) return cached;
    cache.set(storageKey, secrets);
    return secrets;
  }

  /** Reads the store only if the grant is not cached. */
  async getGrant(location: GrantLocation): Promise<OAuthGrant | undefined> {
    const { storageKey, key, userId } = location;
    const { userValues } = this.dependencies;
    if (userId === undefined)
      return findGrant(this.findOperatorSecrets(storageKey) ?? (await this.loadOperatorSecrets(storageKey)), key);
    const { secrets } = userValues.find(userId, storageKey) ?? (await userValues.load(userId, storageKey));
    return findGrant(secrets, key);
  }

  /** Refreshes `grant` if that is due. A failure rejects only once its access token has expired. */
  async refreshIfDue(location: GrantLocation, grant: OAuthGrant, policy: NetworkPolicy): Promise<void> {
    if (Date.now() < getRefreshTime(grant)) return;
    const refreshing = this.refresh(location, grant, policy);
    await settlesWithin(EARLY_REFRESH_TIMEOUT_MS, refreshing);
    if (isExpired(grant)) await refreshing;
  }

  refresh(location: GrantLocation, grant: OAuthGrant, policy: NetworkPolicy): Promise<void> {
    return this.#refresher.refresh(location, grant, policy).then(() => this.evictCachedSecrets(location));
  }

  /** Stores scopes for the next authorization to request. */
  async addMissingScopes(location: GrantLocation, scopes: string[]): Promise<void> {
    await updateGrant(this.dependencies.store, location, (grant) => {
      const missingScopes = [...new Set([...scopes, ...(grant?.missingScopes ?? [])])].slice(0, MAX_MISSING_SCOPES);
      return grant && { ...grant, missingScopes };
    });
  }

  async close(): Promise<void> {
    await this.#refresher.close();
    this.#unsubscribe?.();
  }

  evictCachedSecrets({ userId }: GrantLocation): void {
    if (userId === undefined) this.#operatorSecrets = new Map();
    else this.dependencies.userValues.evict(userId);
  }
}
