import { setTimeout as sleep } from 'node:timers/promises';
import { computeDigest } from '@dev3d/utils/file-names';
import { HostError } from '../../api/errors.js';
import type { HostStore } from '../../api/store.js';
import type { NetworkPolicy } from '../../network/connect.js';
import { readLeaseExpiry, tryAcquireLease } from '../../store/lease.js';
import { readGrant, updateGrant, type GrantLocation } from '../../store/oauth/grant-documents.js';
import { isExpired, type OAuthGrant, type OAuthTokens } from '../../store/oauth/grant.js';
import type { OAuthClientRegistry } from './client-registry.js';

const LEASE_TTL_MS = 10_000;
const LEASE_RETRY_MS = 50;
const WRITE_RETRY_MS = 200;
/** The holder of an expired lease may only have been cut off from the store, and still have tokens to write. */
const TAKEOVER_DELAY_MS = 2_000;
/** How long a closing host keeps trying to write new tokens. */
const CLOSE_TIMEOUT_MS = 10_000;

const hasSameTokens = (current: OAuthGrant | undefined, { id, tokens }: OAuthGrant): current is OAuthGrant =>
  current?.id === id &&
  current.tokens.accessToken === tokens.accessToken &&
  current.tokens.expiresAt === tokens.expiresAt;

/** Uses each refresh token once among all hosts of a store. */
export class GrantRefresher {
  readonly #refreshes = new Map<string, Promise<void>>();
  #closeDeadline = Infinity;

  constructor(private readonly dependencies: { store: HostStore; clients: OAuthClientRegistry }) {}

  /** Resolves once the store no longer has the tokens of `staleGrant`, unless that has not expired and cannot be refreshed. */
  refresh(location: GrantLocation, staleGrant: OAuthGrant, policy: NetworkPolicy): Promise<void> {
    const leaseName = `oauth/${staleGrant.id}`;
    return this.#refreshes.getOrInsertComputed(computeDigest(leaseName + staleGrant.tokens.accessToken), (refreshKey) =>
      this.#refreshUnderLease(leaseName, location, staleGrant, policy).finally(() =>
        this.#refreshes.delete(refreshKey),
      ),
    );
  }

  /** Waits for the refreshes in flight, whose rotated tokens would otherwise be lost. */
  async close(): Promise<void> {
    this.#closeDeadline = Math.min(this.#closeDeadline, performance.now() + CLOSE_TIMEOUT_MS);
    await Promise.allSettled(this.#refreshes.values());
  }

  async #refreshUnderLease(
    leaseName: string,
    location: GrantLocation,
    staleGrant: OAuthGrant,
    policy: NetworkPolicy,
  ): Promise<void> {
    const { store } = this.dependencies;
    while (hasSameTokens(await readGrant(store, location), staleGrant)) {
      if (this.#closeDeadline !== Infinity) throw new HostError('closed', 'The host has been closed.');
      const leaseExpiry = await readLeaseExpiry(store, leaseName);
      await using lease = await tryAcquireLease(store, leaseName, LEASE_TTL_MS);
      if (!lease) {
        await sleep(LEASE_RETRY_MS);
        continue;
      }
      if (leaseExpiry !== undefined && leaseExpiry <= Date.now()) await sleep(TAKEOVER_DELAY_MS);
      if (!hasSameTokens(await readGrant(store, location), staleGrant)) return;
      await this.#replaceTokens(location, staleGrant, await this.#requestTokens(location, staleGrant, policy));
      return;
    }
  }

  /** Resolves to undefined if the grant can no longer be used. */
  async #requestTokens(
    location: GrantLocation,
    grant: OAuthGrant,
    policy: NetworkPolicy,
  ): Promise<OAuthTokens | undefined> {
    const { refreshToken } = grant.tokens;
    if (refreshToken === undefined) return isExpired(grant) ? undefined : grant.tokens;
    const client = await this.dependencies.clients.resolveClient(location, grant);
    if (!client) return undefined;
    const { refreshTokens } = await import('./token-requests.js');
    return refreshTokens({ ...grant, client }, refreshToken, policy);
  }

  /** Not fenced by the lease: this host has the only valid refresh token. The condition makes a retry idempotent. */
  async #replaceTokens(
    location: GrantLocation,
    staleGrant: OAuthGrant,
    tokens: OAuthTokens | undefined,
  ): Promise<void> {
    for (;;) {
      try {
        await updateGrant(this.dependencies.store, location, (current) =>
          hasSameTokens(current, staleGrant) ? tokens && { ...current, tokens } : current,
        );
        return;
      } catch (error) {
        const isCorrupt = error instanceof HostError && error.code === 'store-damaged';
        if (isCorrupt || !tokens || performance.now() > this.#closeDeadline) throw error;
        await sleep(WRITE_RETRY_MS);
      }
    }
  }
}
