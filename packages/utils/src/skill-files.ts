import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { formatBytes } from './bytes.js';
import { containsPath, resolveRealPath } from './paths.js';

const MAX_FILE_BYTES = 1024 * 1024;

/** Reads `file` from a skill's directory, which is relative to the plugin's. `reason` continues the file's name. */
export function readSkillFileBytes(
  pluginDirectory: string | undefined,
  relativeDirectory: string | undefined,
  file: string,
): { bytes: Buffer } | { reason: string } {
  if (pluginDirectory === undefined || relativeDirectory === undefined)
    return { reason: 'does not exist: the skill has no files' };
  const skillDirectory = resolveRealPath(join(pluginDirectory, relativeDirectory));
  const path = resolveRealPath(resolve(skillDirectory, file));
  if (!containsPath(resolveRealPath(pluginDirectory), skillDirectory) || !containsPath(skillDirectory, path))
    return { reason: "is outside the skill's directory" };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return { reason: 'is not a file' };
  if (stats.size > MAX_FILE_BYTES) return { reason: `is larger than ${formatBytes(MAX_FILE_BYTES)}` };
  return { bytes: readFileSync(path) };
}
