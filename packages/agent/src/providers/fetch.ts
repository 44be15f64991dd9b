import { chosenProxy } from '@dev3d/host/llm';
import { isLoopbackHostname } from '@dev3d/utils/loopback';

/** It follows no redirect, which would send `x-api-key` and the prompt to a host that nobody approved. */
export const providerFetch: typeof fetch = async (input, requestInit) => {
  const url = new URL(input instanceof Request ? input.url : input);
  const init: RequestInit = { ...requestInit, redirect: 'manual' };
  const proxy = isLoopbackHostname(url.hostname) ? undefined : chosenProxy(url.href);
  const response = await (proxy
    ? (await import('./proxy-fetch.js')).fetchThroughProxy(proxy, url, init)
    : fetch(url, init));
  if (response.status < 300 || response.status >= 400) return response;
  await response.body?.cancel();
  const target = URL.parse(response.headers.get('location') ?? '', url.href)?.origin ?? 'another URL';
  throw new Error(
    `it redirects to ${target}, and redirects are not followed. Set the provider's baseUrl to the final URL`,
  );
};
