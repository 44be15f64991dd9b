import { existsSync } from 'node:fs';
import type { SQLInputValue } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StoreEntry, StoreListener, StoreTransaction } from '../../api/store.js';
import type { DriverChanges, DriverQuery, EncodedValue, KeyBounds, StoreDriver } from '../driver.js';
import { applyTransaction } from './commit.js';
import { IN_MEMORY, SqliteConnection } from './connection.js';
import { isBusyError, toStoreError } from './errors.js';
import { selectFromImmutableFile } from './immutable-read.js';
import { SqliteNotifier, type Notification } from './notifier.js';

const SQLITE_BUSY = 5;
const LOCK_TIMEOUT_MS = 10_000;
const MAX_RETRY_DELAY_MS = 20;
/** SQLite orders any text before any blob. */
const NO_UPPER_BOUND = new Uint8Array([0]);

export class SqliteDriver implements StoreDriver {
  readonly isShared = false;
  readonly #notifier: SqliteNotifier;
  #connection: SqliteConnection | undefined;

  constructor(readonly location: string) {
    this.#notifier = new SqliteNotifier(
      location === IN_MEMORY ? undefined : `${location}-signal`,
      (sequence) =>
        this.#select<Notification>('SELECT * FROM notifications WHERE sequence > ? ORDER BY sequence', sequence),
      () => this.#select<{ last: number | null }>('SELECT max(sequence) AS last FROM notifications')[0]?.last ?? 0,
    );
  }

  get(collection: string, key: string): Promise<StoreEntry<EncodedValue> | undefined> {
    const sql = 'SELECT key, value, revision FROM documents WHERE collection = ? AND key = ? AND value IS NOT NULL';
    return this.#run('read', () => this.#select<StoreEntry<EncodedValue>>(sql, collection, key)[0]);
  }

  list(collection: string, query: DriverQuery): Promise<StoreEntry<EncodedValue>[]> {
    return this.#run('read', () => this.#selectRange('key, value, revision', collection, query));
  }

  listKeys(collection: string, query: DriverQuery): Promise<string[]> {
    return this.#run('read', () => this.#selectRange<{ key: string }>('key', collection, query).map(({ key }) => key));
  }

  listCollections({ from, to }: KeyBounds): Promise<string[]> {
    const sql = 'SELECT name FROM collections WHERE name >= ? AND name < ? ORDER BY name';
    return this.#run('read', () =>
      this.#select<{ name: string }>(sql, from, to ?? NO_UPPER_BOUND).map(({ name }) => name),
    );
  }

  readRevisions(collections: string[]): Promise<number[]> {
    const sql = 'SELECT revision FROM collections WHERE name = ?';
    return this.#run('read', () =>
      collections.map((name) => this.#select<{ revision: number }>(sql, name)[0]?.revision ?? 0),
    );
  }

  readChanges(collection: string, since: number): Promise<DriverChanges> {
    // One statement reads one snapshot. The collection's own row has a null key, and its horizon as the value.
    const sql = `SELECT NULL AS key, horizon AS value, revision FROM collections WHERE name = ?
      UNION ALL SELECT key, value, revision FROM documents WHERE collection = ? AND revision > ?`;
    type Row = StoreEntry<EncodedValue | null> | { key: null; value: number; revision: number };
    return this.#run('read', () => {
      const changes: DriverChanges = { revision: 0, horizon: 0, entries: [] };
      for (const row of this.#select<Row>(sql, collection, collection, since)) {
        if (row.key === null) Object.assign(changes, { revision: row.revision, horizon: row.value });
        else changes.entries.push({ key: row.key, value: row.value ?? undefined, revision: row.revision });
      }
      return changes;
    });
  }

  async commit(transaction: Required<StoreTransaction<EncodedValue>>): Promise<Map<string, number> | undefined> {
    const revisions = await this.#run('write', () => {
      const connection = this.#open();
      return connection.runTransaction('IMMEDIATE', () => applyTransaction(connection, transaction));
    });
    if (revisions && !transaction.silent) this.#notifier.signalCommit();
    return revisions;
  }

  /** `secure_delete` covers neither the WAL nor the stale copies that balancing a page leaves in it. */
  async compact(): Promise<void> {
    await this.#run('write', () => this.#open().prepare('VACUUM').run());
    await this.#run('write', () => {
      const result = this.#open().prepare('PRAGMA wal_checkpoint(TRUNCATE)').get();
      if (result?.busy === 1) throw Object.assign(new Error('A reader is using the WAL.'), { errcode: SQLITE_BUSY });
    });
  }

  subscribe(listener: StoreListener): () => void {
    return this.#notifier.subscribe(listener);
  }

  close(): Promise<void> {
    // Closing an in-memory database would discard its documents.
    if (this.location !== IN_MEMORY) {
      this.#connection?.close();
      this.#connection = undefined;
    }
    return Promise.resolve();
  }

  #open(): SqliteConnection {
    return (this.#connection ??= new SqliteConnection(this.location));
  }

  /** A read does not create the database. */
  #select<Row>(sql: string, ...parameters: SQLInputValue[]): Row[] {
    if (!this.#connection && !existsSync(this.location)) return [];
    let connection: SqliteConnection;
    try {
      connection = this.#open();
    } catch (error) {
      return selectFromImmutableFile(this.location, error, sql, parameters) as Row[];
    }
    return connection.prepare(sql).all(...parameters) as Row[];
  }

  #selectRange<Row>(columns: string, collection: string, { from, to, reverse, limit }: DriverQuery): Row[] {
    const sql = `SELECT ${columns} FROM documents WHERE collection = ? AND key >= ? AND key < ? AND value IS NOT NULL
      ORDER BY key ${reverse ? 'DESC' : 'ASC'} LIMIT ?`;
    return this.#select(sql, collection, from, to ?? NO_UPPER_BOUND, limit ?? -1);
  }

  /** Waits for another process's lock with timers, because SQLite's busy handler would block the event loop. */
  async #run<Result>(access: 'read' | 'write', operation: () => Result): Promise<Result> {
    for (let waitedMs = 0; ;) {
      try {
        return operation();
      } catch (error) {
        if (!isBusyError(error) || waitedMs >= LOCK_TIMEOUT_MS) throw toStoreError(error, this.location, access);
      }
      const delayMs = 1 + Math.random() * Math.min(waitedMs / 10, MAX_RETRY_DELAY_MS);
      await sleep(delayMs);
      waitedMs += delayMs;
    }
  }
}
