import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { getCommandPrefix } from '@dev3d/core/internal';
import { replacePlaceholders } from '@dev3d/utils/placeholders';
import type { StdioServer } from '@dev3d/core';
import { computeDigest } from '@dev3d/utils/file-names';
import { ensureCachedScript } from '../../sandbox/cached-script.js';
import { containsPath, resolveRealPath } from '@dev3d/utils/paths';
import { createDenialProblem, formatGrantCommand } from '@dev3d/guest/protocol/denials';
import { CallError } from '@dev3d/guest/protocol/messages';
import { findPathProblem } from '../../sandbox/access.js';
import { planLaunch, type LaunchPlan } from '../../sandbox/launch-plan.js';
import { findExecutable, listExecutableDirectories } from '../../sandbox/executables.js';
import { requiresSpawnGrant } from '../../sandbox/spawn-grant.js';
import type { ServerBootConfig } from '@dev3d/guest/mcp-server/boot-config';
import preloadSource from '@dev3d/guest/mcp-server/preload?embed';
import starterSource from '@dev3d/guest/mcp-server/starter?embed';
import type { McpRuntimeOptions } from './client.js';
import { expandStdioValues } from './server-values.js';

/** The host's variables that a server inherits, besides the locale and time zone. Windows starts no process without the last three. */
const INHERITED_VARIABLES = /^(?:PATH|SYSTEMROOT|COMSPEC|PATHEXT)$/i;

/** In the data directory: what a Node script creates beside its code, and the copy that another executable runs from. */
const OVERLAY_DIRECTORY = '.overlay';
const WORKING_COPY_DIRECTORY = join('.working-copy', 'plugin');

/** The outermost `node_modules` that contains `path`. */
export function findEnclosingNodeModules(path: string): string | undefined {
  const parts = path.split(sep);
  const depth = parts.indexOf('node_modules');
  return depth === -1 ? undefined : parts.slice(0, depth + 1).join(sep);
}

/** The installed packages that Node would resolve from `directory`, following symlinks. */
function listPackageDirectories(searchDirectory: string): string[] {
  const packages = join(searchDirectory, 'node_modules');
  const listEntries = (path: string): string[] => readdirSync(path).map((name) => join(path, name));
  const listed = existsSync(packages + sep) ? listEntries(packages) : [];
  const linked = listed.flatMap((path) =>
    /[\\/]@[^\\/]+$/.test(path) && existsSync(path + sep) ? listEntries(path) : path,
  );
  const packageDirectories = linked.flatMap((path) => findEnclosingNodeModules(resolveRealPath(path)) ?? []);
  return [
    ...new Set([
      ...packageDirectories,
      ...(dirname(searchDirectory) === searchDirectory ? [] : listPackageDirectories(dirname(searchDirectory))),
    ]),
  ];
}

function resolveWorkingDirectory(path: string, directory: string, dataDir: string, readablePaths: string[]): string {
  const realPath = resolveRealPath(resolve(directory, path));
  if (containsPath(resolveRealPath(dataDir), realPath)) mkdirSync(realPath, { recursive: true });
  else if (
    ![directory, ...readablePaths.map((readablePath) => resolveRealPath(readablePath))].some((root) =>
      containsPath(root, realPath),
    )
  )
    throw new Error(`its "cwd" leads outside the plugin, to ${realPath}`);
  else if (!existsSync(realPath)) throw new Error(`its "cwd", ${realPath}, does not exist`);
  return realPath;
}

/** uv would otherwise update the `.venv` of the project, which is read-only and can use a Python outside the sandbox. */
function getUvVariables({ command, args }: StdioServer, { activation, access }: McpRuntimeOptions): object {
  if (basename(command) !== 'uv' || access.granted.trust) return {};
  return { UV_PROJECT_ENVIRONMENT: join(activation.dataDir, '.venvs', computeDigest(JSON.stringify(args))) };
}

