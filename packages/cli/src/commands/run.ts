import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { Agent } from '@dev3d/agent';
import { TASK_CLASSES, TOOL_EFFECTS } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import {
  parsePositiveInteger,
  parseUsd,
  parseFraction,
  createChoiceParser,
  createListParser,
} from '../agent/option-values.js';
import { RunStream } from '../agent/run-stream.js';
import { formatTotalsLine } from '../agent/run-views.js';
import { createTerminalPrompts } from '../agent/terminal-prompts.js';
import { withAgent } from '../agent/with-agent.js';
import { defineCommand } from '../define-command.js';
import { CliError } from '../cli-error.js';
import { readStdin } from '../terminal/input.js';
import { createInterruptSignal } from '../terminal/interruption.js';
import { printToStderr, printFailure, printResult } from '../terminal/output.js';
import { allowNewlines } from '../terminal/text.js';
import { createUserOption } from '../user-option.js';

async function findLatestSessionId(agent: Agent, workspacePath: string, userId: string | undefined): Promise<string> {
  const [latestRun] = await agent.runs.list({ workspacePath, userId: userId ?? null, limit: 1 });
  if (latestRun) return latestRun.sessionId;
  throw new CliError('unknown-session', `There is no run to continue in ${workspacePath}. Omit --continue.`);
}

function streamPluginStatuses(host: PluginHost, stream: RunStream): void {
  let printedLines = new Set<string>();
  host.observe({
    status() {
      const lines = host.statuses().map(({ key, text }) => `${key}  ${text}`);
      for (const line of lines) if (!printedLines.has(line)) stream.printNote(line);
      printedLines = new Set(lines);
    },
  });
}

export default defineCommand({
  name: 'run',
  group: 'Use plugins',
  summary: 'Have a role or a pipeline work on a brief',
  details:
    'The work streams on stderr, and the outcome goes to stdout. A tool with an effect other than read needs ' +
    'approval on a terminal, and is otherwise denied unless --allow names the effect. Ctrl-C cancels the run. ' +
    'A run that does not finish has exit status 1.',
  json: 'the finished run, with its turns, artifacts and approvals.',
  examples: [
    'dev3d run "Summarise README.md"',
    'dev3d run "Fix the failing test" --allow write --budget 0.50',
    'dev3d run "Review last week" --pipeline spend-review --plugins examples',
    'dev3d run "Now shorten it" --continue',
  ],
})
  .argument('<brief>', 'the task description, or - to read it from stdin')
  .addOption(new Option('--role <id>', 'a hired role (default: an assistant with every tool)').conflicts('pipeline'))
  .option('--pipeline <id>', "a plugin's pipeline")
  .option(
    '--allow <effect>',
    'write, process or external, without a prompt; repeatable',
    createListParser(createChoiceParser(TOOL_EFFECTS)),
  )
  .addOption(new Option('--continue', 'continue the latest session in this workspace').conflicts('session'))
  .option('--session <id>', 'continue that session')
  .addOption(createUserOption())
  .option('--prompt <name>', "a plugin's prompt template, with the brief as its arguments")
  .option('--budget <usd>', 'the maximum cost of the run, in US dollars', parseUsd)
  .option('--max-steps <n>', 'the maximum number of model calls in one turn', parsePositiveInteger)
  .option('--model <id>', 'use this model and no other')
  .option(
    '--task-class <class>',
    'what kind of work it is, for routing (default: coding)',
    createChoiceParser(TASK_CLASSES),
  )
  .option('--complexity <n>', "from 0 to 1, for a role's escalation", parseFraction)
  .option(
    '--tag <tag>',
    'enables the stages that require this tag; repeatable',
    createListParser((tag) => tag.trim()),
  )
  .action(async (briefArgument, options, command) => {
    const brief = briefArgument === '-' ? await readStdin() : briefArgument;
    const {
      role: roleId,
      pipeline: pipelineId,
      budget: budgetUsd,
      tag: tags,
      session,
      user: userId,
      continue: continueLatest,
      ...runOptions
    } = options;
    if (brief.trim() === '' && !runOptions.prompt)
      throw new InvalidArgumentError('The brief is empty. Describe the task.');
    const attended = process.stdin.isTTY && process.stderr.isTTY && briefArgument !== '-';
    const signal = createInterruptSignal();

    await withAgent(
      command,
      async (agent, flags, host) => {
        const stream = new RunStream(pipelineId !== undefined);
        const handlePromptEvent = createTerminalPrompts(agent, stream);
        streamPluginStatuses(host, stream);
        const sessionId = continueLatest ? await findLatestSessionId(agent, host.paths.workspaceRoot, userId) : session;
        const run = await agent.run(
          { ...runOptions, brief, roleId, pipelineId, budgetUsd, tags, sessionId, userId, attended },
          {
            signal,
            onEvent(event) {
              stream.printEvent(event);
              handlePromptEvent(event);
            },
          },
        );
        const isOutcomeOnScreen = process.stdout.isTTY && process.stderr.isTTY && pipelineId === undefined;
        if (flags.json || (run.outcome && !isOutcomeOnScreen))
          printResult(flags, run, () => [allowNewlines(run.outcome?.trimEnd() ?? '')]);
        printToStderr([formatTotalsLine(run)]);
        if (run.error !== null) printFailure(run.error);
        if (run.status !== 'done') process.exitCode = 1;
      },
      { pluginLogs: true },
    );
  });
