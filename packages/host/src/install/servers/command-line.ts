import { HostError } from '../../api/errors.js';
import { PACKAGE_NAME, REGISTRY_RANGE } from '../sources/npm-specs.js';

export interface PackageRequest {
  name: string;
  range?: string;
  /** The name of the executable, for a package that has several. */
  bin?: string;
}

export interface CommandLine {
  command: string;
  args: string[];
  npmPackage?: PackageRequest;
  /** The variables that a leading `env` command sets. */
  env?: Record<string, string>;
}

/** The words that precede a package's name, for each runner of npm packages. */
const PACKAGE_RUNNERS = [['npx'], ['bunx'], ['pnpx'], ['pnpm', 'dlx'], ['yarn', 'dlx'], ['npm', 'exec'], ['bun', 'x']];
const IGNORED_RUNNER_FLAG =
  /^(?:-[yqs]|--(?:yes(?:=true)?|quiet|silent|prefer-offline|prefer-online|no-install|bun)?)$/;
/** VS Code's gallery writes this default into each entry. The operator's npm may use a mirror of it. */
const PUBLIC_REGISTRY = /^https:\/\/registry\.npmjs\.org\/?$/;
const CONTAINER_ENGINES = ['docker', 'podman', 'nerdctl', 'docker-compose'];
const MAX_WRAPPER_DEPTH = 8;

/** An executable's bare name and its arguments, with quotes but no other shell syntax. */
const SIMPLE_COMMAND_LINE = /^[\w.-]+ [^;&|<>`\n]*$/;
const COMMAND_LINE_WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
const VARIABLE_ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export const getExecutableName = (command: string): string =>
  command.replace(/^.*[\\/]/, '').replace(/\.(?:exe|cmd)$/i, '');

function parsePackageSpec(spec: string): PackageRequest {
  const [, name = '', range] = /^(@?[^@]*)(?:@(.*))?$/s.exec(spec) ?? [];
  if (PACKAGE_NAME.test(name) && REGISTRY_RANGE.test(range ?? ''))
    return { name, range: range === 'latest' || range === '' ? undefined : range };
  throw new HostError(
    'invalid-source',
    'Its package is not a name in an npm registry. Install the server yourself, and add it as: node <script>',
  );
}

function parseRunnerArguments(runnerArguments: string[]): CommandLine {
  const args = [...runnerArguments];
  const specs: string[] = [];
  while (args[0]?.startsWith('-')) {
    const word = args.shift() ?? '';
    const [flag = '', value] = word.split(/=(.*)/s);
    if (flag === '-p' || flag === '--package') specs.push(value ?? args.shift() ?? '');
    else if (flag === '--registry' && PUBLIC_REGISTRY.test(value ?? args.shift() ?? '')) continue;
    else if (!IGNORED_RUNNER_FLAG.test(word))
      throw new HostError(
        'invalid-source',
        `The package runner's flag ${flag} is not supported. Remove it, or set it in your .npmrc.`,
      );
  }
  const [operand, ...serverArguments] = args;
  if (operand === undefined || specs.length > 1)
    throw new HostError('invalid-source', 'Its command must name exactly one npm package, as in: npx -y <package>');
  const npmPackage =
    specs[0] === undefined ? parsePackageSpec(operand) : { ...parsePackageSpec(specs[0]), bin: operand };
  return { command: 'node', args: serverArguments, npmPackage };
}

/** Cursor accepts a whole command line in "command". */
export function splitCommand(text: string): string[] {
  const command = text.trim();
  if (!SIMPLE_COMMAND_LINE.test(command)) return [command];
  return Array.from(command.matchAll(COMMAND_LINE_WORD), ([word]) => word.replace(/(["'])(.*?)\1/g, '$2'));
}

/** Returns the command that `env` starts, or undefined if `env` has a flag or no command. */
function parseEnvArguments(args: string[], wrapperDepth: number): CommandLine | undefined {
  const commandIndex = args.findIndex((argument) => !VARIABLE_ASSIGNMENT.test(argument));
  const command = args[commandIndex];
  if (command === undefined || command.startsWith('-')) return undefined;
  const assignments = args.slice(0, commandIndex).map((argument): [string, string] => {
    const [, name = '', value = ''] = VARIABLE_ASSIGNMENT.exec(argument) ?? [];
    return [name, value];
  });
  const commandLine = parseCommandLine(command, args.slice(commandIndex + 1), wrapperDepth + 1);
  return { ...commandLine, env: { ...Object.fromEntries(assignments), ...commandLine.env } };
}

/** Recognises package runners and Node, whatever their path, and rejects commands that no sandbox can contain. */
export function parseCommandLine(command: string, args: string[], wrapperDepth = 0): CommandLine {
  if (wrapperDepth > MAX_WRAPPER_DEPTH)
    throw new HostError(
      'invalid-source',
      `Its command nests "env" or "cmd /c" more than ${MAX_WRAPPER_DEPTH} times. Remove them.`,
    );
  const name = getExecutableName(command);
  const [firstArgument, wrappedCommand, ...wrappedArguments] = args;
  if (name === 'cmd' && firstArgument?.toLowerCase() === '/c' && wrappedCommand !== undefined)
    return parseCommandLine(wrappedCommand, wrappedArguments, wrapperDepth + 1);
  const wrappedCommandLine = name === 'env' ? parseEnvArguments(args, wrapperDepth) : undefined;
  if (wrappedCommandLine) return wrappedCommandLine;
  if (CONTAINER_ENGINES.includes(name)) {
    throw new HostError(
      'invalid-source',
      `It runs in ${name}, whose socket would give it control of this machine. Add the server's npm or Python package instead, or start the container yourself and add its URL.`,
    );
  }
  const runner = PACKAGE_RUNNERS.find(
    ([executable, subcommand = firstArgument]) => executable === name && subcommand === firstArgument,
  );
  // Unlike npx, `npm exec` consumes the first `--`, also after the package's name.
  const separatorIndex = name === 'npm' ? args.indexOf('--') : -1;
  const runnerArguments = args.filter((_, index) => index !== separatorIndex);
  if (runner) return parseRunnerArguments(runnerArguments.slice(runner.length - 1));
  // The host's own Node runs the script, because only it is confined on every platform.
  return { command: name === 'node' ? 'node' : command, args };
}
