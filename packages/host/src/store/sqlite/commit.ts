import type { StoreCheck, StoreTransaction } from '../../api/store.js';
import { DELETION_HISTORY_LENGTH, type EncodedValue } from '../driver.js';
import type { SqliteConnection } from './connection.js';

function passesCheck(connection: SqliteConnection, { collection, key, revision }: StoreCheck): boolean {
  const row = connection
    .prepare('SELECT revision FROM documents WHERE collection = ? AND key = ? AND value IS NOT NULL')
    .get(collection, key);
  return (row?.revision ?? 0) === revision;
}

function incrementRevision(connection: SqliteConnection, collection: string): number {
  const row = connection
    .prepare(
      `INSERT INTO collections (name, revision) VALUES (?, 1)
       ON CONFLICT DO UPDATE SET revision = revision + 1 RETURNING revision`,
    )
    .get(collection);
  return Number(row?.revision);
}

function setHorizon(connection: SqliteConnection, collection: string, horizon: number): void {
  connection.prepare('UPDATE collections SET horizon = max(horizon, ?) WHERE name = ?').run(horizon, collection);
}

function pruneDeletions(connection: SqliteConnection, collection: string, revision: number): void {
  const horizon = revision - DELETION_HISTORY_LENGTH;
  const { changes } = connection
    .prepare('DELETE FROM documents INDEXED BY deletions WHERE collection = ? AND revision <= ? AND value IS NULL')
    .run(collection, horizon);
  if (changes > 0) setHorizon(connection, collection, horizon);
}

/** The body of `StoreDriver.commit`. The caller has begun a write transaction. */
export function applyTransaction(
  connection: SqliteConnection,
  { checks, clear, writes, silent }: Required<StoreTransaction<EncodedValue>>,
): Map<string, number> | undefined {
  if (!checks.every((check) => passesCheck(connection, check))) return undefined;
  const revisions = new Map<string, number>();
  const getRevision = (collection: string): number =>
    revisions.getOrInsertComputed(collection, () => incrementRevision(connection, collection));

  for (const collection of clear) {
    connection.prepare('DELETE FROM documents WHERE collection = ?').run(collection);
    setHorizon(connection, collection, getRevision(collection));
  }
  const upsert = connection.prepare(
    `INSERT INTO documents (collection, key, revision, value) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET revision = excluded.revision, value = excluded.value`,
  );
  for (const { collection, key, value } of writes) {
    upsert.run(collection, key, getRevision(collection), value ?? null);
    if (value === undefined) pruneDeletions(connection, collection, getRevision(collection));
  }
  if (silent) return revisions;
  for (const collection of revisions.keys())
    connection.prepare('INSERT OR REPLACE INTO notifications (collection) VALUES (?)').run(collection);
  return revisions;
}
