import { BlockList, isIP } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';

function isInSubnet(address: string, subnet: string): boolean {
  const [network = '', prefixLength = ''] = subnet.split('/');
  const version = isIP(address);
  const addressBits = version === 6 ? 128 : 32;
  const prefix = prefixLength === '' ? addressBits : Number(prefixLength);
  if (isIP(network) !== version || !Number.isInteger(prefix) || prefix < 0 || prefix > addressBits) return false;
  const family = version === 6 ? 'ipv6' : 'ipv4';
  const subnets = new BlockList();
  subnets.addSubnet(network, prefix, family);
  return subnets.check(address, family);
}

/** The rules of curl that the library lacks: a name covers its subdomains, and an address may be a CIDR range. */
function isExemptFromProxy({ hostname, port, protocol }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '').toLowerCase();
  const portSuffix = `:${port || (protocol === 'http:' ? '80' : '443')}`;
  const entries = (process.env.no_proxy || process.env.NO_PROXY || '').toLowerCase().split(/[,\s]+/);
  return entries.some((entry) => {
    if (isIP(host)) return isInSubnet(host, entry);
    const domain = (entry.endsWith(portSuffix) ? entry.slice(0, -portSuffix.length) : entry).replace(/^\.|\.$/g, '');
    return domain !== '' && `.${host}`.endsWith(`.${domain}`);
  });
}

/** The URL of the proxy that `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` choose for a URL, if any. */
export function chosenProxy(url: string): string | undefined {
  const proxyUrl = getProxyForUrl(url);
  if (proxyUrl === '' || isExemptFromProxy(new URL(url))) return undefined;
  // For a proxy without a scheme, the library uses the target's scheme; curl's convention is plain HTTP.
  return Object.values(process.env).includes(proxyUrl) ? proxyUrl : proxyUrl.replace(/^\w+:/, 'http:');
}
