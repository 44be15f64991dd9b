import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { getCommandText } from '../src/define-command.js';

const INTRODUCTION = `# The command line

<!-- Generated from packages/cli/src/commands. To update it: npx vitest run packages/cli/test/manual.test.ts -u -->

In a checkout, run \`npm run setup\` once and then \`npx dev3d <command>\`. \`node packages/cli/dist/dev3d.cjs\` is the
same program without the start-up time of \`npx\`.

| Exit status | Meaning |
|---|---|
| 0 | Success |
| 1 | An error, or a failed call |
| 2 | A usage error |

Results go to stdout; logs and errors go to stderr. With \`--json\`, an error is
\`{"ok": false, "error": {"code", "message"}}\` on stdout. Colour appears only on a terminal, and \`NO_COLOR\` turns it off.
Control characters in a plugin's text are printed as escapes such as \`\\u001b\`; \`--json\` prints the exact value.
Only a result keeps its newlines as they are; elsewhere they are escaped, or the next line is indented. Under GitHub
Actions, text that the runner would execute as a workflow command is escaped too.

| Variable | Meaning |
|---|---|
| \`DEV3D_HOME\` | The directory that contains all state. The default is in your user data directory |
| \`DEV3D_STORE\` | The URL of a [PostgreSQL store](store.md#postgresql). The default is SQLite in the home |
| \`DEV3D_STORE_NAMESPACE\` | The namespace in that store. The default is \`default\` |
| \`DEV3D_ENCRYPTION_KEY\` | The key that [encrypts stored secrets](store.md#encryption): 32 bytes in hex. PostgreSQL requires it |
| \`DEV3D_PLUGINS_DIR\` | Directories of plugins, separated as in \`PATH\`, unless \`--plugins\` is passed. The default is under the home |
| \`DEV3D_PLUGIN_INSTALL_DIR\` | The directory of installed plugins. The default is under the home |
| \`DEV3D_MAX_BUNDLE_MB\`, \`DEV3D_MAX_BUNDLE_FILES\` | Raise the [limits of a bundle](publishing.md#larger-bundles) |
| \`DEV3D_SANDBOX\` | The extra sandbox layer on Linux: \`bubblewrap\`, \`unshare\` or \`none\` |`;

const ADDING_A_COMMAND = `## Adding a command

Add \`packages/cli/src/commands/<name>.ts\` with a \`defineCommand(...)\` as its default export. The build finds the
file, and only that command and \`dev3d --help\` load what it imports. Import a large library inside the action, so that
\`--help\` stays quick.

The build splits the program into \`dist/chunks\` and stores V8's compiled code beside each chunk. Another Node version
writes its own on first use. Where the directory is read-only, it runs without the cache and starts slightly slower.`;

const escapeMarkdown = (text: string) => text.replace(/[*<|]/g, '\\$&');

function renderOptionTable(command: CommandUnknownOpts): string[] {
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...command.options.map((option) => [option.flags, help.optionDescription(option)]),
  ].map(([term = '', description = '']) => `| \`${term}\` | ${escapeMarkdown(description)} |`);
  return rows.length > 0 ? [['| | Meaning |', '|---|---|', ...rows].join('\n')] : [];
}

function renderCommandSection(command: CommandUnknownOpts, parents: string[]): string[] {
  const names = [...parents, command.name()];
  const { summary, details = '', json, examples = [] } = getCommandText(command) ?? {};
  const heading = `${'#'.repeat(names.length + 1)} ${names.join(' ')}`;
  const description = escapeMarkdown(`${summary ?? ''}. ${details}`.trim());
  if (command.commands.length > 0)
    return [heading, description, ...command.commands.flatMap((sub) => renderCommandSection(sub, names))];
  return [
    heading,
    `\`${command.createHelp().commandUsage(command)}\``,
    description,
    ...renderOptionTable(command),
    ...(json ? [`With \`--json\`: ${json.replace(/\{.*\}/, '`$&`')}`] : []),
    ['```sh', ...examples, '```'].join('\n'),
  ];
}

/** The text of `docs/cli.md`. */
export function renderManual(program: CommandUnknownOpts): string {
  const parts = [
    INTRODUCTION,
    '## Global flags',
    'These may appear before or after the command.',
    ...renderOptionTable(program),
    ...program.commands.flatMap((command) => renderCommandSection(command, [])),
    ADDING_A_COMMAND,
  ];
  return `${parts.join('\n\n')}\n`;
}
