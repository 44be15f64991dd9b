import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Diagnostic } from '@dev3d/core';
import { listDefinitionFiles, listStdioServers } from '@dev3d/core/internal';
import { readPlugin, type PluginReport } from '@dev3d/validator';
import type { BundleFile } from '../archive/listing.js';
import { BundleError } from '../bundle-error.js';
import { createWarningDiagnostic } from '../diagnostics.js';
import { PACKAGE_RECORD_PATH } from '../package-record.js';
import { toPortablePath } from '../paths.js';
import { readPrivateKey } from '../signing/keys.js';
import { SIGNATURE_FILE, appendSignature } from '../signing/signature.js';
import { compareByPath, writeBundle } from '../write-bundle.js';
import type { CompiledEntry, EntryOptions } from './compiled-entry.js';
import { findCredentialFile, reportSecret } from './credential-files.js';
import { listFiles, readDiskFile, type DiskFile } from './directory-files.js';
import { listGeneratedFiles } from './generated-files.js';
import { createHomeFileTest } from './home-directory.js';
import { readRepositoryRules } from './ignore-rules.js';
import { createPackageRecord, warnAboutUndeclaredAddon } from './native-files.js';
import type { PackedPlugin, PackOptions } from './pack-types.js';
import { findSecret } from './secrets.js';

/** An id or version of another format may contain any character. */
const sanitizeFileName = (text: string) => text.replace(/[^\w.-]+/g, '-').replace(/^[.-]+/, '') || 'plugin';

export async function packDirectory(path: string, options: PackOptions): Promise<PackedPlugin> {
  const key = options.privateKey === undefined ? undefined : readPrivateKey(options.privateKey);
  const report = await (options.read ?? readPlugin)(path);
  const { ok, manifest, diagnostics, directory } = report;
  if (!ok || !manifest) throw new BundleError(diagnostics);

  const root = realpathSync.native(directory);
  const toRelativePaths = (paths: readonly string[] = []) =>
    new Set(paths.map((item) => toPortablePath(directory, resolve(directory, item))));
  const excluded = toRelativePaths(options.exclude).add(SIGNATURE_FILE);
  const fileNamePrefix = `${sanitizeFileName(manifest.id)}-`;
  const isEarlierBundle = (name: string) => name.startsWith(fileNamePrefix) && /^[^/]*\.tar\.gz$/.test(name);
  const isExcluded = (name: string) => excluded.has(name) || isEarlierBundle(name);
  // An install unpacks into a scratch directory, which may be inside an unrelated repository.
  const inheritedRules = options.ownPackagesOnly ? [] : readRepositoryRules(root);
  const listed = report.isSingleFile ? [] : listFiles(root, { useIgnoreFiles: true, inheritedRules, isExcluded });

  const compiled = await compileIfCode(report, { ...options, isNamedByEntry: resolve(path) !== directory });
  const listedPaths = new Set(listed.map((file) => file.path));
  const ignoredSources = compiled.sources.filter((file) => !listedPaths.has(file.path)).sort(compareByPath);
  const manifests = listManifestFiles(report).map((name) => ({ path: name, source: join(root, name) }));
  const included = [
    ...manifests,
    ...listed,
    ...listRepackedPackages(root),
    ...compiled.files,
    ...listGeneratedFiles(report),
  ];
  const packed = new Map([...included, ...createPackageRecord(included)].map((file) => [file.path, file]));

  // Inlined files reach the bundle transformed, so their originals on disk are scanned for secrets.
  const inlinedFiles = [...manifests, ...ignoredSources].filter((file) => !('source' in (packed.get(file.path) ?? {})));
  const files = readWithoutSecrets(
    root,
    [...packed.values()].sort(compareByPath),
    inlinedFiles,
    toRelativePaths(options.allowSecrets),
  );
  const ignoredSourceWarnings = report.isSingleFile ? [] : ignoredSources.flatMap(warnAboutIgnoredSource);
  return {
    ...(await writeBundle(key ? appendSignature(files, key) : files)),
    manifest,
    fileName: `${fileNamePrefix}${sanitizeFileName(manifest.version)}.tar.gz`,
    warnings: [
      ...diagnostics,
      ...compiled.warnings,
      ...warnAboutUndeclaredAddon(included, manifest),
      ...ignoredSourceWarnings,
    ],
  };
}

