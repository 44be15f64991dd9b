import type { Diagnostic, PluginManifest } from '@dev3d/core';
import type { ReaderOptions } from '../plugin-reader.js';
import type { WrittenBundle } from '../write-bundle.js';

export interface PackOptions extends ReaderOptions {
  /** Signs the bundle with this Ed25519 key, in PEM. */
  privateKey?: string;
  /** Files to leave out, such as the one that the bundle will be written to. Absolute, or relative to the directory. */
  exclude?: readonly string[];
  /** Files to exempt from the secret scan. Absolute, or relative to the directory. */
  allowSecrets?: readonly string[];
  /**
   * For an untrusted directory: rejects packages outside it, through which local files could enter the bundle, and
   * reads no `.gitignore` above it.
   */
  ownPackagesOnly?: boolean;
  /** As for `buildEntry`. */
  modules?: Record<string, string>;
}

export interface PackedPlugin extends WrittenBundle {
  /** The manifest as declared in the source directory. */
  manifest: PluginManifest;
  /** `<id>-<version>.tar.gz`. A file of this form in the directory is never packed. */
  fileName: string;
  warnings: Diagnostic[];
}
