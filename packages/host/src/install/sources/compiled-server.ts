import { globSync, readdirSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { BundleError, pack } from '@dev3d/bundle';
import { findExceededLimits, getBundleLimits, MAX_BUNDLE_LIMITS } from '@dev3d/bundle/internal';
import { HostError } from '../../api/errors.js';
import { createArchive } from './directory.js';

const NOT_NEEDED_TO_RUN = ['**/*.d.{ts,mts,cts}', '**/*.{js,mjs,cjs,ts}.map', 'package-lock.json'];

const SIZE_CODES = ['bundle-too-large', 'bundle-too-many-files', 'bundle-too-many-folders'];

function toBundleError(error: unknown): BundleError {
  if (error instanceof BundleError) return error;
  throw error;
}

/** Describes the limits under which the uncompiled server is accepted, if they can be configured. */
function describeSizeFix(totalBytes: number, fileCount: number): string {
  if (totalBytes > MAX_BUNDLE_LIMITS.bytes || fileCount > MAX_BUNDLE_LIMITS.files)
    return 'Install the server yourself, and add it as: node <script>';
  const { bytes, files } = getBundleLimits();
  const assignments = [
    ...(totalBytes > bytes ? [`DEV3D_MAX_BUNDLE_MB=${Math.ceil(totalBytes / 2 ** 20)}`] : []),
    ...(fileCount > files ? [`DEV3D_MAX_BUNDLE_FILES=${fileCount}`] : []),
  ];
  return `Try again with ${assignments.join(' ')} in the environment of dev3d. Or install the server yourself, and add it as: node <script>`;
}

function assertServerWithinLimits(directory: string, name: string, compileError: string | undefined): void {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name: fileName }) => join(parentPath, fileName))
    .map((source) => ({ source, path: relative(directory, source).replaceAll(sep, '/') }));
  const exceeded = findExceededLimits(files);
  if (!exceeded) return;
  const lines = [
    `${name} is too large to install: with its dependencies it has ${exceeded.description}`,
    ...(compileError === undefined ? [] : [`It could not be compiled into a smaller bundle: ${compileError}`]),
    describeSizeFix(exceeded.totalBytes, files.length),
  ];
  throw new HostError('invalid-bundle', lines.join('\n'));
}

/**
 * Packs a server with its `node_modules`, compiled into one script, which starts sooner and fits the limits of a bundle.
 * A server that cannot be compiled is packed unmodified, if it fits.
 */
export async function packServerDirectory(directory: string, name: string): Promise<Buffer> {
  const compiled = await pack(directory, { ownPackagesOnly: true, exclude: ['package-lock.json'] }).catch(
    toBundleError,
  );
  const diagnostics = compiled instanceof BundleError ? compiled.diagnostics : compiled.warnings;
  const blockingDiagnostic = diagnostics.find(({ code, severity }) => severity === 'error' || code === 'pack-server');
  if (!blockingDiagnostic && !(compiled instanceof BundleError)) return compiled.bytes;
  for (const path of globSync(NOT_NEEDED_TO_RUN, { cwd: directory }))
    rmSync(join(directory, path), { recursive: true, force: true });
  const compileError = blockingDiagnostic?.message.replaceAll(directory, '.') ?? '';
  assertServerWithinLimits(
    directory,
    name,
    SIZE_CODES.includes(blockingDiagnostic?.code ?? '') ? undefined : compileError,
  );
  return createArchive(directory).catch((error: unknown) => {
    if (!(error instanceof HostError)) throw error;
    const cause = `${error.message.replaceAll(directory, name)} Compiling it failed too: ${compileError}`;
    throw new HostError('invalid-bundle', `${cause}\nInstall the server yourself, and add it as: node <script>`);
  });
}
