import { randomUUID } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** The host's directories are accessible only to their owner. */
export const PRIVATE_DIRECTORY = { recursive: true, mode: 0o700 } as const;

/** Readers see the old content or the new, never a partial write. With `durable`, the content is flushed before the rename. */
export async function writeAtomically(
  file: string,
  content: string,
  { durable = false, mode = 0o600, replace = true } = {},
): Promise<void> {
  const temporaryFile = `${file}.${randomUUID()}.tmp`;
  await mkdir(dirname(file), PRIVATE_DIRECTORY);
  try {
    await writeFile(temporaryFile, content, { mode, flush: durable });
    if (replace) await rename(temporaryFile, file);
    else if (existsSync(file)) await rm(temporaryFile);
    else renameSync(temporaryFile, file);
  } catch (error) {
    await rm(temporaryFile, { force: true });
    throw error;
  }
}
