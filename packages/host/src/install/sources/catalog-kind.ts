import type { CatalogEntry, PluginCatalog } from '@dev3d/core';
import type { FetchOptions } from '../../api/installer.js';
import type { InstalledVersion } from '../../store/installs.js';
import type { Candidate } from './candidate.js';

export const CATALOG_TIMEOUT_MS = 30_000;

/** The entries of one catalog source, and the operations on them. */
export interface CatalogListing extends PluginCatalog {
  /** The normalised location, which is stored and fetched again. */
  url: string;
  warnings: string[];
  /** The candidate's origin must be `{ kind: 'catalog', location: url }`, so that upgrades query this catalog. */
  fetchEntry: (entry: CatalogEntry, options: FetchOptions) => Promise<Candidate>;
  /**
   * For a catalog whose entries have no comparable versions. Returns a label for the available release, or undefined if
   * `installed` is current.
   */
  findUpdate?: (entry: CatalogEntry, installed: InstalledVersion, options: FetchOptions) => Promise<string | undefined>;
}

/** One kind of catalog source. */
export interface CatalogKind {
  /** Whether `location`, as the operator entered it or as it is stored, is of this kind. */
  matches: (location: string) => boolean;
  fetchListing: (location: string, options: FetchOptions) => Promise<CatalogListing>;
}
