import { join } from 'node:path';

/** Returns the directories that the sandbox creates inside `dataDir`. */
export function getScratchDirectories(dataDir: string): { temporary: string; empty: string } {
  const temporary = join(dataDir, '.tmp');
  return { temporary, empty: join(temporary, '.empty') };
}
