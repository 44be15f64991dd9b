/** Entry `n` migrates the schema from version `n` to `n + 1`. A released entry never changes. */
export const SQLITE_MIGRATIONS = [
  `CREATE TABLE collections (
     name TEXT PRIMARY KEY,
     revision INTEGER NOT NULL,
     horizon INTEGER NOT NULL DEFAULT 0
   ) STRICT, WITHOUT ROWID;
   -- A null value records a deletion.
   CREATE TABLE documents (
     collection TEXT NOT NULL,
     key TEXT NOT NULL,
     revision INTEGER NOT NULL,
     value ANY,
     UNIQUE (collection, key)
   ) STRICT;
   CREATE INDEX documents_by_revision ON documents (collection, revision);
   CREATE INDEX deletions ON documents (collection, revision) WHERE value IS NULL;
   -- The latest notification of each collection.
   CREATE TABLE notifications (sequence INTEGER PRIMARY KEY AUTOINCREMENT, collection TEXT NOT NULL UNIQUE) STRICT;`,
];
