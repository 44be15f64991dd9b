import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { HOST_VERSION } from '@dev3d/core/internal';
import { GROUPS, createRepeatableParser, getCommandText } from './define-command.js';
import { resolvePluginPath } from './named-plugins.js';
import { configureCommandPrefix } from './command-prefix.js';
import { CliError } from './cli-error.js';
import { print, printToStderr } from './terminal/output.js';
import { allowNewlines } from './terminal/text.js';
import { parseExistingDirectory, parseExistingPath } from './path-arguments.js';

/** The commands that run plugin code in their own host, which does not receive `--read-only`. */
const COMMANDS_WITH_OWN_HOST = ['dev', 'test'];

/** Avoids `copyInheritedSettings`, which would also overwrite a command's own settings. */
function applySharedSettings(command: CommandUnknownOpts): void {
  command
    .helpOption('-h, --help', 'show help')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (subcommand) => subcommand.name() })
    .configureOutput({
      writeOut: (text) => print([allowNewlines(text.trimEnd())]),
      writeErr: (text) => printToStderr([allowNewlines(text.trimEnd())]),
      outputError: () => undefined,
    })
    .exitOverride();
  if (command.commands.length > 0) command.helpCommand('help [command]', 'Show help for a command');
  command.commands.forEach(applySharedSettings);
}

const getGroupIndex = (command: CommandUnknownOpts) =>
  GROUPS.findIndex((group) => group === getCommandText(command)?.group);

/** Creates the root command. It throws where commander would exit, and prints no errors itself. */
export function createProgram(commands: CommandUnknownOpts[]) {
  const program = new Command('dev3d')
    .description('Write, check and run plugins for AI-agent applications. Plugin code runs in a sandbox.')
    .option(
      '--plugins <directory>',
      'a directory of plugins, or one plugin; repeatable',
      createRepeatableParser(parseExistingPath),
    )
    .option(
      '--plugin <path>',
      'one more plugin: a file, a directory or an npm package; repeatable',
      createRepeatableParser(resolvePluginPath),
    )
    .option(
      '--workspace <directory>',
      'the directory that plugins work in (default: the current one)',
      parseExistingDirectory,
    )
    .option('--read-only', "reject installs, and start no plugin's code")
    .option('--json', 'print the result, or the error, as JSON')
    .option('--verbose', 'print every log line')
    .version(HOST_VERSION, '-V, --version', 'print the version');
  program.hook('preAction', (_, command) => {
    if (!COMMANDS_WITH_OWN_HOST.includes(command.name())) configureCommandPrefix(program.opts());
    else if (program.opts().readOnly)
      throw new CliError('read-only', `"dev3d ${command.name()}" runs a plugin's code, which --read-only forbids.`);
  });
  for (const command of commands.toSorted((a, b) => getGroupIndex(a) - getGroupIndex(b))) program.addCommand(command);
  applySharedSettings(program);
  return program;
}
