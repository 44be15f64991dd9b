/** Returns `host:port` of an HTTP URL, also for a default port. */
export function getUrlAuthority({ host, port, protocol }: URL): string {
  return port ? host : `${host}:${protocol === 'https:' ? 443 : 80}`;
}
