import { InvalidArgumentError } from '@commander-js/extra-typings';
import { formatRemediation, type EventInput, type PluginRecord } from '@dev3d/core';
import { formatSuggestion, EVENT_TYPES } from '@dev3d/core/internal';
import type { CallResult } from '@dev3d/host';
import { buildEvent, resolveToolName, type BuiltInEventType } from '@dev3d/testing';
import type { GlobalOptions } from '../define-command.js';
import { CliError } from '../cli-error.js';
import { printToStderr, printFailure, printResult } from '../terminal/output.js';
import { allowNewlines } from '../terminal/text.js';
import { formatTable } from '../terminal/table.js';
import { parseJsonObject } from '../value-arguments.js';
import type { DevSession } from './session.js';

export interface ReplContext {
  session: DevSession;
  flags: GlobalOptions;
  signal: AbortSignal;
  quit: () => void;
}

interface ReplCommand {
  usage: string;
  description: string;
  /** Returns false if the command failed and has printed its error. */
  run: (name: string, json: string, context: ReplContext) => boolean | Promise<boolean>;
}

/** Strips surrounding single quotes, so that an argument copied from a shell command works. */
const parseObjectArgument = (input: string) =>
  parseJsonObject(input.replace(/^'(.*)'$/, '$1') || '{}', 'Write a JSON object, such as {"text": "hello"}.');

async function requireActiveRecord(session: DevSession): Promise<PluginRecord> {
  const record = await session.waitForActiveRecord();
  if (record) return record;
  const commands = session.lastFailure?.remediations.map((remediation) => formatRemediation(remediation)) ?? [];
  throw new CliError(
    'not-started',
    commands.length === 0
      ? 'No version has started yet. Fix the error above, and save.'
      : `No version has started yet. Run this in another terminal, then type "reload":\n${commands.join('\n')}`,
  );
}

function printCallResult(flags: GlobalOptions, name: string, result: CallResult): boolean {
  if (!result.ok && !flags.json) printFailure(result.content);
  else
    printResult(flags, { type: 'result', name, ...result }, () => [allowNewlines(result.content.replace(/\n$/, ''))]);
  return result.ok;
}

export const REPL_COMMANDS: Record<string, ReplCommand> = {
  call: {
    usage: 'call <tool> [json]',
    description: 'call a tool, by its own or its namespaced name',
    async run(name, json, { session, flags, signal }) {
      if (name === '') throw new CliError('usage', 'The tool name is missing. "tools" lists them.');
      const args = parseObjectArgument(json);
      const tool = resolveToolName(await requireActiveRecord(session), name);
      return printCallResult(flags, tool, await session.host.callTool(tool, args, { signal }));
    },
  },
  command: {
    usage: 'command <name> [text]',
    description: "run one of the plugin's commands",
    async run(name, text, { session, flags, signal }) {
      await requireActiveRecord(session);
      return printCallResult(flags, name, await session.host.runCommand(name, text, { signal }));
    },
  },
  emit: {
    usage: 'emit <event> [json]',
    description: 'send an event; missing fields of a built-in event get defaults',
    async run(type, json, { session, flags }) {
      const isBuiltIn = EVENT_TYPES.includes(type as BuiltInEventType);
      if (!isBuiltIn && json === '') {
        const hint = formatSuggestion(type, EVENT_TYPES) || ` They are: ${EVENT_TYPES.join(', ')}.`;
        throw new CliError('usage', `Pass a JSON payload for a custom event, or use a built-in event type.${hint}`);
      }
      const event = isBuiltIn
        ? buildEvent(type as BuiltInEventType, parseObjectArgument(json))
        : { ...parseObjectArgument(json), type };
      await requireActiveRecord(session);
      session.host.emit(event as EventInput);
      printResult(flags, { type: 'emitted', event }, () => [`emitted ${type}`]);
      return true;
    },
  },
  tools: {
    usage: 'tools',
    description: 'list the tools and their arguments',
    async run(_name, _json, { session, flags }) {
      await requireActiveRecord(session);
      const { tools } = session.host.contributions();
      const rows = tools.map(({ name, parameters, description }) => {
        const required = [parameters.required].flat();
        const names = Object.keys(parameters.properties ?? {}).map((key) => (required.includes(key) ? key : `${key}?`));
        return [name, `{${names.join(', ')}}`, description];
      });
      printResult(flags, { type: 'tools', tools }, () => (rows.length > 0 ? formatTable(rows) : ['It has no tools.']));
      return true;
    },
  },
  reload: {
    usage: 'reload',
    description: 'restart the plugin, as a save does',
    async run(_name, _json, { session }) {
      session.reload();
      await session.waitForActiveRecord();
      return !session.lastFailure;
    },
  },
  help: {
    usage: 'help',
    description: 'show this list',
    run() {
      printToStderr(
        formatTable(Object.values(REPL_COMMANDS).map(({ usage, description }) => [`  ${usage}`, description])),
      );
      return true;
    },
  },
  quit: {
    usage: 'quit',
    description: 'stop; Ctrl-C cancels a running call, and otherwise stops too',
    run(_name, _json, { quit }) {
      quit();
      return true;
    },
  },
};

/** Executes one input line, and returns whether it succeeded. */
export async function runReplCommand(line: string, context: ReplContext): Promise<boolean> {
  const [, commandName = '', name = '', json = ''] = /^(\S+)\s*([^\s{']*)\s*(.*)$/s.exec(line.trim()) ?? [];
  if (commandName === '' || commandName.startsWith('#')) return true;
  try {
    const command = Object.hasOwn(REPL_COMMANDS, commandName) ? REPL_COMMANDS[commandName] : undefined;
    if (command) return await command.run(name, json, context);
    const hint =
      formatSuggestion(commandName, Object.keys(REPL_COMMANDS)) ||
      ` To call a tool, type: call ${commandName}. "help" lists the rest.`;
    throw new CliError('usage', `"${commandName}" is not a command.${hint}`);
  } catch (error) {
    if (!(error instanceof CliError || error instanceof InvalidArgumentError)) throw error;
    const { message } = error;
    const code = error instanceof CliError ? error.code : 'usage';
    if (context.flags.json) printResult(context.flags, { type: 'refused', code, message }, () => []);
    else printFailure(message);
    return false;
  }
}
