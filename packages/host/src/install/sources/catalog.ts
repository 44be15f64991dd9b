import type { CatalogEntry } from '@dev3d/core';
import { findNewestVersion, isCompatibleEntry } from '@dev3d/validator/internal';
import type { FetchOptions } from '../../api/installer.js';
import type { CatalogKind, CatalogListing } from './catalog-kind.js';
import { claudeMarketplaceKind } from './claude-marketplace/kind.js';
import { mcpRegistryKind } from './mcp-registry/listing.js';
import { fetchStaticCatalog } from './static-catalog.js';

/** The first kind that matches a location is used. Any other location is a static catalog file. */
const CATALOG_KINDS: readonly CatalogKind[] = [mcpRegistryKind, claudeMarketplaceKind];

export interface FetchedCatalog extends CatalogListing {
  /** Every version, by id. */
  versions: Map<string, CatalogEntry[]>;
}

export async function fetchCatalog(location: string, options: FetchOptions = {}): Promise<FetchedCatalog> {
  const fetchListing = CATALOG_KINDS.find(({ matches }) => matches(location))?.fetchListing ?? fetchStaticCatalog;
  const listing = await fetchListing(location, options);
  return { ...listing, versions: Map.groupBy(listing.plugins, ({ manifest }) => manifest.id) };
}

/** Returns the newest of one plugin's `entries` that satisfies `range` and is compatible with this host. */
export function chooseEntry(entries: CatalogEntry[], range?: string): CatalogEntry | undefined {
  const compatibleEntries = entries.filter(({ manifest }) => isCompatibleEntry(manifest));
  const version = findNewestVersion(
    compatibleEntries.map(({ manifest }) => manifest.version),
    range,
  );
  return compatibleEntries.find(({ manifest }) => manifest.version === version);
}
