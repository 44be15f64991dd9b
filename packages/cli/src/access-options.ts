import { Option } from '@commander-js/extra-typings';
import type { PluginGrants } from '@dev3d/core';
import { createRepeatableParser, type defineCommand } from './define-command.js';
import { resolvePathArgument } from './path-arguments.js';

/** Adds the `<id>` argument and one flag for each kind of access. The host's denial messages name these flags. */
export function withAccessOptions(command: ReturnType<typeof defineCommand>) {
  return command
    .argument('<id>', "the plugin's id")
    .option('--read <path>', 'reading a file or directory; repeatable', createRepeatableParser(resolvePathArgument))
    .option('--write <path>', 'writing a file or directory; repeatable', createRepeatableParser(resolvePathArgument))
    .option('--network <host>', 'connecting to name, name:port, *.name or *; repeatable', createRepeatableParser())
    .option('--env <NAME>', 'an environment variable; repeatable', createRepeatableParser())
    .option('--spawn', 'spawning child processes')
    .option('--sampling', "an MCP server's sampling from the application's models, at your cost")
    .option('--native', 'native addons and worker threads, where bubblewrap confines them')
    .addOption(new Option('--workspace-access <level>', 'using the workspace').choices(['read', 'write'] as const))
    .option('--trust', 'your full user privileges, with no sandbox');
}

type AccessOptions = ReturnType<ReturnType<typeof withAccessOptions>['opts']>;

/** Converts the access flags to grants. Returns undefined if no flag was passed. */
export function parseGrantOptions(options: AccessOptions): PluginGrants | undefined {
  const { workspaceAccess, ...grants } = options;
  if (workspaceAccess) return { ...grants, workspace: workspaceAccess };
  return Object.keys(grants).length > 0 ? grants : undefined;
}
