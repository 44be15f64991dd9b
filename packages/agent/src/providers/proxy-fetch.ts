import { fetch, ProxyAgent } from 'undici';

const dispatchers = new Map<string, ProxyAgent>();

/** Node's proxy support for `fetch` is process-wide, so enabling it would reroute the embedding application's requests. */
export function fetchThroughProxy(proxy: string, url: URL, init: object): Promise<Response> {
  // `proxyTunnel` uses CONNECT for http: URLs too, as the host does for plugins.
  const dispatcher = dispatchers.getOrInsertComputed(proxy, () => new ProxyAgent({ uri: proxy, proxyTunnel: true }));
  return fetch(url, { ...init, dispatcher }) as Promise<unknown> as Promise<Response>;
}
