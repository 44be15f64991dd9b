import { BlockList, isIPv4, isIPv6 } from 'node:net';
import type { Provider } from '../providers/provider.js';

/** A name without a dot, or under a suffix that public DNS does not resolve. */
const LOCAL_HOSTNAME = /^[^.]+$|\.(?:localhost|local|lan|internal|home\.arpa)$/;

const privateAddresses = new BlockList();
for (const [network, prefixLength] of Object.entries({
  '0.0.0.0': 8,
  '10.0.0.0': 8,
  '100.64.0.0': 10,
  '127.0.0.0': 8,
  '172.16.0.0': 12,
  '192.168.0.0': 16,
  '::1': 128,
  'fc00::': 7,
}))
  privateAddresses.addSubnet(network, prefixLength, isIPv4(network) ? 'ipv4' : 'ipv6');

/** A factory has no URL, so its location is unknown. */
function getLocation({ info: { baseUrl } }: Provider): 'local' | 'remote' | 'unknown' {
  if (baseUrl === undefined) return 'unknown';
  const host = new URL(baseUrl).hostname.replace(/^\[|\]$/g, '');
  if (isIPv4(host) || isIPv6(host))
    return privateAddresses.check(host, isIPv4(host) ? 'ipv4' : 'ipv6') ? 'local' : 'remote';
  return LOCAL_HOSTNAME.test(host) ? 'local' : 'remote';
}

/** Whether a fallback from `source` to `target` could send a prompt out of the operator's network for the first time. */
export function mayLeaveNetwork(source: Provider, target: Provider): boolean {
  return source !== target && getLocation(source) !== 'remote' && getLocation(target) !== 'local';
}
