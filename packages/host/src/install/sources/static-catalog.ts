import { readCatalog } from '@dev3d/validator';
import { MAX_CATALOG_BYTES } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import { withoutCredentials } from '../../store/origins.js';
import { getMaxBundleBytes } from './candidate.js';
import { CATALOG_TIMEOUT_MS, type CatalogListing } from './catalog-kind.js';
import { download, parseDownloadUrl } from './download.js';

export const CATALOG_FILE = 'catalog.json';

/** The returned `url` is after redirects. */
export function downloadCatalogFile(url: URL, options: FetchOptions): Promise<{ bytes: Buffer; url: URL }> {
  const { timeoutMs = CATALOG_TIMEOUT_MS } = options;
  return download(url, { ...options, timeoutMs, maxBytes: MAX_CATALOG_BYTES, gzip: true });
}

/** The catalog's sha256 fixes the content, but the operator has added only the catalog's origin. */
function listOriginWarnings(bundleUrls: URL[], catalogUrl: URL): string[] {
  const bundleOrigins = new Set(bundleUrls.map(({ origin }) => origin));
  bundleOrigins.delete(catalogUrl.origin);
  return Array.from(
    bundleOrigins,
    (origin) => `Its bundle was downloaded from ${origin}, and not from its catalog's origin, ${catalogUrl.origin}.`,
  );
}

/** Fetches and validates a catalog file. `catalog.json` is appended to a URL that ends in a slash. */
export async function fetchStaticCatalog(catalogUrl: string, options: FetchOptions): Promise<CatalogListing> {
  const url = parseDownloadUrl(catalogUrl);
  if (url.pathname.endsWith('/')) url.pathname += CATALOG_FILE;
  const { bytes, url: baseUrl } = await downloadCatalogFile(url, options);
  const result = readCatalog(bytes, withoutCredentials(url.href));
  if (!result.ok) throw new HostError('source-failed', result.problem);
  return {
    ...result.catalog,
    url: url.href,
    warnings: result.warnings,
    async fetchEntry({ manifest, downloadUrl, sha256 }, entryOptions) {
      const bundleUrl = parseDownloadUrl(downloadUrl, baseUrl);
      const bundle = await download(bundleUrl, { ...entryOptions, maxBytes: getMaxBundleBytes() });
      return {
        bytes: bundle.bytes,
        origin: { kind: 'catalog', location: url.href },
        warnings: listOriginWarnings([bundleUrl, bundle.url], url),
        expected: { id: manifest.id, version: manifest.version, sha256 },
      };
    },
  };
}
