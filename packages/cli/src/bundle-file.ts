import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getBundleLimits } from '@dev3d/bundle/internal';
import type { Diagnostic } from '@dev3d/core';
import { CliError } from './cli-error.js';

export function readBundleFile(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    const message = stats
      ? `${path} is not a file. Pass a .tar.gz written by "dev3d pack".`
      : `There is no file at ${path}. Pass a .tar.gz written by "dev3d pack".`;
    throw new CliError('bundle-missing', message);
  }
  const { bytes: maxBytes } = getBundleLimits();
  // Twice the maximum unpacked size, so that no valid bundle is rejected before it is read.
  if (stats.size <= 2 * maxBytes) return readFileSync(path);
  throw new CliError(
    'bundle-too-large',
    `${path} is too large to be a bundle. The maximum unpacked size is ${maxBytes / 2 ** 20} MB.`,
  );
}

/** Prefixes each diagnostic's file with the bundle's `path`, so that it is not mistaken for a file on disk. */
export const prefixDiagnosticPaths = (path: string, diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.map((diagnostic) => ({ ...diagnostic, file: join(path, diagnostic.file ?? '') }));