/** The server's arguments, environment and working directory, with the format's variables expanded. */
function expandServerConfig(server: StdioServer, directory: string, root: string, options: McpRuntimeOptions) {
  const { variables, cwd } = server;
  const { dataDir, settings, secrets } = options.activation;
  const directoryByVariable = new Map<string, string>();
  const settingVariables: Record<string, string> = {};
  for (const [name, source] of Object.entries(variables)) {
    if (typeof source === 'string') directoryByVariable.set(name, source === 'data' ? dataDir : root);
    else if (settings[source.setting] !== '') settingVariables[name] = String(settings[source.setting]);
  }
  const { args, env } = expandStdioValues(server, directoryByVariable, options);
  const expandedCwd = replacePlaceholders(cwd, (name) =>
    variables[name] === 'folder' ? directory : directoryByVariable.get(name),
  );
  return {
    args,
    cwd: resolveWorkingDirectory(expandedCwd, directory, dataDir, options.access.granted.read),
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED_VARIABLES.test(name))),
      ...getUvVariables(server, options),
      ...env,
      ...settingVariables,
      // A server with placeholders receives only the secrets that it refers to.
      ...(server.placeholders ? {} : secrets),
      ...options.env,
      ...Object.fromEntries(directoryByVariable),
    } as Record<string, string>,
  };
}

/** How to start a server. A Node script is confined as a native plugin is; any other executable only by the operating system. */
export async function planServerLaunch(
  server: StdioServer,
  options: McpRuntimeOptions,
  cwdOverride?: string,
): Promise<{ plan: LaunchPlan; bootConfig: ServerBootConfig; scriptFile: string }> {
  const { activation, access, installed, paths } = options;
  const { manifest, dataDir, limits, workspaceRoot } = activation;
  const directory = resolveRealPath(activation.directory);
  // A command hook starts for each event, too often to update a copy.
  const usesWorkingCopy = !server.node && !access.granted.trust && cwdOverride === undefined;
  const root = usesWorkingCopy ? join(dataDir, WORKING_COPY_DIRECTORY) : directory;
  const toRootPath = (path: string): string =>
    containsPath(directory, path) ? join(root, relative(directory, path)) : path;
  const { args, cwd, env } = expandServerConfig(server, directory, root, options);
  const isPath = /[\\/]/.test(server.command);
  const executable = isPath ? resolve(directory, server.command) : server.command;
  const { script, cacheFile } = await ensureCachedScript(paths.cacheDir, server.node ? preloadSource : starterSource);
  const isReadable = (searchDirectory: string): boolean =>
    findPathProblem(searchDirectory, 'read', paths) === undefined;
  const { launcher } = await options.getSandboxCapabilities();
  if (!server.node && requiresSpawnGrant(launcher, access.granted)) {
    throw new CallError(
      'unavailable',
      `it is not a Node script, so only bubblewrap can confine it, and bubblewrap is not in use ("dev3d doctor" says why). To start it with access to all of your files, run: ${formatGrantCommand(manifest.id, { kind: 'spawn' })}`,
      [createDenialProblem(manifest, { operation: `starting ${server.command}`, permission: { kind: 'spawn' } })],
    );
  }
  const plan = planLaunch(launcher, {
    dataDir,
    limits,
    paths,
    cwd: cwdOverride ?? cwd,
    access: access.granted,
    // An installed plugin must contain all its code.
    codeDirectories: [directory, ...(installed ? [] : listPackageDirectories(directory).filter(isReadable))],
    codeOverlay:
      server.node || usesWorkingCopy
        ? { source: directory, target: server.node ? join(dataDir, OVERLAY_DIRECTORY) : root }
        : undefined,
    scripts: [script, cacheFile],
    nodeArguments: server.node ? ['--require', script, ...(isPath ? [executable] : []), ...args] : [script],
    executableDirectories: server.node ? undefined : listExecutableDirectories(executable).filter(isReadable),
  });
  const executablePath =
    isPath || process.platform === 'win32' ? executable : (findExecutable(executable) ?? executable);
  // Only the policies that denials depend on: the other traits contain the headers and variables of every server.
  const { operatorGrantsAccess, undeclaredSecrets } = manifest.foreign ?? {};
  const plugin = { id: manifest.id, foreign: { operatorGrantsAccess, undeclaredSecrets } };
  return {
    plan,
    scriptFile: script,
    bootConfig: {
      plugin,
      env,
      workspaceRoot,
      guards: plan.guards,
      command: [isPath ? toRootPath(executablePath) : executablePath, ...args],
      cwd: toRootPath(plan.cwd),
      commandPrefix: getCommandPrefix(),
    },
  };
}
