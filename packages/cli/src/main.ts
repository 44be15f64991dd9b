import { CommanderError, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { defineCommand, getCommandText, type CommandText } from './define-command.js';
import { formatError } from './format-error.js';
import { createProgram } from './program.js';
import { print, printFailure } from './terminal/output.js';

type CommandLoaders = Record<string, () => Promise<{ default: CommandUnknownOpts }>>;

/** The metadata that `dev3d --help` and typo suggestions need for each command. */
export type CommandListing = Pick<CommandText, 'name' | 'group' | 'summary'>[];

/** Loads every command. The build does this once, so that `dev3d --help` loads none. */
export function listCommands(loaders: CommandLoaders): Promise<CommandListing> {
  return Promise.all(
    Object.values(loaders).map(async (load) => {
      const { name, group, summary } = getCommandText((await load()).default) as CommandText;
      return { name, group, summary };
    }),
  );
}

function printError(args: string[], code: string, message: string): void {
  // Parsing may have stopped before it reached the flag.
  if (args.includes('--json')) print([JSON.stringify({ ok: false, error: { code, message } })]);
  else printFailure(message);
}

/** Prints `error`, and returns the exit status for it. */
function reportError(error: unknown, args: string[], helpCommand: string): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    const cause = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
    printError(args, 'usage', `${cause}\nSee "${helpCommand}".`);
    return 2;
  }
  // Host, system and CLI errors all have a code. An error without one is a bug in dev3d.
  const { code, stack } = error as NodeJS.ErrnoException;
  printError(args, code ?? 'internal', code === undefined ? (stack ?? String(error)) : formatError(error as Error));
  return 1;
}

/** Runs the command line. It never calls `process.exit`, which would truncate output still buffered for a pipe. */
export async function main(loaders: CommandLoaders, listing: CommandListing): Promise<void> {
  const args = process.argv.slice(2);
  let helpCommand = 'dev3d --help';
  try {
    const [first = '', second = ''] = createProgram([]).parseOptions(args).operands;
    const name = first === 'help' ? second : first;
    const load = Object.hasOwn(loaders, name) ? loaders[name] : undefined;
    if (load) helpCommand = `dev3d ${name} --help`;
    const commands = load ? [(await load()).default] : listing.map((text) => defineCommand({ ...text, examples: [] }));
    await createProgram(commands).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportError(error, args, helpCommand);
  }
}
