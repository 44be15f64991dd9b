import { getToolNamePrefix } from '@dev3d/core/internal';
import { mayUseServices, withServices } from '../agent/with-services.js';
import { defineCommand } from '../define-command.js';
import { readStdin } from '../terminal/input.js';
import { createInterruptSignal } from '../terminal/interruption.js';
import { printFailure, printResult } from '../terminal/output.js';
import { allowNewlines } from '../terminal/text.js';
import { createUserOption, toCaller } from '../user-option.js';
import { parseJsonObject, createIntegerParser } from '../value-arguments.js';
import { withHost } from '../with-host.js';

const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const JSON_HINT = `Write an object, quoted for the shell, such as '{"text":"hello"}', or pass - and send it on stdin.`;

export default defineCommand({
  name: 'call',
  group: 'Use plugins',
  summary: "Call a plugin's tool",
  details: 'Only the plugin that has the tool is started. Ctrl-C cancels the call. A failed call has exit status 1.',
  json: "the tool's result, {ok, content, ...}, whether it succeeded or not.",
  examples: [
    `dev3d call dev3d_office_echo_echo '{"text":"hello"}' --plugins examples`,
    'dev3d call acme_notes_import - --timeout 120000 < notes.json',
  ],
})
  .argument('<tool>', 'the namespaced name, as "dev3d list" shows it')
  .argument('[json]', 'the arguments as a JSON object, or - to read them from stdin')
  .option('--timeout <ms>', "the call's timeout in milliseconds", createIntegerParser('milliseconds', MAX_TIMEOUT_MS))
  .addOption(createUserOption())
  .action(async (tool, json = '{}', { timeout, user }, command) => {
    const args = parseJsonObject(json === '-' ? await readStdin() : json, JSON_HINT);
    const signal = createInterruptSignal();
    await withHost(
      command,
      async (host, flags) => {
        const needsAgent = host
          .records()
          .some(({ manifest }) => mayUseServices(manifest) && tool.startsWith(getToolNamePrefix(manifest)));
        const result = await withServices(host, needsAgent, () =>
          host.callTool(tool, args, { signal, timeoutMs: timeout, caller: toCaller(user) }),
        );
        if (!result.ok) process.exitCode = 1;
        if (result.ok || flags.json)
          printResult(flags, result, () => [allowNewlines(result.content.replace(/\n$/, ''))]);
        else printFailure(result.content);
      },
      { pluginLogs: true },
    );
  });
