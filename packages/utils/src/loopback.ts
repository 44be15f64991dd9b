const LOOPBACK_HOSTNAME = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/;

/** Whether `hostname`, normalized as in `URL.hostname`, is a loopback name or address. It makes no DNS lookup. */
export function isLoopbackHostname(hostname: string): boolean {
  return LOOPBACK_HOSTNAME.test(hostname);
}

/** Whether `url` is `https`, or `http` on loopback, and has no credentials. */
export function isSecureUrl({ protocol, hostname, username, password }: URL): boolean {
  if (username !== '' || password !== '') return false;
  return protocol === 'https:' || (protocol === 'http:' && isLoopbackHostname(hostname));
}

/** Like `isLoopbackHostname`, for a `host` that may end in a port. */
export function isLoopbackHost(host: string): boolean {
  return isLoopbackHostname(host.replace(/:\d+$/, ''));
}
