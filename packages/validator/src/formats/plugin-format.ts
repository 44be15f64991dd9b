import type { EntryAdapter, FormatPolicies, PluginFormatName } from '@dev3d/core';
import type { CatalogResult } from '../catalog/catalog-result.js';
import type { PluginDirectory } from '../plugin-directory.js';
import type { PluginReport, ReadResult } from '../plugin-report.js';

/**
 * The kinds of evidence for a format, strongest first. Several formats name their manifest `plugin.json`, and an
 * invalid manifest must still reach the reader of the format that it resembles most. `defaultPaths` is for a plugin
 * that has no manifest, and `unreadableManifest` for a file that has a manifest's name but is not JSON.
 */
export const EVIDENCE_KINDS = [
  'schemaUrl',
  'distinctiveFields',
  'typicalFields',
  'layout',
  'manifestFile',
  'defaultPaths',
  'unreadableManifest',
] as const;

/** Everything that distinguishes one plugin format from the others. */
export interface PluginFormat {
  /** The `format` of reports and records. */
  name: PluginFormatName;
  /** A predicate for each kind of evidence. One runs only if nothing stronger matched, which saves file reads. */
  detect: Partial<Record<(typeof EVIDENCE_KINDS)[number], (directory: PluginDirectory) => boolean>>;
  /** Validates the plugin's files and converts them to a manifest. Runs none of the plugin's code. */
  read: (directory: PluginDirectory) => ReadResult;
  /** `module` runs the manifest's `entry`; `mcp` runs or connects to the servers in `foreign.servers`. */
  runtime: 'module' | 'mcp';
  /** For a `module` format whose entry does not export `activate`. */
  adapter?: EntryAdapter;
  /** Copied to the manifest's `foreign` field, where the host reads them. Absent for the native format. */
  policies?: FormatPolicies;
  /** For a format that allows a plugin to be a single script. */
  readScript?: (path: string) => Omit<PluginReport, 'format'>;
  /** For a format whose id and version are in its code: completes `report` from the entry's default export. */
  identify?: (report: PluginReport, exported: unknown) => PluginReport;
  /** For a format with its own registry file. Returns undefined if `document` is not such a file. */
  readCatalog?: (document: unknown, file: string) => CatalogResult | undefined;
}
