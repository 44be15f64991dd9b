import type { CommandHook } from './command-hooks.js';
import type { PluginManifest } from './manifest.js';
import type { PluginServer, StdioServer } from './servers.js';

type Runnable = Pick<PluginManifest, 'entry' | 'foreign'>;

export function listServers({ foreign }: Runnable): PluginServer[] {
  return foreign?.servers ?? [];
}

export function listStdioServers(manifest: Runnable): StdioServer[] {
  return listServers(manifest).filter((server) => server.type === 'stdio');
}

export function listCommandHooks({ foreign }: Runnable): CommandHook[] {
  return foreign?.commandHooks ?? [];
}

/** Returns the processes of the stdio servers and of the command hooks. */
export function listProcesses(manifest: Runnable): StdioServer[] {
  return [...listStdioServers(manifest), ...listCommandHooks(manifest).map((hook) => hook.process)];
}

/** Whether any of the plugin runs on this machine. */
export function hasCode(manifest: Runnable): boolean {
  return manifest.entry !== undefined || listProcesses(manifest).length > 0;
}
