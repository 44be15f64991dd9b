import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';
import { HostError } from '../../api/errors.js';
import { SQLITE_MIGRATIONS } from './schema.js';

export const IN_MEMORY = ':memory:';

/** Even a reader creates the WAL, unless it declares the database immutable. Without a WAL, no writer has it open. */
function isImmutable(path: string): boolean {
  if (path === IN_MEMORY || existsSync(`${path}-wal`)) return false;
  try {
    accessSync(dirname(path), constants.W_OK);
    return false;
  } catch {
    return true;
  }
}

/** An open database with the current schema, and its prepared statements. */
export class SqliteConnection {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(private readonly path: string) {
    if (path !== IN_MEMORY && !existsSync(path)) {
      mkdirSync(dirname(path), PRIVATE_DIRECTORY);
      // SQLite gives its other files the mode of this one.
      closeSync(openSync(path, 'a', 0o600));
    }
    this.#database = new DatabaseSync(isImmutable(path) ? `${pathToFileURL(path).href}?immutable=1` : path);
    try {
      this.#database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
      if (this.#readSchemaVersion() < SQLITE_MIGRATIONS.length) this.#migrateSchema();
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  prepare(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#database.prepare(sql));
  }

  /** An `IMMEDIATE` transaction takes the write lock at its start, so that its reads stay valid. */
  runTransaction<Result>(mode: 'DEFERRED' | 'IMMEDIATE', work: () => Result): Result {
    this.prepare(`BEGIN ${mode}`).run();
    try {
      const result = work();
      this.prepare('COMMIT').run();
      return result;
    } finally {
      if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#database.close();
  }

  #readSchemaVersion(): number {
    const version = Number(this.prepare('PRAGMA user_version').get()?.user_version);
    if (version <= SQLITE_MIGRATIONS.length) return version;
    throw new HostError(
      'store-damaged',
      `${this.path} has schema version ${version}, from a newer dev3d. Upgrade dev3d.`,
    );
  }

  #migrateSchema(): void {
    this.#database.exec('PRAGMA journal_mode = WAL');
    this.runTransaction('IMMEDIATE', () => {
      // Read again under the lock, because another process may have migrated it.
      for (const migration of SQLITE_MIGRATIONS.slice(this.#readSchemaVersion())) this.#database.exec(migration);
      this.#database.exec(`PRAGMA user_version = ${SQLITE_MIGRATIONS.length}`);
    });
  }
}
