import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { hostPatternCovers, parseHostPattern } from '@dev3d/core/internal';
import {
  ACCESS_DENIED,
  type Denial,
  formatDenial,
  formatGrantCommand,
  formatHostAndPort,
  type DeniedPlugin,
} from '@dev3d/guest/protocol/denials';
import type { Scheme } from '@dev3d/guest/protocol/tunnel';
import { resolveAddresses, classifyAddress } from './addresses.js';
import { connectThroughProxy, findProxy } from './proxy.js';
import type { Resolver } from '../api/options.js';

/** Where one plugin may connect. */
export interface NetworkPolicy {
  pluginId: string;
  foreign?: DeniedPlugin['foreign'];
  hosts: string[];
  /** The entries of `hosts` that the operator entered. */
  operatorHosts: string[];
  /** A user chose the destination, so no grant allows a private address. */
  isPublicOnly?: boolean;
  /** The port on 127.0.0.1 where this host serves an API to this plugin. It needs no grant and no proxy. */
  hostApiPort?: number;
  resolver: Resolver | undefined;
}

export interface Destination {
  host: string;
  port: number;
  scheme: Scheme;
}

/** `denial` is absent if no grant can allow the connection. */
export class ConnectionDeniedError extends Error {
  readonly code = ACCESS_DENIED;

  constructor(
    message: string,
    readonly denial?: Denial,
  ) {
    super(message);
  }
}

function createNetworkDenial(authority: string): Denial {
  return { operation: `connecting to ${authority}`, permission: { kind: 'network', value: authority } };
}

function isCoveredByHosts(hosts: string[], authority: string): boolean {
  const requested = authority.includes('*') ? undefined : parseHostPattern(authority);
  if (requested?.port === undefined) return false;
  return hosts.flatMap((host) => parseHostPattern(host) ?? []).some((granted) => hostPatternCovers(granted, requested));
}

function assertAddressAllowed(
  address: string,
  authority: string,
  { pluginId, foreign, hosts, operatorHosts, isPublicOnly }: NetworkPolicy,
): void {
  const kind = classifyAddress(address);
  if (kind !== 'public' && isPublicOnly)
    throw new ConnectionDeniedError(
      `${pluginId} was denied connecting to ${authority}, because it has a ${kind} address. A user's value can name only a public one.`,
    );
  if (kind === 'public' || hosts.includes('*')) return;
  if (kind === 'link-local')
    throw new ConnectionDeniedError(
      `${pluginId} was denied connecting to ${authority}, because ${address} is a ${kind} address. No host grant allows those: cloud machines serve their credentials there.`,
    );
  if (isCoveredByHosts(operatorHosts, authority)) return;
  const command = formatGrantCommand(pluginId, { kind: 'network', value: authority });
  if (foreign?.operatorGrantsAccess)
    throw new ConnectionDeniedError(
      `${pluginId} was denied connecting to ${authority}, because ${address} is a ${kind} address. Only the operator can name one, by running: ${command}`,
      createNetworkDenial(authority),
    );
  throw new ConnectionDeniedError(
    `${pluginId} was denied connecting to ${authority}, because ${address} is a ${kind} address. Only the operator can name one: as the stored value, not the default, of a setting that plugin.json lists as "access": {"network": [{"setting": "<key>"}]}, or by running: ${command}`,
    createNetworkDenial(authority),
  );
}

/** Opens a connection for a plugin, or rejects with a denial. It connects to exactly the addresses that it checked, which prevents DNS rebinding. */
export async function openConnection(
  { host, port, scheme }: Destination,
  policy: NetworkPolicy,
  signal: AbortSignal,
): Promise<Socket> {
  if (host === '127.0.0.1' && port === policy.hostApiPort) return connectToAddresses(host, port, [host], signal);
  const authority = formatHostAndPort(host, port);
  if (!isCoveredByHosts(policy.hosts, authority)) {
    const plugin = { id: policy.pluginId, foreign: policy.foreign };
    const denial = createNetworkDenial(authority);
    throw new ConnectionDeniedError(formatDenial(plugin, denial.operation, denial.permission), denial);
  }
  const proxy = findProxy(scheme, authority);
  const addresses = await resolveAddresses(host, policy.resolver).catch((error: unknown) => {
    // Behind a proxy, often only the proxy can resolve outside names.
    if (proxy) return [];
    throw error;
  });
  for (const address of addresses) assertAddressAllowed(address, authority, policy);
  signal.throwIfAborted();
  if (proxy) return connectThroughProxy(proxy, authority, signal);
  return connectToAddresses(host, port, addresses, signal);
}

async function connectToAddresses(
  host: string,
  port: number,
  addresses: string[],
  signal: AbortSignal,
): Promise<Socket> {
  const checkedAddresses = addresses.map((address) => ({ address, family: isIP(address) }));
  const socket = connect({
    host,
    port,
    signal,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
    allowHalfOpen: true,
    autoSelectFamily: true,
    lookup: (_name, _options, callback) => process.nextTick(callback, null, checkedAddresses),
  });
  await once(socket, 'connect');
  return socket;
}
