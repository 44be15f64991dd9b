import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { containsPath, resolveRealPath } from '@dev3d/utils/paths';
import type { PluginHostOptions } from './options.js';

export interface HostPaths {
  home: string;
  pluginsDirs: string[];
  /** Single plugins that were named besides those. */
  namedPlugins: string[];
  installDir: string;
  workspaceRoot: string;
  /** Contains the default store's database, and the signing key. */
  storeDir: string;
  /** Contains a directory for each plugin's own data. */
  dataDir: string;
  /** Builds and indexes. It is safe to delete while no host runs. */
  cacheDir: string;
}

/** An empty variable counts as unset. */
export function readEnvironmentVariable(name: string): string | undefined {
  return process.env[name] === '' ? undefined : process.env[name];
}

/** Resolves a path against `base`, with a leading `~` standing for the user's home directory. */
export function toAbsolutePath(path: string, base = '.'): string {
  return /^~(?:$|[\\/])/.test(path) ? resolve(homedir(), `.${path.slice(1)}`) : resolve(base, path);
}

function getUserDataDirectory(): string {
  if (process.platform === 'win32') return readEnvironmentVariable('LOCALAPPDATA') ?? '~/AppData/Local';
  if (process.platform === 'darwin') return '~/Library/Application Support';
  return readEnvironmentVariable('XDG_DATA_HOME') ?? '~/.local/share';
}

/** The directories that no sandboxed plugin may access. */
export function listPrivateDirectories({ storeDir, dataDir, cacheDir }: HostPaths): string[] {
  return [storeDir, dataDir, cacheDir];
}

/** Whether `directory` is, or is an ancestor of, the user's home directory, where SSH keys and other credentials are. */
export function containsUserHome(directory: string): boolean {
  return containsPath(directory, resolveRealPath(homedir()));
}

export function resolvePaths(options: PluginHostOptions): HostPaths {
  const resolvePath = (path: string): string => resolveRealPath(toAbsolutePath(path));
  const home = resolvePath(
    options.home ?? readEnvironmentVariable('DEV3D_HOME') ?? join(getUserDataDirectory(), 'dev3d'),
  );
  const pluginsDirs =
    options.pluginsDir ?? readEnvironmentVariable('DEV3D_PLUGINS_DIR')?.split(delimiter) ?? join(home, 'plugins');
  return {
    home,
    pluginsDirs: [...new Set([pluginsDirs].flat().filter(Boolean).map(resolvePath))],
    namedPlugins: (options.plugins ?? []).map(resolvePath),
    installDir: resolvePath(
      options.installDir ?? readEnvironmentVariable('DEV3D_PLUGIN_INSTALL_DIR') ?? join(home, 'installed'),
    ),
    storeDir: join(home, 'store'),
    dataDir: join(home, 'data'),
    cacheDir: join(home, 'cache'),
    workspaceRoot: resolvePath(options.workspaceRoot ?? '.'),
  };
}
