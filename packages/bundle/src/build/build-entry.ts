import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BuildOptions } from './build-options.js';

export interface Build {
  /**
   * A CommonJS script that exports `async function load()`. Each call re-evaluates the import graph and returns the
   * entry's namespace. Its source map is `file + '.map'`.
   */
  file: string;
  /** The paths, existing or not, whose change requires a rebuild. */
  inputs: string[];
  /** The real paths of the imported packages that are outside the plugin's directory. */
  packageDirs: string[];
}

let isIncremental = false;

/**
 * Makes this process keep each plugin's compiled packages in memory for its later builds, which then do not remove
 * unused code from them. For a process that rebuilds one plugin at each save.
 */
export function enableIncrementalBuilds(): void {
  isIncremental = true;
}

/**
 * Compiles a plugin's entry and all that it imports into one script, without running any of it.
 *
 * @throws BuildError
 * @example
 * const { file } = await buildEntry({ directory, entry: 'src/index.ts', outDir: cache });
 * const { activate } = await require(file)();
 */
export async function buildEntry(options: BuildOptions): Promise<Build> {
  const { compileLoadableScript } = await import('./loadable-script.js');
  const { code, map, inputs, packageDirs } = await compileLoadableScript(options, isIncremental);
  const hash = createHash('sha256').update(code).update(map).digest('hex').slice(0, 32);
  const file = resolve(options.outDir, `${hash}.cjs`);
  mkdirSync(options.outDir, { recursive: true });
  writeIfDifferent(`${file}.map`, map);
  writeIfDifferent(file, code);
  return { file, inputs, packageDirs };
}

function writeIfDifferent(file: string, text: string): void {
  const temporaryFile = `${file}.${randomUUID()}.tmp`;
  try {
    writeFileSync(temporaryFile, text);
    // Replacing a file fails a sandbox that is mounting it, so only a corrupt one is replaced.
    if (!existsSync(file) || readFileSync(file, 'utf8') !== text) renameSync(temporaryFile, file);
  } finally {
    rmSync(temporaryFile, { force: true });
  }
}
