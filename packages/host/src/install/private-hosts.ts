import { isIP } from 'node:net';
import type { PluginGrants, PluginManifest } from '@dev3d/core';
import { parseHostPattern } from '@dev3d/core/internal';
import { classifyAddress } from '../network/addresses.js';
import { formatGrantCommand } from '@dev3d/guest/protocol/denials';
import type { Access } from '../sandbox/access.js';

/** Checks literals only. No DNS lookup is made, since the plugin has not been approved yet. */
function isPrivateHostLiteral(host: string): boolean {
  const name = parseHostPattern(host)?.name.replace(/^\[|\]$/g, '') ?? '';
  return name === 'localhost' || (isIP(name) !== 0 && classifyAddress(name) === 'private');
}

/** The private hosts of `access.network` that the operator has not named, and that therefore stay closed. */
export function listBlockedPrivateHosts({ trust, network }: Required<PluginGrants>, operatorHosts: string[]): string[] {
  if (trust || operatorHosts.includes('*')) return [];
  return network.filter((host) => isPrivateHostLiteral(host) && !operatorHosts.includes(host));
}

/** Warns about each private host in the manifest: approving the plugin does not grant it, as an operator might expect. */
export function findPrivateHostWarnings({ id, foreign }: PluginManifest, { granted, operatorHosts }: Access): string[] {
  if (foreign?.operatorGrantsAccess || granted.network.includes('*')) return [];
  return listBlockedPrivateHosts(granted, operatorHosts).map(
    (value) =>
      `${value} is a private address, which stays closed until you name it. Once it is installed, run: ${formatGrantCommand(id, { kind: 'network', value })}`,
  );
}
