import type { PreflightReport } from '@dev3d/testing';
import { defineCommand, createRepeatableParser } from '../define-command.js';
import { printToStderr, printResult } from '../terminal/output.js';
import { pluralize, toSingleLine, styled, type Line } from '../terminal/text.js';
import { resolvePathArgument } from '../path-arguments.js';
import { parseKeyValue, parseSettingValue, createIntegerParser } from '../value-arguments.js';
import { ANNOTATIONS_HELP, printAnnotations } from '../views/annotations.js';
import { formatDiagnostics } from '../views/diagnostics.js';
import { formatLogLine } from '../views/logs.js';
import { formatProblemCounts } from '../views/problem-counts.js';

function formatReport(path: string, { ok, passed, skipped, diagnostics }: PreflightReport): Line[] {
  const summaryParts = [`${pluralize(passed.length, 'check')} passed`, ...formatProblemCounts(diagnostics)];
  if (skipped.length > 0) summaryParts.push(`${skipped.length} skipped`);
  return [
    ...passed.map((check) => [styled('green', 'ok    '), toSingleLine(check)]),
    ...skipped.map((check) => [styled('yellow', 'skip  '), toSingleLine(check)]),
    ...(passed.length > 0 ? [''] : []),
    ...formatDiagnostics(diagnostics),
    [ok ? styled('green', 'passed') : styled('red', 'failed'), toSingleLine(`  ${path}: ${summaryParts.join(', ')}`)],
  ];
}

/** The report has a diagnostic for the error and for each warning on the plugin's record. */
function repeatsDiagnostic({ problem }: PreflightReport['logs'][number]): boolean {
  return problem?.code === 'plugin-error' || problem?.code === 'plugin-warning';
}

export default defineCommand({
  name: 'test',
  group: 'Write plugins',
  summary: 'Start a plugin in the sandbox, call each of its tools, and stop it',
  details:
    "Each tool's arguments are generated from its schema. The calls are repeated on the packed bundle, and the results compared. " +
    'The plugin gets a temporary workspace and, whatever its manifest ' +
    'declares, no network, child processes, other files, settings or secrets except those passed here. An error has exit status 1.',
  json: 'a line for each directory, {path, ok, errors, warnings, passed, skipped, diagnostics, logs}.',
  examples: ['dev3d test .', 'dev3d test . --secret token=for-the-test --setting limit=5 --strict --annotations'],
})
  .argument('[directory...]', "a plugin's directory (default: the current one)")
  .option('--setting <key=value>', 'a setting; repeatable', createRepeatableParser())
  .option('--secret <key=value>', 'a secret, or a declared environment variable; repeatable', createRepeatableParser())
  .option('--network <host>', 'allow connecting to name, name:port, *.name or *; repeatable', createRepeatableParser())
  .option('--read <path>', 'allow reading a file or directory; repeatable', createRepeatableParser(resolvePathArgument))
  .option(
    '--write <path>',
    'allow writing a file or directory; repeatable',
    createRepeatableParser(resolvePathArgument),
  )
  .option('--spawn', 'allow spawning child processes')
  .option('--timeout <ms>', "each call's timeout (default: 10000)", createIntegerParser('milliseconds', 2 ** 31 - 1))
  .option('--strict', 'fail on warnings too')
  .option('--annotations', ANNOTATIONS_HELP)
  .action(async (paths, { setting = [], secret = [], timeout, strict, annotations, ...grants }, command) => {
    const flags = command.optsWithGlobals();
    const settingPairs = setting.map((text) => parseKeyValue(text, '--setting'));
    const secrets = Object.fromEntries(secret.map((text) => parseKeyValue(text, '--secret')));
    const [{ validatePlugin }, { readPlugin }] = await Promise.all([
      import('@dev3d/testing'),
      import('@dev3d/validator'),
    ]);
    for (const path of paths.length > 0 ? paths : ['.']) {
      const directory = resolvePathArgument(path);
      const { manifest } = readPlugin(directory);
      const settings = Object.fromEntries(
        settingPairs.map(([key, text]) => [key, parseSettingValue(key, text, manifest)]),
      );
      const report = await validatePlugin(directory, { settings, secrets, grants, timeoutMs: timeout });
      if (strict && report.warnings.length > 0) report.ok = false;
      if (!report.ok) process.exitCode = 1;
      const relevantLogs =
        report.diagnostics.length > 0 ? report.logs.filter((entry) => !repeatsDiagnostic(entry)) : [];
      printToStderr((flags.verbose ? report.logs : flags.json ? [] : relevantLogs).map(formatLogLine));
      if (annotations) printAnnotations(flags, report.diagnostics);
      printResult(flags, { path, ...report }, () => formatReport(path, report));
    }
  });
