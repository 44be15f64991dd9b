import type { PluginManifest } from './manifest.js';

export interface CatalogEntry {
  manifest: PluginManifest;
  /** Absolute, or relative to the catalog. */
  downloadUrl: string;
  /** The bundle's SHA-256, in hex. */
  sha256: string;
  /** For a registry of npm packages: the package to install. Its version, checksum and id are unknown until then. */
  npmPackage?: string;
  tags?: string[];
  sizeBytes?: number;
  readme?: string;
}

/** A list of bundles that any static server can serve. */
export interface PluginCatalog {
  version: 1;
  name: string;
  homepage?: string;
  plugins: CatalogEntry[];
}
