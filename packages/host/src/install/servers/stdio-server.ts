import { existsSync } from 'node:fs';
import type { ServerDefinition } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import type { ServerEntry } from '../../api/servers.js';
import { findExecutable } from '../../sandbox/executables.js';
import { getExecutableName, parseCommandLine, splitCommand, type PackageRequest } from './command-line.js';
import type { EntryValues } from './entry-values.js';
import type { ProposedAccess } from './proposed-access.js';

const PYTHON_PACKAGE_RUNNERS = ['uvx', 'uv', 'pipx'];
const PYTHON_INDEX_HOSTS = ['pypi.org:443', 'files.pythonhosted.org:443'];
const SCRIPT_PATH = /\.(?:[cm]?[jt]s|py|rb|sh|jar)$/;
/** `--name=value`, `NAME=value`, or a header as `Name: value`. */
const NAMED_ARGUMENT = /^(-{0,2}[A-Za-z][\w.-]*)(=|:(?![\\/]) ?)(.*)$/s;
const HEADER_FLAG = /^(?:-H|--headers?)$/;
/** These describe the user's environment, and name no data of the server. */
const ENVIRONMENT_PATHS = /^(?:PATH|HOME|USERPROFILE|APPDATA|SHELL|TMPDIR)$/i;
const SEARCH_PATH_NAME = /^(?:[A-Z]*|NODE_|\w*LIBRARY_)PATH$/i;

interface Collectors {
  values: EntryValues;
  access: ProposedAccess;
}

function resolveExecutable(command: string, access: ProposedAccess): string {
  if (command === 'node') return command;
  const isPath = /[\\/]/.test(command);
  const path = isPath
    ? access.resolvePath(command)
    : findExecutable(process.platform === 'win32' ? `${getExecutableName(command)}.exe` : command);
  if (path === undefined || !existsSync(path)) {
    // A whole command line in "command" may contain a credential.
    const [executable, firstArgument] = command.split(/\s/);
    const label = `${executable ?? ''}${firstArgument === undefined ? '' : ' ...'}`;
    throw new HostError(
      'invalid-source',
      `Its command "${label}" was not found. Install it or give its absolute path, with its arguments in "args".`,
    );
  }
  if (isPath) access.addCodePath(path);
  if (PYTHON_PACKAGE_RUNNERS.includes(getExecutableName(command))) {
    for (const host of PYTHON_INDEX_HOSTS) access.hosts.add(host);
    access.warnings.push('Its Python package is not pinned, and is downloaded inside the sandbox when it starts.');
  }
  return isPath ? path : command;
}

/** Makes a path absolute, because the server has another working directory and home. Anything else may be a secret. */
function convertValue(name: string, text: string, { values, access }: Collectors, isReadOnly: boolean): string {
  const path = access.resolvePath(text);
  if (path === undefined) {
    access.addHosts(text);
    // A variable such as NODE_PATH lists code, and not data.
    if (!SEARCH_PATH_NAME.test(name))
      for (const embeddedPath of access.findEmbeddedPaths(text)) access.addDataPath(name, embeddedPath, isReadOnly);
    return values.toTemplate(name, text);
  }
  if (SCRIPT_PATH.test(path)) access.addCodePath(path);
  else if (!ENVIRONMENT_PATHS.test(name)) access.addDataPath(name, path, isReadOnly);
  return path;
}

function convertArguments(args: string[], collectors: Collectors, isReadOnly: boolean): string[] {
  return args.map((argument, index) => {
    const previous = args[index - 1] ?? '';
    const [, name, separator = '', value = ''] = NAMED_ARGUMENT.exec(argument) ?? [];
    const flag = /^--?[\w-]+$/.test(previous) && !argument.startsWith('-') ? previous : undefined;
    if (name !== undefined && HEADER_FLAG.test(previous))
      return name + separator + collectors.values.toTemplate(name, value, { isSecret: true });
    if (name !== undefined && separator === '=' && argument.startsWith('-'))
      return name + separator + convertValue(name, value, collectors, isReadOnly);
    return convertValue(flag ?? `ARGUMENT_${index + 1}`, argument, collectors, isReadOnly);
  });
}

export function convertStdioServer(
  { command: inputCommand = '', args: inputArguments = [], env: inputEnv = {} }: ServerEntry,
  cwd: string | undefined,
  collectors: Collectors,
): { server: ServerDefinition['server']; npmPackage?: PackageRequest } {
  const { values, access } = collectors;
  const words = [...splitCommand(inputCommand), ...inputArguments];
  const [executable = '', ...expandedArguments] = words.map((word) => values.expandVariables(word));
  const { command, args, npmPackage, env: commandEnv } = parseCommandLine(executable, expandedArguments);
  const expandedEnv = Object.entries(inputEnv).map(([name, value]): [string, string] => [
    name,
    values.expandVariables(value),
  ]);
  const variables = { ...Object.fromEntries(expandedEnv), ...commandEnv };
  access.addVariableHosts(variables);
  const isReadOnly = args.some((argument) => /^--read-?only$/.test(argument));
  if (cwd !== undefined) access.addPath(cwd, 'read');
  const env = Object.entries(variables).map(([name, value]): [string, string] => [
    name,
    convertValue(name, value, collectors, isReadOnly),
  ]);
  const server = {
    type: 'stdio' as const,
    command: resolveExecutable(command, access),
    args: convertArguments(args, collectors, isReadOnly),
    env: Object.fromEntries(env),
    cwd,
  };
  return { server, npmPackage };
}
