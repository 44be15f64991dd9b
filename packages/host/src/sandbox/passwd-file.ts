import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';

/** Writes a replacement for `/etc/passwd`, so that `os.userInfo()` works without exposing the machine's accounts. */
export function ensurePasswdFile(cacheDir: string): string {
  const ids = `${process.getuid?.() ?? 0}:${process.getgid?.() ?? 0}`;
  const file = join(cacheDir, 'runtime', `passwd-${ids.replace(':', '-')}`);
  const entry = `plugin:x:${ids}::/:/bin/sh\n`;
  if (!existsSync(file) || readFileSync(file, 'utf8') !== entry) {
    mkdirSync(dirname(file), PRIVATE_DIRECTORY);
    // Written in place, because replacing a file fails a sandbox that is mounting it.
    writeFileSync(file, entry);
  }
  return file;
}
