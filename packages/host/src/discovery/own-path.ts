import { join } from 'node:path';
import type { PluginReport } from '@dev3d/validator';

/** Returns the path that a plugin's code may read: its directory, or the file of a single-file plugin. */
export function getPluginPath({ directory, isSingleFile, manifest }: PluginReport): string {
  return isSingleFile ? join(directory, manifest?.entry ?? '') : directory;
}
