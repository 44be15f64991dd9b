import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { PluginSource } from '@dev3d/core';
import { containsPlugin, isPluginScript } from '@dev3d/core/internal';
import { resolveRealPath } from '@dev3d/utils/paths';
import { toFileName } from '@dev3d/utils/file-names';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import type { Log } from '@dev3d/guest/protocol/log';
import { statIfPresent } from '@dev3d/utils/file-stats';
import type { HostPaths } from '../api/paths.js';
import { rethrowIfUnavailable } from '../store/availability.js';
import { readDocument } from '../store/collections.js';
import {
  INSTALLS,
  VERSIONS_DIRECTORY,
  listInstalledVersions,
  type Install,
  type InstalledVersion,
} from '../store/installs.js';
import type { HostStore } from '../api/store.js';

export interface LocationInstall {
  version: InstalledVersion;
  /** The version number that a rollback returns to. */
  rollbackTo: string | null;
  update?: string;
}

/** A directory or file that is expected to contain a plugin. */
export interface PluginLocation {
  /** The key that is stable across versions: the directory, or an installed plugin's id, since its directory changes. */
  slot: string;
  /** The real path. For a plugin that is specified by its entry file, the path of that file. */
  directory: string;
  source: PluginSource;
  /** The plugins directory in which it was found. */
  root: string;
  /** The id that it was installed under, even if its manifest now declares another. */
  id?: string;
  install?: LocationInstall;
  /** The error message, if its install record could not be read. */
  problem?: string;
}

/** Returns whether the plugin is in the install directory without an install record. */
export const isUnapproved = ({ source, id }: PluginLocation): boolean => source !== 'bundled' && id === undefined;

export const getSlot = (id: string): string => `installed:${id}`;

function isPlugin(path: string): boolean {
  if (statIfPresent(path)?.isFile()) return isPluginScript(path);
  return containsPlugin({
    has: (name) => statIfPresent(join(path, name)) !== undefined,
    text: (name) => (statIfPresent(join(path, name))?.isFile() ? readFileSync(join(path, name), 'utf8') : ''),
  });
}

function listPluginPaths(root: string, includeScripts: boolean): string[] {
  if (isPlugin(root)) return [root];
  return readdirSync(root, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules' && name !== '__MACOSX')
    .sort((left, right) => (left.name < right.name ? -1 : 1))
    .flatMap((entry) => {
      const path = root + sep + entry.name;
      const target = entry.isSymbolicLink() ? statIfPresent(path) : entry;
      if (!target?.isDirectory() && !(includeScripts && target?.isFile() && isPluginScript(entry.name))) return [];
      return entry.isSymbolicLink() ? resolveRealPath(path) : path;
    });
}

function scanPluginsDirectory(root: string, source: PluginSource, optional: boolean, log: Log): PluginLocation[] {
  try {
    return listPluginPaths(root, source === 'bundled').map((directory) => ({
      slot: directory,
      directory,
      source,
      root,
    }));
  } catch (error) {
    if (!optional || getErrorCode(error) !== 'ENOENT')
      log('warn', `no plugins were read from ${root}: ${getErrorMessage(error)}. Check the path.`);
    return [];
  }
}

/** Lists the directories in the install directory, whether or not an install record names them. */
export function scanInstallDirectory({ installDir }: Pick<HostPaths, 'installDir'>, log: Log): PluginLocation[] {
  return scanPluginsDirectory(installDir, 'local', true, log);
}

export function toInstallLocation(
  id: string,
  { current, previous, update }: Install,
  root: string,
): PluginLocation | undefined {
  return (
    current && {
      slot: getSlot(id),
      directory: join(root, current.folder),
      source: current.origin.kind === 'local' ? 'local' : 'marketplace',
      root,
      id,
      install: { version: current, rollbackTo: previous?.version ?? null, update },
    }
  );
}

/** Lists the plugins in the install directory: those with an install record, then the unapproved directories. */
export async function listInstalledLocations(
  { installDir }: HostPaths,
  store: HostStore,
  log: Log,
): Promise<PluginLocation[]> {
  const ids = await store.keys(INSTALLS.name).catch((error: unknown) => {
    rethrowIfUnavailable(error);
    if (getErrorCode(error) === 'wrong-encryption-key') throw error;
    log('error', `no installed plugins were read: ${getErrorMessage(error)}`);
    return [];
  });
  const installedDirectories = new Set<string>();
  const readInstallLocation = async (id: string): Promise<PluginLocation | undefined> => {
    try {
      const install = await readDocument(store, INSTALLS, id);
      for (const { folder: versionDirectory } of listInstalledVersions(install))
        installedDirectories.add(join(installDir, versionDirectory));
      return toInstallLocation(id, install, installDir);
    } catch (error) {
      rethrowIfUnavailable(error);
      const directory = join(installDir, VERSIONS_DIRECTORY, toFileName(id));
      return { slot: getSlot(id), directory, source: 'local', root: installDir, id, problem: getErrorMessage(error) };
    }
  };
  const installed = (await Promise.all(ids.map(readInstallLocation))).filter((location) => location !== undefined);
  return [
    ...installed,
    ...scanInstallDirectory({ installDir }, log).filter(({ directory }) => !installedDirectories.has(directory)),
  ];
}

/** Lists all plugin locations in the order that resolves name conflicts: the operator's first, then by name. */
export async function findPluginLocations(paths: HostPaths, store: HostStore, log: Log): Promise<PluginLocation[]> {
  const bundled = paths.pluginsDirs.flatMap((root) =>
    scanPluginsDirectory(root, 'bundled', root === join(paths.home, 'plugins'), log),
  );
  const named = paths.namedPlugins.map((root) => ({ slot: root, directory: root, source: 'bundled', root }) as const);
  const locationsBySlot = new Map<string, PluginLocation>();
  for (const location of [...named, ...bundled, ...(await listInstalledLocations(paths, store, log))])
    locationsBySlot.getOrInsert(location.slot, location);
  return [...locationsBySlot.values()];
}
