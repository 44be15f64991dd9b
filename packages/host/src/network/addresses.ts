import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import type { Resolver } from '../api/options.js';
import ipaddr from 'ipaddr.js';

type AddressKind = 'public' | 'private' | 'link-local';

const systemResolver: Resolver = async (name) => (await lookup(name, { all: true })).map(({ address }) => address);

/** The IPv4 address that a NAT64 gateway would reach for this one, or the address itself. */
function unwrapNat64Address(address: ipaddr.IPv4 | ipaddr.IPv6): ipaddr.IPv4 | ipaddr.IPv6 {
  return address.range() === 'rfc6052' ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}

/** Any address that is not public unicast counts as private: loopback, shared and reserved ranges too. */
export function classifyAddress(address: string): AddressKind {
  const range = unwrapNat64Address(ipaddr.process(address)).range();
  if (range === 'linkLocal') return 'link-local';
  return range === 'unicast' ? 'public' : 'private';
}

export async function resolveAddresses(host: string, resolver = systemResolver): Promise<string[]> {
  const addresses = isIP(host) ? [host] : await resolver(host);
  if (addresses.length === 0) throw Object.assign(new Error(`${host} has no address`), { code: 'ENOTFOUND' });
  return addresses;
}
