import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const directories = [];
process.once('exit', () => directories.forEach((directory) => rmSync(directory, { recursive: true, force: true })));

/** Creates an empty directory that is removed when the process exits. */
export function createScratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'dev3d-bench-'));
  directories.push(directory);
  return directory;
}
