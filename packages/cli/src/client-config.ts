import { realpathSync } from 'node:fs';
import { delimiter } from 'node:path';
import { createPluginHost, type ServersPreview } from '@dev3d/host';
import type { GlobalOptions } from './define-command.js';

/** Returns the client configuration that starts this server regardless of the client's PATH, cwd and environment. */
export function createClientConfig(
  { plugins, plugin = [], workspace = process.cwd() }: GlobalOptions,
  serverArgs: string[] = [],
) {
  const { home, pluginsDirs, installDir } = createPluginHost({ pluginsDir: plugins }).paths;
  const pluginArgs = [
    ...(plugins ?? []).flatMap((directory) => ['--plugins', directory]),
    ...plugin.flatMap((path) => ['--plugin', path]),
  ];
  const dev3d = {
    command: process.execPath,
    args: [realpathSync(process.argv[1] ?? ''), 'mcp', ...pluginArgs, '--workspace', workspace, ...serverArgs],
    env: {
      DEV3D_HOME: home,
      // A variable, because `--plugins` rejects a directory that does not exist yet.
      DEV3D_PLUGINS_DIR: plugins ? undefined : pluginsDirs.join(delimiter),
      DEV3D_PLUGIN_INSTALL_DIR: installDir,
      DEV3D_SANDBOX: process.env.DEV3D_SANDBOX,
      // Placeholders, because the output is often shared, and these two are secrets.
      ...(process.env.DEV3D_STORE && {
        DEV3D_STORE: '<the value of DEV3D_STORE>',
        DEV3D_ENCRYPTION_KEY: '<the value of DEV3D_ENCRYPTION_KEY>',
        DEV3D_STORE_NAMESPACE: process.env.DEV3D_STORE_NAMESPACE,
      }),
    },
  };
  return { mcpServers: { dev3d } };
}

/** Returns that configuration in the syntax of a file that lists its servers under `configKey`. */
export function formatClientConfig(flags: GlobalOptions, configKey: ServersPreview['configKey']): string {
  const { command, args, env } = createClientConfig(flags).mcpServers.dev3d;
  if (configKey === 'mcp_servers') {
    // JSON's strings and lists of strings are valid TOML.
    const formatPairs = (pairs: object): string[] =>
      Object.entries(pairs).flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${JSON.stringify(value)}`));
    return [
      '[mcp_servers.dev3d]',
      ...formatPairs({ command, args }),
      '[mcp_servers.dev3d.env]',
      ...formatPairs(env),
    ].join('\n');
  }
  const entryByKey = {
    mcpServers: { command, args, env },
    servers: { type: 'stdio', command, args, env },
    mcp: { type: 'local', command: [command, ...args], environment: env },
  };
  const key = configKey ?? 'mcpServers';
  return JSON.stringify({ [key]: { dev3d: entryByKey[key] } }, null, 2);
}
