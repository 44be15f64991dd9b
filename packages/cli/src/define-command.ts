import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';

/** The headings of `dev3d --help`, in order. */
export const GROUPS = ['Write plugins', 'Use plugins', 'Install plugins', 'Set up plugins'] as const;

// A type alias, because commander's option types need the index signature that only an alias implies.
export type GlobalOptions = {
  plugins?: string[];
  plugin?: string[];
  workspace?: string;
  readOnly?: true;
  json?: true;
  verbose?: true;
};

export interface CommandText {
  name: string;
  /** The heading in `dev3d --help`. Undefined for a subcommand. */
  group?: (typeof GROUPS)[number];
  /** Its line in the list of commands. */
  summary: string;
  /** Further help text, in complete sentences. */
  details?: string;
  /** What `--json` prints. */
  json?: string;
  examples: string[];
}

const commandTexts = new WeakMap<object, CommandText>();

/**
 * Creates a command. Each file in `src/commands` default-exports one with the file's name; the build finds it there,
 * and it is loaded on demand. `text` generates both its `--help` and its section of `docs/cli.md`.
 *
 * An action prints with `printResult`. It throws a `CliError` for status 1, and an `InvalidArgumentError` for status 2.
 *
 * @example
 * export default defineCommand({ name: 'reload', group: 'Use plugins', summary: 'Restart a plugin', examples: [] })
 *   .argument('<id>', "the plugin's id")
 *   .action((id, _, command) => withHost(command, async (host, flags) => printChange(flags, await host.reload(id), [])));
 */
export function defineCommand(text: CommandText) {
  const command = new Command<[], object & Record<never, never>, GlobalOptions>(text.name)
    .summary(text.summary)
    .description(
      [`${text.summary}.`, text.details, text.json && `With --json: ${text.json}`].filter(Boolean).join('\n\n'),
    )
    .addHelpText('after', ['\nExamples:', ...text.examples].join('\n  '));
  if (text.group) command.helpGroup(`${text.group}:`);
  commandTexts.set(command, text);
  return command;
}

export const getCommandText = (command: CommandUnknownOpts): CommandText | undefined => commandTexts.get(command);

/** Creates the parser of a repeatable option. */
export function createRepeatableParser(parse: (text: string) => string = (text) => text) {
  return (text: string, previous: string[] | undefined): string[] => [...(previous ?? []), parse(text)];
}
