import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutableOptions } from './run-executable.js';
import { checkNpmVersion, getNpmErrorCode, runNpm } from './run-npm.js';

const INSTALL_ARGUMENTS = ['install', '--allow-remote=none', '--package-lock', '--install-strategy=hoisted'];

export async function installDependencies(
  manifest: object,
  lock: object | undefined,
  runOptions: ExecutableOptions,
): Promise<void> {
  mkdirSync(runOptions.cwd);
  await checkNpmVersion(runOptions);
  if (lock) writeFileSync(join(runOptions.cwd, 'package-lock.json'), JSON.stringify(lock));
  // `--allow-remote=none` also blocks a registry's own tarballs on another host, unless a lock file omits their URLs.
  const lockArguments = [...INSTALL_ARGUMENTS, '--package-lock-only', '--save', '--omit-lockfile-registry-resolved'];
  await runNpm(lockArguments, runOptions, manifest).catch((error: unknown) => {
    // Only this step fails with EALLOWREMOTE for a package with bundled dependencies or a shrinkwrap. A URL fails the next one too.
    if (getNpmErrorCode(error) !== 'EALLOWREMOTE') throw error;
  });
  await runNpm([...INSTALL_ARGUMENTS, '--package-lock-only=false', '--no-save'], runOptions, manifest);
}