/** The node_modules of an unpacked bundle are exactly the packages that its compiled code loads. */
function listRepackedPackages(root: string): BundleFile[] {
  if (!existsSync(join(root, PACKAGE_RECORD_PATH))) return [];
  const isExcluded = (path: string) => !/^node_modules(?:\/|$)/.test(path);
  return listFiles(root, { useIgnoreFiles: false, includesPackages: true, isExcluded }).map(readDiskFile);
}

/** The manifests that the plugin was read from, which no ignore file can leave out. */
function listManifestFiles({ directory, format, inputs, isSingleFile }: PluginReport): string[] {
  const wasRead = (file: string) => !isSingleFile && inputs.includes(file) && existsSync(file);
  return listDefinitionFiles(format).filter((name) => wasRead(join(directory, name)));
}

async function compileIfCode(report: PluginReport, options: EntryOptions): Promise<CompiledEntry> {
  const { directory, manifest } = report;
  const entry = manifest?.entry;
  const servers = listStdioServers(manifest ?? {});
  if (servers.length > 0) {
    const { compileServers } = await import('./compiled-servers.js');
    return compileServers(directory, servers, options.ownPackagesOnly);
  }
  if (entry === undefined) return { files: [], sources: [], warnings: [] };
  const { compileEntry } = await import('./compiled-entry.js');
  return compileEntry(report, entry, options);
}

/** Reads files lazily, so that reading and compression overlap. Throws after the last file if any contains a secret. */
function* readWithoutSecrets(
  root: string,
  files: (BundleFile | DiskFile)[],
  inlinedFiles: DiskFile[],
  allowed: Set<string>,
): Generator<BundleFile> {
  const secrets: Diagnostic[] = [];
  const isHomeFile = createHomeFileTest(root);
  function inspectFile({ path, source }: DiskFile, data: Uint8Array): Diagnostic | undefined {
    // It differs from `path` for a link, whose own name says nothing about the content.
    const realPath = toPortablePath(root, source);
    if (isHomeFile(realPath)) return reportSecret(`${realPath} belongs to a dev3d home.`, { file: source });
    return (
      findSecret(path, data, source) ?? (realPath === path ? undefined : findCredentialFile(realPath, data, source))
    );
  }
  function readAndScan(file: DiskFile): BundleFile {
    const content = readDiskFile(file);
    const secret = allowed.has(file.path) ? undefined : inspectFile(file, content.data);
    if (secret) secrets.push(secret);
    return content;
  }
  inlinedFiles.forEach(readAndScan);
  for (const file of files) yield 'source' in file ? readAndScan(file) : file;
  if (secrets.length > 0) throw new BundleError(secrets);
}

/** Ignored code, such as `dist`, is expected. Ignored data, or code that reads sibling files, may be a mistake. */
function warnAboutIgnoredSource({
  path,
  source: file,
  readsSiblingFiles,
}: CompiledEntry['sources'][number]): Diagnostic[] {
  if (readsSiblingFiles) {
    const cause = `${path} is ignored, and may read files beside it that are ignored too.`;
    return [
      createWarningDiagnostic(
        'pack-ignored-source',
        cause,
        'Bring back what it needs with a "!" line in .dev3dignore.',
        { file },
      ),
    ];
  }
  if (/\.[cm]?[jt]sx?$/.test(path)) return [];
  const cause = `${path} is ignored, but the code imports it, so its content is in the bundle.`;
  return [
    createWarningDiagnostic('pack-ignored-source', cause, 'If it is private, read it at run time instead.', { file }),
  ];
}
