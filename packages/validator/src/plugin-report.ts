import type { PluginFormatName } from '@dev3d/core';
import type { ManifestReport } from './formats/dev3d/validate.js';

/** Where a format names its entry, so that the packer can substitute a compiled entry. */
export interface EntryDeclaration {
  file: string;
  key: string;
  /** The file's other fields, for a plugin that has no such file yet. */
  blank?: Record<string, unknown>;
}

export interface PluginReport extends ManifestReport {
  format: PluginFormatName;
  /** The declared id if the id itself is valid, even if the plugin is rejected. Absent while `identityOpen` is set. */
  id?: string;
  /** Absolute: the directory that the manifest's paths are relative to. */
  directory: string;
  /** The plugin is one file, and the rest of `directory` is not its own. */
  isSingleFile?: true;
  entryDeclaration?: EntryDeclaration;
  /** For a plugin that is named after its directory: the manifest, by path, that keeps that name in a bundle. */
  generatedFiles?: Record<string, string>;
  /** Every absolute path, existing or not, whose change could change this report. */
  inputs: string[];
}

/** The result of a format's reader. */
export type ReadResult = Omit<PluginReport, 'format' | 'directory' | 'inputs'>;
