import { findUnsupportedLayout } from '@dev3d/core/internal';
import { createFileDiagnostic } from '../diagnostics/findings.js';
import type { PluginDirectory } from '../plugin-directory.js';
import type { ReadResult } from '../plugin-report.js';
import type { EVIDENCE_KINDS } from './plugin-format.js';

/** Returns an error that names the directory's layout, unless the `evidence` for a supported format is stronger. */
export function rejectUnsupportedLayout(
  directory: PluginDirectory,
  evidence: (typeof EVIDENCE_KINDS)[number] | undefined,
): ReadResult | undefined {
  if (evidence !== undefined && evidence !== 'defaultPaths' && evidence !== 'unreadableManifest') return undefined;
  const layout = findUnsupportedLayout(directory);
  if (!layout || (evidence === 'defaultPaths' && !layout.isManifest)) return undefined;
  const finding = { code: 'layout-unsupported', cause: layout.cause, mend: layout.fix } as const;
  return { ok: false, diagnostics: [createFileDiagnostic(directory.getDisplayPath(layout.file), finding)] };
}
