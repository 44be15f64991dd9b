import { readdirSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import { statIfPresent } from '@dev3d/utils/file-stats';

/** File times are this coarse, so a file changed this shortly before it was read may change again unnoticed. */
const CLOCK_TICK_MS = 10;

const MAX_FILES = 4_096;

/** Returns a string that changes when any of `files` is modified, created or deleted; '' if one changed after `readAt`. */
export function formatFingerprint(files: readonly string[], readAt = Infinity, getStats = statIfPresent): string {
  let fingerprint = '#';
  for (const file of files) {
    const stats = getStats(file);
    if (stats && stats.ctimeMs > readAt - CLOCK_TICK_MS) return '';
    // After a colon, a timestamp would look like a long JSON number and put the index on parseExactJson's slow path.
    fingerprint += stats ? `${stats.size}/${stats.mtimeMs}/${stats.ctimeMs}/${stats.ino};` : ';';
  }
  return fingerprint;
}

/** Computes a text that changes when one of `files` does. */
export type FileFingerprint = (files: readonly string[]) => string;

/** Returns a `formatFingerprint` that caches `stat` results, since a plugin's file lists overlap. Use it for one read. */
export function createFingerprinter(): FileFingerprint {
  const statsByFile = new Map<string, Stats | undefined>();
  const getStats = (file: string): Stats | undefined => statsByFile.getOrInsertComputed(file, statIfPresent);
  return (files) => formatFingerprint(files, Infinity, getStats);
}

/** Lists the files in a plugin's `directory`, any of which its `activate` may read. */
export function listPluginFiles(directory: string): string[] {
  const files: string[] = [];
  const directoryQueue = [directory];
  for (const parent of directoryQueue) {
    if (files.length + directoryQueue.length > MAX_FILES) break;
    try {
      for (const entry of readdirSync(parent, { withFileTypes: true })) {
        if (entry.name === 'node_modules' || entry.name === '.git') continue;
        (entry.isDirectory() ? directoryQueue : files).push(parent + sep + entry.name);
      }
    } catch {
      // A directory that the host cannot list is unreadable for the plugin too.
    }
  }
  return files;
}
