import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { readBundle, validateBundle } from '@dev3d/bundle';
import type { CatalogEntry, PluginCatalog } from '@dev3d/core';
import { readCatalog } from '@dev3d/validator';
import { compareVersions } from '@dev3d/validator/internal';
import { writeAtomically } from '@dev3d/utils/atomic-write';
import { HostError } from '../../api/errors.js';
import { createOptionError } from '../../api/option-problem.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import { identifyPlugin } from '../identify-plugin.js';
import { CATALOG_FILE } from './static-catalog.js';
import { readBundleFile } from './directory.js';
import { formatErrorDiagnostics } from '../../registry/plugin-definition.js';

const MAX_README_LENGTH = 16_384;

export interface BuiltCatalog {
  file: string;
  catalog: PluginCatalog;
  /** The bundles that were rejected, and are not in the catalog. */
  // eslint-disable-next-line dev3d/vocabulary -- a public field, also in the JSON output of `dev3d catalog`
  refused: { file: string; error: string }[];
}

const isIgnoredName = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

const formatRelease = ({ manifest }: CatalogEntry): string => `${manifest.id} ${manifest.version}`;

const compareByIdThenNewest = ({ manifest: left }: CatalogEntry, { manifest: right }: CatalogEntry): number => {
  if (left.id === right.id) return compareVersions(right.version, left.version);
  return left.id < right.id ? -1 : 1;
};

function readExistingCatalog(file: string): PluginCatalog | undefined {
  if (!existsSync(file)) return undefined;
  const result = readCatalog(readFileSync(file), file);
  if (result.ok) return result.catalog;
  throw new HostError(
    'invalid-source',
    `${result.problem}\nThe file was not changed. Fix it, or delete it to build a new catalog.`,
  );
}

async function readBundleMetadata(bytes: Uint8Array): Promise<Pick<CatalogEntry, 'manifest' | 'readme'>> {
  const { manifest, diagnostics } = await validateBundle(bytes, { read: identifyPlugin });
  if (!manifest) throw new Error(formatErrorDiagnostics(diagnostics).join('\n'));
  const readme = (await readBundle(bytes)).files.find(({ path }) => /^readme\.md$/i.test(path));
  return { manifest, readme: readme && new TextDecoder().decode(readme.data).slice(0, MAX_README_LENGTH) };
}

/**
 * Writes `catalog.json` for the bundles in `directory` and its subdirectories. An existing entry with the same sha256 is
 * kept with its tags, even if it targets another host version. So is an entry whose `downloadUrl` is absolute. A new
 * version inherits the tags of the plugin's newest existing entry. Other content for a listed version is rejected.
 */
export async function buildCatalog(
  directory: string,
  options: { name?: string; homepage?: string } = {},
): Promise<BuiltCatalog> {
  const root = resolve(directory);
  const file = join(root, CATALOG_FILE);
  const existingCatalog = readExistingCatalog(file);
  const { name: title = existingCatalog?.name ?? basename(root), homepage = existingCatalog?.homepage } = options;
  if (title.trim() === '') throw createOptionError('invalid-source', "The catalog's name is empty.", 'name');
  const existingEntries = existingCatalog?.plugins.toSorted(compareByIdThenNewest).reverse() ?? [];
  const entriesBySha256 = new Map(existingEntries.map((entry) => [entry.sha256, entry]));
  const publishedByRelease = new Map(existingEntries.map((entry) => [formatRelease(entry), entry]));
  const newestTags = new Map(existingEntries.map(({ manifest, tags }) => [manifest.id, tags]));
  const bundlePaths = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(?:tar\.gz|tgz)$/i.test(name) && !name.split(sep).some(isIgnoredName))
    .sort();
  if (bundlePaths.length === 0 && !existingCatalog)
    throw new HostError('invalid-source', `${root} contains no .tar.gz or .tgz file. Make bundles with: dev3d pack`);

  const entriesByRelease = new Map<string, CatalogEntry>();
  const rejected: BuiltCatalog['refused'] = [];
  for (const name of bundlePaths) {
    try {
      const bytes = readBundleFile(join(root, name));
      const sha256 = hash('sha256', bytes);
      const downloadUrl = name.split(sep).map(encodeURIComponent).join('/');
      const metadata = entriesBySha256.get(sha256) ?? (await readBundleMetadata(bytes));
      const tags = newestTags.get(metadata.manifest.id);
      const entry = { tags, ...metadata, downloadUrl, sha256, sizeBytes: bytes.length };
      const release = formatRelease(entry);
      const published = publishedByRelease.get(release);
      if (published && published.sha256 !== sha256) {
        // The entry stays, so that the next build rejects the bundle too.
        entriesByRelease.getOrInsert(release, published);
        throw new Error(
          `${release} is already published with other content (sha256 ${published.sha256}). Restore that bundle, and give this one a new version.`,
        );
      }
      const duplicate = entriesByRelease.get(release);
      if (duplicate && duplicate.sha256 !== sha256)
        throw new Error(`${release} is also in ${duplicate.downloadUrl}, with other content. Give one a new version.`);
      if (!duplicate || duplicate === published) entriesByRelease.set(release, entry);
    } catch (error) {
      rejected.push({ file: name, error: getErrorMessage(error) });
    }
  }
  const remoteEntries = existingEntries.filter(
    (entry) => /^https?:/.test(entry.downloadUrl) && !entriesByRelease.has(formatRelease(entry)),
  );
  const plugins = [...entriesByRelease.values(), ...remoteEntries].sort(compareByIdThenNewest);
  const catalog: PluginCatalog = { version: 1, name: title, homepage, plugins };
  await writeAtomically(file, `${JSON.stringify(catalog, null, 2)}\n`, { mode: 0o644 });
  return { file, catalog, refused: rejected };
}
