import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { statIfPresent } from '@dev3d/utils/file-stats';
import { isDiskError } from './errors.js';
import { SQLITE_MIGRATIONS } from './schema.js';

/**
 * Runs one query after opening the database failed with `openError`. In WAL mode even a reader creates files, which a
 * read-only or full disk prevents. With no WAL, the database file has every commit and can be read alone.
 */
export function selectFromImmutableFile(
  path: string,
  openError: unknown,
  sql: string,
  parameters: SQLInputValue[],
): unknown[] {
  if (!isDiskError(openError) || statIfPresent(`${path}-wal`)?.size) throw openError;
  using database = new DatabaseSync(`${pathToFileURL(path).href}?immutable=1`, { readOnly: true });
  const version = database.prepare('PRAGMA user_version').get()?.user_version;
  // The first write failed, so there are no tables.
  if (version === 0) return [];
  if (version !== SQLITE_MIGRATIONS.length) throw openError;
  return database.prepare(sql).all(...parameters);
}
