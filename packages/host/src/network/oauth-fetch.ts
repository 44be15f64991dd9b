import { isSecureUrl } from '@dev3d/utils/loopback';
import { createCheckedFetch } from './checked-fetch.js';
import type { NetworkPolicy } from './connect.js';
import { getUrlAuthority } from './url-authority.js';

const REQUEST_TIMEOUT_MS = 15_000;
const MAX_RESPONSE_BYTES = 1024 * 1024;

export type OAuthFetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/**
 * A `fetch` for approved or discovered OAuth endpoints. It may connect to any public host, and to a private address
 * only as `policy` allows.
 */
export function createOAuthFetch(policy: NetworkPolicy): { fetch: OAuthFetch } & AsyncDisposable {
  const hosts = [...policy.hosts];
  const network = createCheckedFetch({ ...policy, hosts }, MAX_RESPONSE_BYTES);
  return {
    async fetch(input, init) {
      const url = new URL(input);
      if (!isSecureUrl(url)) throw new Error(`the endpoint at ${url.origin} must use https`);
      hosts.push(getUrlAuthority(url));
      return network.fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    },
    [Symbol.asyncDispose]: network.close,
  };
}
