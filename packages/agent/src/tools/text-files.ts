import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { access, chmod, constants, mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const MAX_FILE_MB = 10;

export async function readText(file: string, displayPath: string): Promise<string> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats) throw new Error(`There is no file "${displayPath}". Use list_dir to see what there is.`);
  if (!stats.isFile()) throw new Error(`"${displayPath}" is not a file. For a directory, use list_dir.`);
  if (stats.size > MAX_FILE_MB * 2 ** 20) throw new Error(`"${displayPath}" is larger than ${MAX_FILE_MB} MB.`);
  const bytes = await readFile(file);
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Error(`"${displayPath}" is not UTF-8 text.`);
  return bytes.toString();
}

/** Replaces the file atomically, so that a failure loses nothing and other hard links keep their content. */
export async function writeText(file: string, displayPath: string, text: string): Promise<void> {
  const existingStats = await stat(file).catch(() => undefined);
  if (existingStats && !existingStats.isFile()) throw new Error(`"${displayPath}" is not a file.`);
  if (existingStats) await access(file, constants.W_OK);
  await mkdir(dirname(file), { recursive: true });
  const temporaryFile = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    await writeFile(temporaryFile, text, { flag: 'wx', mode: existingStats?.mode });
    if (existingStats) await chmod(temporaryFile, existingStats.mode);
    await rename(temporaryFile, file);
  } catch (error) {
    await rm(temporaryFile, { force: true });
    throw error;
  }
}
