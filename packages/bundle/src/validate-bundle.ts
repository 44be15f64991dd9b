import { mkdtempDisposableSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve, sep } from 'node:path';
import type { Diagnostic, PluginFormatName, PluginManifest } from '@dev3d/core';
import { MANIFEST_FILE } from '@dev3d/core/internal';
import { BundleError, quoteName } from './bundle-error.js';
import { createErrorDiagnostic, createWarningDiagnostic } from './diagnostics.js';
import { findPlatformMismatch, PACKAGE_RECORD_PATH } from './package-record.js';
import { toPortablePath } from './paths.js';
import type { ReaderOptions } from './plugin-reader.js';
import { readBundle, type Bundle } from './read-bundle.js';
import { SIGNATURE_FILE, verifyFiles, type Verification, type VerifyOptions } from './signing/signature.js';
import { writeDirectory } from './unpack.js';

export interface ValidateBundleOptions extends VerifyOptions, ReaderOptions {
  /** The expected plugin id. A bundle that declares another is rejected. */
  id?: string;
  /** An empty or absent directory to unpack into, for an installer. The caller removes it if validation fails. */
  destination?: string;
  /** Rejects a bundle whose native code is for another platform. */
  requireCurrentPlatform?: boolean;
}

export interface BundleReport {
  ok: boolean;
  format: PluginFormatName;
  manifest?: PluginManifest;
  /** Their files are named as in the bundle. */
  diagnostics: Diagnostic[];
  /** Absent when the archive could not be read. Only an invalid signature makes `ok` false. */
  signature?: Verification;
}

/** Runs every check that installation requires. Returns failures as diagnostics, and itself runs no plugin code. */
export async function validateBundle(bytes: Uint8Array, options: ValidateBundleOptions = {}): Promise<BundleReport> {
  let bundle: Bundle;
  try {
    bundle = await readBundle(bytes);
  } catch (error) {
    if (error instanceof BundleError) return { ok: false, format: 'dev3d', diagnostics: error.diagnostics };
    throw error;
  }
  return createBundleReport(bundle, options);
}

export async function createBundleReport(
  bundle: Bundle,
  options: ValidateBundleOptions,
): Promise<BundleReport & { signature: Verification }> {
  const signature = verifyFiles(bundle.files, options);
  const { format, manifest, diagnostics } = await readUnpacked(bundle, options);
  if (manifest && options.id !== undefined && manifest.id !== options.id) {
    const cause = `the bundle declares ${quoteName(manifest.id)} but ${quoteName(options.id)} was requested.`;
    diagnostics.push({
      ...createErrorDiagnostic('bundle-id', cause, 'Check where it came from.', { file: MANIFEST_FILE }),
      field: 'id',
    });
  }
  if (signature.status === 'invalid') {
    const hint = 'Get the bundle from its publisher again.';
    diagnostics.push(createErrorDiagnostic('bundle-signature', signature.message, hint, { file: SIGNATURE_FILE }));
  }
  if (options.requireCurrentPlatform) diagnostics.push(...checkPlatform(bundle));
  for (const stray of bundle.strays) {
    const cause = `${quoteName(stray)} is outside the plugin's directory, and is left out.`;
    diagnostics.push(
      createWarningDiagnostic('bundle-stray-file', cause, 'Move it into the directory if the plugin needs it.'),
    );
  }
  const ok = diagnostics.every(({ severity }) => severity !== 'error');
  return { ok, format, ...(ok && manifest && { manifest }), diagnostics, signature };
}

function checkPlatform({ files }: Bundle): Diagnostic[] {
  const file = files.find(({ path }) => path === PACKAGE_RECORD_PATH);
  const mismatch = file && findPlatformMismatch(parseRecord(file.data));
  return mismatch ? [createErrorDiagnostic('bundle-platform', mismatch.cause, mismatch.hint)] : [];
}

function parseRecord(data: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(data));
  } catch {
    return undefined;
  }
}

/** Unpacks to disk, so that the bundle is validated by the same code that will load it. */
async function readUnpacked({ files }: Bundle, { destination, read }: ValidateBundleOptions) {
  read ??= (await import('@dev3d/validator')).readPlugin;
  using cleanup = new DisposableStack();
  const directory = destination ?? cleanup.use(mkdtempDisposableSync(join(tmpdir(), 'dev3d-bundle-'))).path;
  writeDirectory(files, directory);
  const root = realpathSync(directory);
  const { format, manifest, diagnostics, generatedFiles } = await read(root);
  if (manifest && generatedFiles && manifest.id === basename(root).toLowerCase()) {
    const cause = 'the plugin is named after its directory, which an archive does not preserve.';
    const hint = 'Extract it and install the directory, or add "name" to its SKILL.md.';
    diagnostics.push(createErrorDiagnostic('bundle-no-manifest', cause, hint));
  }
  const relativizeDiagnostic = (diagnostic: Diagnostic): Diagnostic => ({
    ...diagnostic,
    message: diagnostic.message.replaceAll(root + sep, ''),
    ...(diagnostic.file !== undefined && { file: toPortablePath(root, resolve(root, diagnostic.file)) }),
  });
  return { format, manifest, diagnostics: diagnostics.map(relativizeDiagnostic) };
}
