import fs from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { getErrorCode } from '@dev3d/utils/errors';
import { BUSY_TIMEOUT_MS, retryWhileBusy } from './busy-retry.js';

// Temporary tables stay in memory, because a sandbox may have no writable temporary directory.
const PRAGMAS = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY';

// Taken before the file guard replaces it: the SQLite guard checks the path, and a second check slows each open.
const { accessSync } = fs;

function isAccessible(path: string): boolean {
  try {
    accessSync(path);
    return true;
  } catch {
    return false;
  }
}

/** SQLite would create the file readable by every user. Its `-wal` and `-shm` files inherit the mode. */
function createPrivateFile(path: string): void {
  // Closing any descriptor of a file releases this process's POSIX locks on it, so an existing file is never opened.
  if (isAccessible(path)) return;
  if (!fs.existsSync(dirname(path))) fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    fs.closeSync(fs.openSync(path, 'wx', 0o600));
  } catch (error) {
    if (getErrorCode(error) !== 'EEXIST') throw error;
  }
}

/** Opens `path`, which is absolute or `:memory:`, and creates it if it is missing. */
export function openConnection(path: string): DatabaseSync {
  if (path !== ':memory:') createPrivateFile(path);
  const sqlite = process.getBuiltinModule('node:sqlite');
  // Defensive mode would silently ignore pragmas that migrations use, such as `writable_schema`.
  const database = new sqlite.DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS, defensive: false });
  try {
    retryWhileBusy(() => database.exec(PRAGMAS));
  } catch (error) {
    database.close();
    throw error;
  }
  return database;
}
