import { API_VERSION, type CatalogEntry } from '@dev3d/core';
import { createEmptyContributions } from '@dev3d/core/internal';
import { readJson } from '@dev3d/validator';
import { MAX_CATALOG_BYTES } from '@dev3d/validator/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { HostError } from '../../../api/errors.js';
import type { FetchOptions } from '../../../api/installer.js';
import { withoutCredentials } from '../../../store/origins.js';
import type { CatalogKind, CatalogListing } from '../catalog-kind.js';
import { parseDownloadUrl } from '../download.js';
import { downloadCatalogFile } from '../static-catalog.js';
import { fetchRegistryServer } from './fetch-server.js';
import { parseRegistryServer, type RegistryServer } from './server-record.js';

const LIST_PATH = /\/v0(?:\.1)?\/servers\/?$/;
const PAGE_SIZE = 100;
const MAX_PAGES = 2_000;

async function fetchPage(url: URL, options: FetchOptions): Promise<{ records: unknown[]; nextCursor?: string }> {
  const { bytes } = await downloadCatalogFile(url, options);
  const { ok, value, diagnostics } = readJson(bytes, 'page', { maxBytes: MAX_CATALOG_BYTES });
  if (!ok)
    throw new HostError(
      'source-failed',
      `${withoutCredentials(url.href)} is not an MCP registry. ${diagnostics.at(-1)?.message ?? ''}`,
    );
  if (!isRecord(value) || !Array.isArray(value.servers))
    throw new HostError(
      'source-failed',
      `${withoutCredentials(url.href)} is not an MCP registry: it returned no "servers" list.`,
    );
  const nextCursor = isRecord(value.metadata) ? value.metadata.nextCursor : undefined;
  return {
    records: value.servers,
    nextCursor: typeof nextCursor === 'string' && nextCursor !== '' ? nextCursor : undefined,
  };
}

/** Yields the record of each server's latest version. */
async function* fetchRecords(url: URL, options: FetchOptions): AsyncGenerator {
  const pageUrl = new URL(url);
  pageUrl.searchParams.set('version', 'latest');
  pageUrl.searchParams.set('limit', String(PAGE_SIZE));
  const usedCursors = new Set<string>();
  for (;;) {
    const { records, nextCursor } = await fetchPage(pageUrl, options);
    yield* records;
    if (nextCursor === undefined) return;
    if (usedCursors.has(nextCursor) || usedCursors.size >= MAX_PAGES)
      throw new HostError(
        'source-failed',
        `${withoutCredentials(url.href)} repeats a page, or has more than ${MAX_PAGES}.`,
      );
    usedCursors.add(nextCursor);
    pageUrl.searchParams.set('cursor', nextCursor);
  }
}

/** The bundle is built at install, so the entry has no download URL or checksum. */
function toCatalogEntry({ id, title, version, description, distribution }: RegistryServer): CatalogEntry {
  const contributes = createEmptyContributions();
  return {
    manifest: {
      id,
      name: title,
      version,
      description,
      apiVersion: API_VERSION,
      permissions: ['tools'],
      settings: [],
      contributes,
    },
    downloadUrl: '',
    sha256: '',
    tags: ['mcp', distribution.kind],
  };
}

async function fetchListing(location: string, options: FetchOptions): Promise<CatalogListing> {
  const url = parseDownloadUrl(location);
  const serverById = new Map<string, RegistryServer>();
  const ambiguousIds = new Set<string>();
  let recordCount = 0;
  for await (const record of fetchRecords(url, options)) {
    recordCount++;
    const server = parseRegistryServer(record);
    if (!server) continue;
    // "a.b/c" and "a/b.c" have the same id, and may have different publishers.
    if ((serverById.get(server.id) ?? server).name !== server.name) ambiguousIds.add(server.id);
    serverById.set(server.id, server);
  }
  for (const id of ambiguousIds) serverById.delete(id);
  const omittedCount = recordCount - serverById.size;
  return {
    version: 1,
    name: url.host,
    url: url.href,
    plugins: Array.from(serverById.values(), toCatalogEntry),
    warnings:
      omittedCount > 0
        ? [
            `${omittedCount} of ${recordCount} servers are left out: they are invalid, or have no npm package, bundle or remote URL.`,
          ]
        : [],
    fetchEntry: ({ manifest }, entryOptions) =>
      fetchRegistryServer(serverById.get(manifest.id) as RegistryServer, url, entryOptions),
  };
}

/** The list API of an MCP registry. */
export const mcpRegistryKind: CatalogKind = {
  matches: (location) => /^https?:/.test(location) && LIST_PATH.test(URL.parse(location)?.pathname ?? ''),
  fetchListing,
};
