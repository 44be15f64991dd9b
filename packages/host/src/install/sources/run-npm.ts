import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '@dev3d/validator';
import { compareVersions } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import { isRecord } from '@dev3d/utils/type-guards';
import { ExecutableError, runExecutable, type ExecutableOptions } from './run-executable.js';

/** Older versions ignore some `--allow-*` flags, or let a dependency's shrinkwrap write outside the package. */
const MIN_NPM_VERSION = '11.21.0';

/** Flags override every npmrc. `--prefix` is not among them, because it also relocates the global npmrc. */
const FLAGS = [
  '--ignore-scripts',
  '--allow-git=none',
  '--allow-file=none',
  '--allow-directory=none',
  // With a package.json in `cwd`, this stops npm from searching parent directories for a project and its .npmrc.
  '--workspaces=false',
  '--global=false',
  '--location=project',
  '--dry-run=false',
  '--bin-links=false',
  '--audit=false',
  '--fund=false',
  '--update-notifier=false',
  '--loglevel=error',
  '--json',
];

/**
 * Runs npm with the operator's user and global configuration, in a project whose package.json is `manifest`.
 * `options.cwd` must contain no file of a package. Returns npm's JSON output.
 */
export function runNpm(args: string[], options: ExecutableOptions, manifest: object = {}): Promise<string> {
  writeFileSync(join(options.cwd, 'package.json'), JSON.stringify(manifest));
  return runExecutable('npm', [...args, ...FLAGS], options);
}

/** Returns the code, such as `E404`, with which `runNpm` failed. */
export function getNpmErrorCode(error: unknown): unknown {
  if (!(error instanceof ExecutableError)) return undefined;
  const { value } = readJson(Buffer.from(error.stdout), 'stdout');
  return isRecord(value) && isRecord(value.error) ? value.error.code : undefined;
}

export async function checkNpmVersion(options: ExecutableOptions): Promise<void> {
  const version = (await runNpm(['--version'], options)).trim();
  if (compareVersions(version, MIN_NPM_VERSION) >= 0) return;
  throw new HostError(
    'source-failed',
    `Installing dependencies safely needs npm >= ${MIN_NPM_VERSION}; found ${version} on PATH. Run: npm install --global npm`,
  );
}
