import { existsSync, mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';
import { containsPath, removeNestedPaths, resolveRealPath } from '@dev3d/utils/paths';
import { ensureSymlink } from '@dev3d/utils/ensure-symlink';
import { computeDigest } from '@dev3d/utils/file-names';
import { readEnvironmentVariable, type HostPaths } from '../api/paths.js';
import type { Activation, Guards } from '@dev3d/guest/protocol/messages';
import { findWorkspaceProblem, findPathProblem, listPluginDirectories, type Access } from './access.js';
import { hasFileName } from '@dev3d/guest/protocol/path-permissions';
import { getCertificateVariables } from './certificates.js';
import { buildConfinedCommand } from './command.js';
import type { Confinement, Launcher } from './confinement.js';
import { getLocaleVariables } from './locale.js';
import { getScratchDirectories } from '@dev3d/guest/protocol/scratch-directories';
import { omitEncryptionKeyVariable } from '@dev3d/utils/encryption-key-variable';
import { ensurePasswdFile } from './passwd-file.js';

interface LaunchRequest extends Pick<Activation, 'dataDir' | 'limits'> {
  access: Access['granted'];
  /** Whether a user's setting can name a host, so that it needs the gateway even if `access` has none. */
  acceptsUserHosts?: boolean;
  /** The plugin's directory, and those of the packages that it imports from elsewhere. */
  codeDirectories: string[];
  codeOverlay?: Guards['codeOverlay'];
  /** The host's files that Node runs. */
  scripts: string[];
  nodeArguments: string[];
  /** Default: the workspace. */
  cwd?: string;
  /** Present where Node only starts another executable: the directories that it is installed in. */
  executableDirectories?: string[];
  paths: HostPaths;
}

/** What the loaders of addons read to detect the C library. Under bubblewrap, `/proc` has only the plugin's processes. */
const LIBC_PROBE_PATHS = ['/proc', '/usr/bin/ldd', process.execPath];

export interface LaunchPlan {
  command: [string, ...string[]];
  cwd: string;
  env: NodeJS.ProcessEnv;
  guards?: Guards;
  /** Default: 0. */
  launcherProcessCount?: number;
}

/** The processes between the host and Node. Bubblewrap's second one is the init process of its PID namespace. */
const LAUNCHER_PROCESS_COUNTS = { bubblewrap: 2, unshare: 1, none: 0 };

/** A bind mount needs an existing source, so a granted path is created first: as a file if it is named like one. */
function createGrantedPath(path: string): void {
  if (existsSync(path)) return;
  mkdirSync(hasFileName(path) ? dirname(path) : path, { recursive: true });
  if (!hasFileName(path)) return;
  writeFileSync(path, '', { flag: 'a' });
  // The file guard recognizes a placeholder by this time, which the first write changes.
  utimesSync(path, 0, 0);
}

/**
 * Node denies a granted directory itself, though not its contents, when its path is a prefix of another grant
 * (`ws` beside `ws-data`). Each such directory gets a symlink with an unrelated name, for the file guard to use.
 */
function createAliases(grants: string[][], cacheDir: string): Guards['aliases'] {
  const shadowed = grants
    .map(removeNestedPaths)
    .flatMap((list) => list.filter((path) => list.some((other) => other !== path && other.startsWith(path))))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  return [...new Set(shadowed)].map((path) => {
    const alias = join(cacheDir, 'aliases', computeDigest(path));
    ensureSymlink(alias, path);
    return [path, alias];
  });
}

function selectNetworkMode(hosts: string[], acceptsUserHosts = false): Guards['network'] {
  if (!hosts.includes('*')) return hosts.length > 0 || acceptsUserHosts ? 'host' : 'none';
  const hasProxy = ['http_proxy', 'https_proxy', 'all_proxy'].some(
    (name) => readEnvironmentVariable(name) ?? readEnvironmentVariable(name.toUpperCase()),
  );
  return hasProxy ? 'proxied' : 'own';
}

/** The overrides for an executable other than Node. It reaches its hosts through a proxy on loopback. */
function getExecutableConfinement(
  { layer }: Launcher,
  { network }: Access['granted'],
  supportFiles: string[],
): Partial<Confinement> {
  // A network namespace made by `unshare` has no loopback.
  const ownSockets = network.includes('*') || (layer === 'unshare' && network.length > 0);
  return { startsOtherExecutable: true, spawn: true, supportFiles, ownSockets };
}

/** Returns the command for one plugin's process, and creates the directories that the process needs. */
export function planLaunch(launcher: Launcher, request: LaunchRequest): LaunchPlan {
  const { dataDir, limits, access, codeDirectories, scripts, executableDirectories, paths } = request;
  const { workspaceRoot } = paths;
  const nodeArguments = [`--max-old-space-size=${Math.ceil(limits.heapBytes / 2 ** 20)}`, ...request.nodeArguments];
  if (access.trust) {
    // The host's own Node options, such as a debugger's port, are not meant for its children.
    return {
      command: [process.execPath, ...nodeArguments],
      cwd: request.cwd ?? workspaceRoot,
      env: { ...omitEncryptionKeyVariable(process.env), NODE_OPTIONS: undefined },
    };
  }

  for (const directory of codeDirectories) {
    const pathProblem = findPathProblem(directory, 'read', paths);
    if (pathProblem !== undefined)
      throw new Error(`its code is in ${directory}, and reading that ${pathProblem}. Move it.`);
  }
  const { temporary, empty } = getScratchDirectories(dataDir);
  mkdirSync(empty, PRIVATE_DIRECTORY);
  const write = [
    dataDir,
    ...(access.workspace === 'write' ? [workspaceRoot] : []),
    ...access.write.map((path) => resolveRealPath(path)),
  ];
  removeNestedPaths(write).forEach(createGrantedPath);
  const readOnlyPaths = [
    ...codeDirectories,
    ...(access.workspace === 'none' ? [] : [workspaceRoot]),
    ...access.read.map((path) => resolveRealPath(path)),
  ];
  const read = [...scripts, ...readOnlyPaths, ...write];
  const aliases = createAliases([read, write], paths.cacheDir);
  const listAliases = (list: string[]): string[] =>
    aliases.filter(([path]) => list.some((grantedPath) => containsPath(grantedPath, path))).map(([, alias]) => alias);

  const network = selectNetworkMode(access.network, request.acceptsUserHosts);
  // Node reads the certificates as it starts, which is slow, so they are omitted for plugins that have no network.
  const startsExecutables = access.spawn || executableDirectories !== undefined;
  const certificateVariables = network === 'none' ? {} : getCertificateVariables(startsExecutables, paths);
  const supportFiles = Object.values(certificateVariables);
  // Also without access to it, so that a relative path is denied instead of resolving to another file.
  const cwd = request.cwd ?? workspaceRoot;
  mkdirSync(cwd, PRIVATE_DIRECTORY);
  const links = [...access.read, ...access.write]
    .map((path): [string, string] => [path, resolveRealPath(path)])
    .filter(([grantedPath, realPath]) => grantedPath !== realPath);
  const native = access.native && launcher.layer === 'bubblewrap';
  const confinement: Confinement = {
    links,
    read: [...read, ...listAliases(read)],
    write: [...write, ...listAliases(write)],
    hiddenDirectories: [paths.home],
    supportFiles,
    passwdFile: launcher.layer === 'bubblewrap' ? ensurePasswdFile(paths.cacheDir) : undefined,
    ownSockets: access.network.includes('*'),
    spawn: access.spawn,
    native,
    cwd,
    ...(executableDirectories &&
      getExecutableConfinement(launcher, access, [...supportFiles, ...executableDirectories])),
  };
  return {
    command: buildConfinedCommand(launcher, confinement, nodeArguments),
    cwd,
    env: {
      ...getLocaleVariables(),
      ...(process.platform === 'win32'
        ? { USERPROFILE: dataDir, TEMP: temporary, TMP: temporary }
        : { HOME: dataDir, TMPDIR: temporary }),
      PATH: access.spawn ? process.env.PATH : undefined,
      ...certificateVariables,
    },
    launcherProcessCount: LAUNCHER_PROCESS_COUNTS[launcher.layer],
    guards: {
      read: native ? [...read, ...LIBC_PROBE_PATHS] : read,
      write,
      writableFiles: removeNestedPaths(write).filter((path) => statSync(path).isFile()),
      codeOverlay: request.codeOverlay,
      pluginDirectories: listPluginDirectories(paths),
      links,
      aliases,
      home: resolveRealPath(paths.home),
      workspaceProblem: access.workspace === 'none' ? findWorkspaceProblem(paths) : undefined,
      network,
      spawn: access.spawn,
      native,
      childrenConfined: launcher.layer === 'bubblewrap',
    },
  };
}
