import { isAbsolute } from 'node:path';
import type { NetworkHost, PluginGrants, PluginManifest, SettingValues, WorkspaceLevel } from '@dev3d/core';
import { isUserScoped, parseHostPattern } from '@dev3d/core/internal';
import { splitSettingPaths } from '@dev3d/utils/path-options';
import { containsPath, pathsOverlap, resolveRealPath } from '@dev3d/utils/paths';
import { toAbsolutePath, containsUserHome, listPrivateDirectories, type HostPaths } from '../api/paths.js';
import { combineGrants, subtractGrants } from './grants.js';

export interface Access {
  /** The effective access, with absolute paths, and hosts in place of settings. */
  granted: Required<PluginGrants>;
  /** The entries of `granted.network` that the operator entered. Only these may resolve to private addresses. */
  operatorHosts: string[];
  /** The reason for each requested access that is not granted. */
  withheld: string[];
  /** The hosts that the operator has revoked, which a user's setting cannot name either. */
  revokedHosts: string[];
}

/** Linux's PATH_MAX. Resolving a path that does not exist recurses once for each segment. */
const MAX_PATH_LENGTH = 4_096;

const DEFAULT_PORTS: Record<string, string | undefined> = {
  'http:': '80',
  'ws:': '80',
  'https:': '443',
  'wss:': '443',
};

/** The one host that a setting names, by a URL or as `name:port`. */
export function parseSettingHost(value: unknown): string | undefined {
  const text = String(value).trim();
  const url = text.includes('://') ? URL.parse(text) : null;
  const port = url && (url.port || DEFAULT_PORTS[url.protocol]);
  const host = url ? [url.hostname, port].filter(Boolean).join(':') : text;
  return parseHostPattern(host) && !host.includes('*') ? host : undefined;
}

export function listPluginDirectories({ namedPlugins, pluginsDirs, installDir }: HostPaths): string[] {
  return [...namedPlugins, ...pluginsDirs, installDir];
}

/** Why a sandboxed plugin may not have this absolute path, as the end of a sentence; undefined where it may. */
export function findPathProblem(path: string, kind: 'read' | 'write', paths: HostPaths): string | undefined {
  if (path.length > MAX_PATH_LENGTH) return `is longer than ${MAX_PATH_LENGTH} characters`;
  const realPath = resolveRealPath(path);
  if (realPath.includes('*')) return 'has a "*" in it, which Node would treat as a wildcard';
  if (listPrivateDirectories(paths).some((directory) => pathsOverlap(realPath, directory))) {
    return `would expose the dev3d home, ${paths.home}, which contains every plugin's secrets`;
  }
  if (process.platform === 'linux' && pathsOverlap(realPath, '/proc'))
    return "would expose other processes' environments";
  const pluginsDirectory =
    kind === 'write' && listPluginDirectories(paths).find((directory) => pathsOverlap(realPath, directory));
  return pluginsDirectory ? `would let it rewrite the plugins in ${pluginsDirectory}` : undefined;
}

/** Why no sandboxed plugin may have the workspace, as one sentence with the fix; undefined where one may. */
export function findWorkspaceProblem(paths: HostPaths): string | undefined {
  const { workspaceRoot, home } = paths;
  if (listPrivateDirectories(paths).some((directory) => pathsOverlap(workspaceRoot, directory))) {
    return `The workspace ${workspaceRoot} would expose the dev3d home, ${home}, which contains every plugin's secrets. Move the home out of it (DEV3D_HOME), or choose another workspace (--workspace).`;
  }
  if (containsUserHome(workspaceRoot)) {
    return `The workspace ${workspaceRoot} would expose the user's home directory. Choose a project directory as the workspace (--workspace).`;
  }
  return undefined;
}

export function resolveGrantPaths(grants: PluginGrants, { workspaceRoot }: HostPaths): PluginGrants {
  const toAbsolutePaths = (list?: string[]): string[] | undefined =>
    list?.map((path) => toAbsolutePath(path, workspaceRoot));
  return { ...grants, read: toAbsolutePaths(grants.read), write: toAbsolutePaths(grants.write) };
}

interface AccessSources {
  manifest: PluginManifest;
  settings: SettingValues;
  /** The keys whose values came from the operator, and not from the manifest's defaults. */
  enteredSettings: string[];
  grants: PluginGrants;
  revoked: PluginGrants;
}

