import type { Guards } from '../protocol/messages.js';
import type { Denials } from './denials.js';
import { guardEnvironment } from './environment.js';
import { guardFiles } from './files.js';
import { flushThroughHost } from './flush.js';
import { guardNativeCode } from './native-code.js';
import { dropNetworkPermission } from './network-permission.js';
import { guardNetwork } from './network.js';
import { guardProcesses } from './processes.js';

export function applyGuards(guards: Guards, workspaceRoot: string, denials: Denials): void {
  dropNetworkPermission(guards.network);
  guardEnvironment(denials);
  // Applied before the file guard, so that it receives the paths that the guard has redirected.
  flushThroughHost();
  guardFiles(guards, workspaceRoot, denials);
  guardNetwork(guards.network, denials);
  guardProcesses(guards, denials);
  guardNativeCode(guards, denials);
}
