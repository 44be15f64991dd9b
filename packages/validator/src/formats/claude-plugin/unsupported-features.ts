import type { Diagnostic } from '@dev3d/core';
import { createFileDiagnostic } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import { CLAUDE_MANIFEST, type ClaudeManifest } from './manifest.js';

interface UnsupportedFeature {
  name: string;
  field?: keyof ClaudeManifest;
  path?: string;
  fix?: string;
}

const UNSUPPORTED_FEATURES: UnsupportedFeature[] = [
  { name: 'language servers', field: 'lspServers', path: '.lsp.json' },
  { name: 'workflows', field: 'workflows', path: 'workflows' },
  { name: 'output styles', field: 'outputStyles', path: 'output-styles' },
  { name: 'themes', field: 'themes', path: 'themes' },
  { name: 'monitors', field: 'monitors', path: 'monitors/monitors.json' },
  { name: 'experimental components', field: 'experimental' },
  { name: 'channels', field: 'channels' },
  { name: "executables for the Bash tool's PATH", path: 'bin' },
  { name: 'default settings for Claude Code', path: 'settings.json' },
  { name: 'dependencies on other plugins', field: 'dependencies', fix: 'Install each of them separately.' },
];

/** Returns a warning for each feature of Claude Code that the plugin has and this host does not implement. */
export function findUnsupportedFeatures(directory: PluginDirectory, manifest: ClaudeManifest): Diagnostic[] {
  const createWarning = (file: string, cause: string, fix = 'The rest of the plugin is loaded.'): Diagnostic =>
    createFileDiagnostic(directory.getDisplayPath(file), { code: 'feature-unsupported', cause, mend: fix });
  const warnings = UNSUPPORTED_FEATURES.flatMap(({ name, field, path, fix }) => {
    const cause = `The plugin has ${name}, which have no effect here.`;
    if (field !== undefined && manifest[field] !== undefined) return createWarning(CLAUDE_MANIFEST, cause, fix);
    return path !== undefined && directory.has(path) ? createWarning(path, cause, fix) : [];
  });
  if (manifest.defaultEnabled !== false) return warnings;
  const fix = 'Install it with --disabled to keep it off.';
  return [...warnings, createWarning(CLAUDE_MANIFEST, '"defaultEnabled": false has no effect here.', fix)];
}