/** What the manifest declares and the operator grants, less what is revoked or would expose the host. */
export function resolveAccess(
  { manifest, settings, enteredSettings, grants, revoked }: AccessSources,
  paths: HostPaths,
): Access {
  const { network = [], ...declared } = manifest.access ?? {};
  const resolveHosts = (hosts: NetworkHost[]): string[] =>
    hosts.flatMap((host) => (typeof host === 'string' ? host : (parseSettingHost(settings[host.setting]) ?? [])));
  // A default is the plugin's own choice, so only a path that the operator entered is granted.
  const listSettingPaths = (kind: 'read' | 'write'): string[] =>
    manifest.settings
      .filter(({ key, type, access = 'read' }) => type === 'path' && access === kind && enteredSettings.includes(key))
      .flatMap((field) => splitSettingPaths(field, String(settings[field.key])));
  const settingGrants = { read: listSettingPaths('read'), write: listSettingPaths('write') };
  const combinedGrants = combineGrants(
    combineGrants({ ...declared, network: resolveHosts(network) }, settingGrants),
    grants,
  );
  const requestedAccess = subtractGrants(resolveGrantPaths(combinedGrants, paths), revoked);
  const enteredHosts = resolveHosts(
    network.filter((host) => typeof host !== 'string' && enteredSettings.includes(host.setting)),
  );

  const withheld: string[] = [];
  const isPermitted = (path: string, kind: 'read' | 'write'): boolean => {
    const isUserHomeExposed = containsUserHome(paths.workspaceRoot);
    // The operator approved a relative path as part of a project, and `.ssh` would not be one here.
    const isRelative = (entry: string): boolean =>
      !isAbsolute(entry) && !entry.startsWith('~') && toAbsolutePath(entry, paths.workspaceRoot) === path;
    if (isUserHomeExposed && declared[kind]?.some(isRelative) && !grants[kind]?.includes(path)) {
      withheld.push(`${kind} access to ${path} is withheld. ${findWorkspaceProblem(paths)}`);
      return false;
    }
    // A writable directory can contain a planted symlink, so a path inside one must also resolve inside it.
    const enclosingDirectories = [
      ...(isUserHomeExposed ? [] : [paths.workspaceRoot]),
      ...(requestedAccess.write ?? []),
    ].filter((directory) => containsPath(directory, path));
    const escapedDirectory = enclosingDirectories.find(
      (directory) => !containsPath(resolveRealPath(directory), resolveRealPath(path)),
    );
    const pathProblem = escapedDirectory
      ? `is a link that leaves ${escapedDirectory}`
      : findPathProblem(path, kind, paths);
    if (pathProblem !== undefined) withheld.push(`${kind} access to ${path} is withheld: it ${pathProblem}.`);
    return pathProblem === undefined;
  };
  const resolveWorkspaceLevel = (requested: WorkspaceLevel): WorkspaceLevel => {
    if (requested === 'none') return 'none';
    const problem = findWorkspaceProblem(paths);
    if (problem === undefined)
      return requested === 'write' && isPermitted(paths.workspaceRoot, 'write') ? 'write' : 'read';
    withheld.push(`${requested} access to the workspace is withheld. ${problem}`);
    return 'none';
  };
  const granted = {
    workspace: resolveWorkspaceLevel(requestedAccess.workspace ?? 'none'),
    read: (requestedAccess.read ?? []).filter((path) => isPermitted(path, 'read')),
    write: (requestedAccess.write ?? []).filter((path) => isPermitted(path, 'write')),
    network: requestedAccess.network ?? [],
    env: requestedAccess.env ?? [],
    spawn: requestedAccess.spawn ?? false,
    sampling: grants.sampling ?? false,
    native: requestedAccess.native ?? false,
    trust: requestedAccess.trust ?? false,
  };
  const operatorHosts = granted.network.filter((host) => enteredHosts.includes(host) || grants.network?.includes(host));
  return { granted, operatorHosts, withheld: granted.trust ? [] : withheld, revokedHosts: revoked.network ?? [] };
}

/** Returns the keys of the user-scoped settings that `access.network` takes a host from. */
export function listUserHostSettings({ access, settings }: PluginManifest): string[] {
  const keys = (access?.network ?? []).flatMap((host) => (typeof host === 'string' ? [] : host.setting));
  return keys.filter((key) => settings.some((field) => field.key === key && isUserScoped(field)));
}

/** Returns the hosts that a user's own settings name. */
export function resolveUserHosts(manifest: PluginManifest, userSettings: SettingValues, access: Access): string[] {
  return listUserHostSettings(manifest)
    .flatMap((key) => (Object.hasOwn(userSettings, key) ? (parseSettingHost(userSettings[key]) ?? []) : []))
    .filter((host) => !access.revokedHosts.includes(host));
}
