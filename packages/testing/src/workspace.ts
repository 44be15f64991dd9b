import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { containsPath } from '@dev3d/utils/paths';

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(workspace: string, files: Files): void {
  mkdirSync(workspace, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(workspace, name);
    if (!containsPath(workspace, path))
      throw new Error(`The file "${name}" is outside the workspace. Use a relative path.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
