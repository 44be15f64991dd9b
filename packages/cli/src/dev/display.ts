import type { PluginRecord } from '@dev3d/core';
import type { GlobalOptions } from '../define-command.js';
import { printToStderr, printResult } from '../terminal/output.js';
import { pluralize, indentContinuation, toSingleLine, styled, type Line } from '../terminal/text.js';
import { formatDiagnostics } from '../views/diagnostics.js';
import { formatLogLine } from '../views/logs.js';
import type { Prompt } from './prompt.js';
import type { LoadOutcome, SessionListener } from './session.js';

function formatLoaded({ id, manifest, toolNames, access }: PluginRecord, ms: number): Line[] {
  const tools = toolNames.length > 0 ? `, ${pluralize(toolNames.length, 'tool')}` : '';
  const cannotWrite = manifest.access?.workspace === 'write' && access.workspace !== 'write';
  return [
    [styled('green', 'loaded'), toSingleLine(`  ${id} ${manifest.version}${tools}, in ${ms} ms`)],
    ...(cannotWrite
      ? ["  To let it write, pass a workspace outside the plugin's directory: --workspace <directory>"]
      : []),
  ];
}

function formatOutcome(outcome: LoadOutcome): Line[] {
  if (outcome.type === 'loaded') return formatLoaded(outcome.record, outcome.ms);
  const { error, diagnostics, remediations, serving } = outcome;
  const nextStep =
    remediations.length > 0 ? 'Run that in another terminal, then type "reload".' : 'Waiting for a change.';
  const state = serving ? 'The last working version is still running.' : nextStep;
  return [
    ...formatDiagnostics(diagnostics),
    [styled('red', 'failed'), '  ', indentContinuation(`${error}\n${state}`, '        ')],
  ];
}

/** Prints logs and load outcomes above the prompt line. */
export function createDisplay(flags: GlobalOptions, prompt: Prompt): SessionListener {
  return {
    log: (entry) => {
      if (entry.scope === 'host' && entry.level === 'debug' && !flags.verbose) return;
      prompt.printAbove(() => printToStderr([formatLogLine(entry)]));
    },
    outcome: (outcome) => {
      prompt.printAbove(() =>
        flags.json ? printResult(flags, outcome, () => []) : printToStderr(formatOutcome(outcome)),
      );
    },
  };
}
