import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Each file in `src/commands` is a command of the same name. */
export function listCommandNames(packageDirectory: string): string[] {
  return readdirSync(join(packageDirectory, 'src/commands'))
    .filter((file) => !file.endsWith('.test.ts'))
    .map((file) => basename(file, '.ts'));
}
