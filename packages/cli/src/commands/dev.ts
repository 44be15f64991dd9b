import { defineCommand } from '../define-command.js';
import { parseExistingPath } from '../path-arguments.js';
import { createIntegerParser } from '../value-arguments.js';

const INSPECT_PORT = 9229;

export default defineCommand({
  name: 'dev',
  group: 'Write plugins',
  summary: 'Run a plugin, reload it at each save, and call its tools',
  details:
    'If a reload fails, the last working version keeps running. Type "call <tool> [json]", "emit <event> [json]", ' +
    '"command <name> [text]", "tools", "reload" or "quit". Piped lines run in order, and then it exits, with status 1 if one failed. ' +
    "It uses the settings, secrets, grants and data that are stored for the plugin's id, and loads no other plugin.",
  // eslint-disable-next-line dev3d/vocabulary -- `refused` is part of the --json output.
  json: 'a line for each event, with a type of loaded, failed, result, emitted, tools or refused.',
  examples: ['dev3d dev .', 'dev3d dev . --inspect', `echo 'call greet {"name":"Ada"}' | dev3d dev .`],
})
  .argument('[directory]', "the plugin's directory (default: the current one)", parseExistingPath)
  .option('--inspect', `let a debugger attach on 127.0.0.1:${INSPECT_PORT}, with no timeouts and a weaker sandbox`)
  .option('--inspect-port <port>', 'the same, on another port', createIntegerParser('a port', 65_535))
  .action(async (directory = '.', { inspect, inspectPort }, command) => {
    const { runDevMode } = await import('../dev/dev-mode.js');
    await runDevMode(directory, command.optsWithGlobals(), inspectPort ?? (inspect && INSPECT_PORT));
  });
