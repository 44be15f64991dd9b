import type { Guards } from '../protocol/messages.js';
import { openGatewaySocket } from '../network/tunnel.js';

/**
 * Opens the gateway socket where `mode` uses it, then drops `--allow-net` unless the plugin may open its own sockets.
 * Sockets that are already open stay usable. Must run before any plugin code.
 */
export function dropNetworkPermission(mode: Guards['network']): void {
  if (mode === 'host') openGatewaySocket();
  // `process.permission` is undefined while a debugger may attach.
  if (mode === 'own' || mode === 'proxied' || !('permission' in process)) return;
  process.permission.drop('net');
  // Node copies permission flags from `execArgv` to every child process, whether or not they were dropped.
  process.execArgv = process.execArgv.filter((flag) => flag !== '--allow-net');
}
