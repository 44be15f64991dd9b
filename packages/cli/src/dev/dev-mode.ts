import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { relative } from 'node:path';
import { enableIncrementalBuilds } from '@dev3d/bundle/internal';
import { EVENT_TYPES } from '@dev3d/core/internal';
import type { GlobalOptions } from '../define-command.js';
import { configureCommandPrefix } from '../command-prefix.js';
import { CliError } from '../cli-error.js';
import { openConfiguredStore } from '../open-store.js';
import { createInterruptSignal } from '../terminal/interruption.js';
import { printToStderr } from '../terminal/output.js';
import { toSingleLine, styled } from '../terminal/text.js';
import { createDisplay } from './display.js';
import { runReplCommand, REPL_COMMANDS } from './repl-commands.js';
import { Prompt } from './prompt.js';
import { DevSession } from './session.js';

const INSPECT_NOTICE = 'Timeouts and most of the sandbox are disabled.';

/** The plugin's process would wait indefinitely for a port that is in use. */
async function assertPortAvailable(port: number): Promise<void> {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening').catch((error: unknown) => {
    throw new CliError('inspect-port', `${(error as Error).message}. Choose another port with --inspect-port.`);
  });
  await once(server.close(), 'close');
}

function listCompletions(toolNames: string[]): string[] {
  return [
    ...Object.keys(REPL_COMMANDS).filter((word) => word !== 'call' && word !== 'emit'),
    ...toolNames.map((name) => `call ${name} `),
    ...EVENT_TYPES.map((type) => `emit ${type} `),
  ];
}

/** Runs and watches the plugin at `pluginPath`, and executes REPL commands until stdin ends or the user quits. */
export async function runDevMode(
  pluginPath: string,
  globalFlags: GlobalOptions,
  inspectPort: number | undefined,
): Promise<void> {
  enableIncrementalBuilds();
  const directory = realpathSync.native(pluginPath);
  // Commands suggested in error messages need `--plugins` to find this plugin.
  const flags = { ...globalFlags, plugins: [relative('.', directory) || '.'], plugin: [] };
  if (inspectPort !== undefined) await assertPortAvailable(inspectPort);

  const store = await openConfiguredStore();

  const stopController = new AbortController();
  const stopped = once(stopController.signal, 'abort').then(() => undefined);
  const quit = () => stopController.abort();
  let commandController: AbortController | undefined;
  const interrupt = () =>
    prompt.interactive && commandController?.signal.aborted === false ? commandController.abort() : quit();
  const prompt = new Prompt(() => listCompletions(session.host.contributions().toolNames), interrupt);

  async function runRepl(): Promise<void> {
    let lineCount = 0;
    session.reload();
    await session.waitForActiveRecord();
    for (let line; (line = await prompt.next()) !== undefined && !stopController.signal.aborted; lineCount++) {
      commandController = new AbortController();
      const signal = AbortSignal.any([commandController.signal, stopController.signal]);
      if (!(await runReplCommand(line, { session, flags, signal, quit })) && !prompt.interactive) process.exitCode = 1;
      commandController = undefined;
    }
    // A process manager provides no stdin, and expects watching to continue.
    if (lineCount === 0 && !prompt.interactive) await stopped;
  }

  let session: DevSession;
  try {
    configureCommandPrefix(flags);
    const display = createDisplay(flags, prompt);
    session = new DevSession(directory, { workspaceRoot: flags.workspace, inspectPort, store }, display);
  } catch (error) {
    prompt.close();
    throw error;
  }
  createInterruptSignal().addEventListener('abort', quit);
  printToStderr([
    styled('dim', toSingleLine(`Watching ${directory}. Type "call <tool> <json>", "emit <event>" or "help".`)),
    ...(inspectPort === undefined ? [] : [`Attach a debugger to 127.0.0.1:${inspectPort}. ${INSPECT_NOTICE}`]),
  ]);
  await Promise.race([runRepl(), stopped]).finally(() => {
    prompt.close();
    return session.close();
  });
}
