import { existsSync, statSync } from 'node:fs';
import { join, normalize, resolve, sep } from 'node:path';
import type { BundleReport } from '@dev3d/bundle';
import { MANIFEST_FILES } from '@dev3d/core';
import { isPluginScript } from '@dev3d/core/internal';
import { readBundleFile, prefixDiagnosticPaths } from '../bundle-file.js';
import { defineCommand } from '../define-command.js';
import { readAndIdentifyPlugin } from '../identify-plugin.js';
import { CliError } from '../cli-error.js';
import { printResult } from '../terminal/output.js';
import { toSingleLine, styled, type Line } from '../terminal/text.js';
import { resolvePathArgument } from '../path-arguments.js';
import { ANNOTATIONS_HELP, printAnnotations } from '../views/annotations.js';
import { formatDiagnostics } from '../views/diagnostics.js';
import { formatProblemCounts } from '../views/problem-counts.js';

function formatSummary(path: string, { ok, manifest, diagnostics }: BundleReport): Line {
  const summaryParts = [
    ...(manifest ? [`${manifest.id} ${manifest.version}`] : []),
    ...formatProblemCounts(diagnostics),
  ];
  return [
    ok ? styled('green', 'valid') : styled('red', 'invalid'),
    toSingleLine(`  ${path}: ${summaryParts.join(', ')}`),
  ];
}

async function validateBundleFile(path: string): Promise<BundleReport> {
  const { validateBundle } = await import('@dev3d/bundle');
  try {
    const report = await validateBundle(readBundleFile(path), { read: readAndIdentifyPlugin });
    return { ...report, diagnostics: prefixDiagnosticPaths(path, report.diagnostics) };
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    const { code, message } = error;
    return { ok: false, format: 'dev3d', diagnostics: [{ severity: 'error', code, field: '', message, mend: '' }] };
  }
}

function validatePath(path: string): Promise<BundleReport> {
  const manifestFile = MANIFEST_FILES.findLast((name) => resolve(path).endsWith(sep + normalize(name)));
  if (manifestFile !== undefined) return readAndIdentifyPlugin(join(path, manifestFile.replace(/[^/]+/g, '..')));
  const isBundle = existsSync(path) ? statSync(path).isFile() && !isPluginScript(path) : /\.(tar\.gz|tgz)$/i.test(path);
  return isBundle ? validateBundleFile(path) : readAndIdentifyPlugin(path);
}

export default defineCommand({
  name: 'validate',
  group: 'Write plugins',
  summary: 'Check plugins or bundles without starting them',
  details:
    'An error makes the plugin invalid, and the exit status is 1. A warning drops at most the one entry that it names. ' +
    "No code runs, except that an Alisio plugin's entry is imported, in a sandbox with no access, to read its id.",
  json: 'a line for each path, {path, ok, format, manifest, diagnostics}.',
  examples: ['dev3d validate .', 'dev3d validate plugins/* --json', 'dev3d validate acme.notes-1.0.0.tar.gz'],
})
  .argument('<path...>', "a plugin's directory, its manifest, or a bundle")
  .option('--annotations', ANNOTATIONS_HELP)
  .action(async (paths, { annotations }, command) => {
    const flags = command.optsWithGlobals();
    for (const path of paths) {
      const report = await validatePath(resolvePathArgument(path));
      const { ok, format, manifest = null, diagnostics } = report;
      if (!ok) process.exitCode = 1;
      if (annotations) printAnnotations(flags, diagnostics);
      printResult(flags, { path, ok, format, manifest, diagnostics }, () => [
        ...formatDiagnostics(diagnostics),
        formatSummary(path, report),
      ]);
    }
  });
