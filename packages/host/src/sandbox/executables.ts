import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { resolveRealPath } from '@dev3d/utils/paths';

/** The entries that an interpreter or its version manager has beside `bin`. Others, such as credentials, are not mounted. */
const INSTALLATION_ENTRIES = [
  'bin',
  'lib',
  'lib64',
  'libexec',
  'shims',
  'versions',
  'version',
  'installs',
  'pyvenv.cfg',
  'ssl/cert.pem',
  'ssl/cacert.pem',
  'conf/security',
  'conf/logging.properties',
  'conf/net.properties',
];

const PYTHON_RUNNERS = ['uv', 'uvx', 'pipx'];

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** Never returns a directory, which a name such as `..` would resolve to. */
export function findExecutable(name: string): string | undefined {
  // Desktop applications often start a host with a bare PATH.
  const directories = [...(process.env.PATH ?? '').split(delimiter), '/usr/bin'].filter((directory) =>
    isAbsolute(directory),
  );
  return directories.map((directory) => join(directory, name)).find(isFile);
}

/** Returns the executable that a script's `#!/usr/bin/env` line names. */
function readInterpreterName(script: string): string | undefined {
  if (!isFile(script)) return undefined;
  const descriptor = openSync(script, 'r');
  const header = Buffer.alloc(256);
  readSync(descriptor, header);
  closeSync(descriptor);
  return /^#! ?\S*\/env +(?:-S +)?([\w.+-]+)/.exec(header.toString())?.[1];
}

/** Returns the installation directory of the Python that the virtual environment `directory` was created from. */
export function findBasePython(directory: string): string | undefined {
  const configFile = join(directory, 'pyvenv.cfg');
  const home = isFile(configFile) ? /^home\s*=\s*(.*\S)/m.exec(readFileSync(configFile, 'utf8'))?.[1] : undefined;
  return home !== undefined && isAbsolute(home) && basename(home) === 'bin' ? dirname(home) : undefined;
}

function listInstallationPaths(name: string | undefined): string[] {
  const executable = name === undefined || /[\\/]/.test(name) ? undefined : findExecutable(name);
  if (executable === undefined) return [];
  return [executable, resolveRealPath(executable)].flatMap((file) => {
    const directory = dirname(file);
    if (!['bin', 'shims'].includes(basename(directory))) return resolveRealPath(file);
    const prefixes = [dirname(directory), findBasePython(dirname(directory)) ?? []].flat();
    return prefixes.flatMap((prefix) => INSTALLATION_ENTRIES.map((part) => join(prefix, part)));
  });
}

/**
 * Where a command is installed, with the interpreter of one that is a script. Only the operator's `PATH` decides that,
 * so a plugin cannot have any other directory mounted by naming it.
 */
export function listExecutableDirectories(command: string): string[] {
  const file = isAbsolute(command) ? command : findExecutable(command);
  const python = PYTHON_RUNNERS.includes(basename(command)) ? 'python3' : undefined;
  return [command, file && readInterpreterName(file), python].flatMap(listInstallationPaths);
}
