import { TOOL_EFFECTS } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import { createChoiceParser, createListParser } from '../agent/option-values.js';
import { withAgent } from '../agent/with-agent.js';
import { defineCommand, type GlobalOptions } from '../define-command.js';
import { createInterruptSignal } from '../terminal/interruption.js';
import { printFailure, printResult } from '../terminal/output.js';
import { allowNewlines, type Line } from '../terminal/text.js';
import { createUserOption, toCaller } from '../user-option.js';
import { withHost } from '../with-host.js';

async function listCommands(host: PluginHost, flags: GlobalOptions): Promise<void> {
  await host.learn({ waitFor: 'fast' });
  const { commands } = host.contributions();
  const lines = commands.flatMap(({ name, argumentHint = '', description }) => [
    `${name} ${argumentHint}`.trimEnd(),
    ...(description ? [`  ${description}`] : []),
  ]);
  printResult(flags, commands, () => (lines.length > 0 ? lines : ['No loaded plugin has a command.']));
}

/** Commander removes the first `--`. It is restored if it follows text and escapes no leading dash. */
function joinCommandText(words: string[], rawArguments: string[]): string {
  const separatorIndex = rawArguments.indexOf('--');
  if (separatorIndex === -1) return words.join(' ');
  const trailingWords = rawArguments.slice(separatorIndex + 1);
  const leadingCount = words.length - trailingWords.length;
  const isText = leadingCount > 0 && !trailingWords.some((word) => word.startsWith('-'));
  return (isText ? words.toSpliced(leadingCount, 0, '--') : words).join(' ');
}

export default defineCommand({
  name: 'command',
  group: 'Use plugins',
  summary: "Run a plugin's command, or list them",
  details: 'Put -- before text that starts with a dash. Ctrl-C cancels the command. A failed one has exit status 1.',
  json: "the command's result, {ok, content}; or with no name, an array of the commands.",
  examples: ['dev3d command --plugins examples', 'dev3d command notes add Deploys run on Fridays --plugins examples'],
})
  .argument('[name]', '<plugin id>:<name>, or a name that only one plugin has')
  .argument('[text...]', 'the input of the command, joined by spaces')
  .addOption(createUserOption())
  .option(
    '--allow <effect>',
    'write, process or external, for the sessions that the command starts; repeatable',
    createListParser(createChoiceParser(TOOL_EFFECTS)),
  )
  .action(async (name, words, { user, allow }, command) => {
    if (name === undefined) return withHost(command, listCommands);
    const text = joinCommandText(words, process.argv);
    const signal = createInterruptSignal();
    await withAgent(
      command,
      async (_agent, flags, host) => {
        const result = await host.runCommand(name, text, { signal, caller: toCaller(user) });
        if (!result.ok) process.exitCode = 1;
        const lines = (): Line[] => (result.content === '' ? [] : [allowNewlines(result.content.replace(/\n$/, ''))]);
        if (result.ok || flags.json) printResult(flags, result, lines);
        else printFailure(result.content);
      },
      { pluginLogs: true, allowOutsideRuns: allow },
    );
  });
