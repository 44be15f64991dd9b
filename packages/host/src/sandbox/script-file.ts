import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '@dev3d/utils/atomic-write';
import { computeDigest } from '@dev3d/utils/file-names';

/** Writes an embedded script to a file that a child process can run. */
export async function ensureScriptFile(cacheDir: string, source: string): Promise<string> {
  const file = join(cacheDir, 'runtime', `${computeDigest(source)}.cjs`);
  // Replacing a file fails a sandbox that is mounting it, so only a corrupt one is replaced.
  const isCorrupt = existsSync(file) && readFileSync(file, 'utf8') !== source;
  if (isCorrupt || !existsSync(file)) await writeAtomically(file, source, { durable: true, replace: isCorrupt });
  return file;
}
