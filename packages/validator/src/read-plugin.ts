import { join } from 'node:path';
import { isPluginScript } from '@dev3d/core/internal';
import { isDirectory } from '@dev3d/utils/file-stats';
import { toDiagnostic } from './diagnostics/findings.js';
import { detectFormat, PLUGIN_FORMATS } from './formats/formats.js';
import type { PluginFormat } from './formats/plugin-format.js';
import { rejectUnsupportedLayout } from './formats/unsupported-layout.js';
import { PluginDirectory } from './plugin-directory.js';
import type { PluginReport } from './plugin-report.js';

/** Adds the format's name to `report`, and its traits to the manifest. */
function applyFormat(format: PluginFormat, report: Omit<PluginReport, 'format'>): PluginReport {
  const { name, runtime, adapter, policies } = format;
  const { manifest } = report;
  if (!manifest || !policies) return { format: name, ...report };
  const foreign = { runtime, ...(adapter && { adapter }), ...policies, ...manifest.foreign };
  return { format: name, ...report, manifest: { ...manifest, foreign } };
}

/**
 * Validates a plugin's directory, or a plugin that is one file, without running any of its code. The format is recognised
 * from the files. An invalid plugin returns a report and never throws.
 *
 * @example
 * for (const diagnostic of readPlugin('plugins/notes').diagnostics) console.error(formatDiagnostic(diagnostic));
 */
export function readPlugin(path: string): PluginReport {
  if (isPluginScript(path) && !isDirectory(path)) {
    const format = PLUGIN_FORMATS.find(({ readScript }) => readScript);
    if (format?.readScript) return applyFormat(format, format.readScript(path));
  }
  const directory = new PluginDirectory(path);
  const { format, evidence } = detectFormat(directory);
  const result = rejectUnsupportedLayout(directory, evidence) ?? format.read(directory);
  return applyFormat(format, { ...result, directory: directory.root, inputs: [...directory.inputs] });
}

/** Completes a report that has `identityOpen`, from the adapter's description of the entry's default export. */
export function withIdentity(report: PluginReport, exported: unknown): PluginReport {
  const format = PLUGIN_FORMATS.find(({ name }) => name === report.format);
  return format?.identify?.(report, exported) ?? report;
}

/** Rejects a plugin that has `identityOpen`, because importing its entry failed with `error`. */
export function withoutIdentity({ manifest, ...report }: PluginReport, error: string): PluginReport {
  const cause = `The entry failed when it was imported, with no access, to read its id: ${error.replace(/\.?$/, '.')}`;
  const fix = 'Fix the error, or move work that needs files, the network or credentials into setup().';
  const diagnostic = toDiagnostic({ code: 'identity-unknown', path: [], cause, mend: fix });
  const file = join(report.directory, manifest?.entry ?? '');
  return { ...report, ok: false, diagnostics: [...report.diagnostics, { ...diagnostic, file }] };
}
