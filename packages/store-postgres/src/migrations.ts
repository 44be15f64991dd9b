/** The first key of every advisory lock: "dev3" in ASCII. */
export const LOCK_CLASS = 0x64657633;
export const NOTIFICATION_CHANNEL = 'dev3d_store';

const CREATE_TABLES = `
  CREATE TABLE dev3d_collections (
    name text COLLATE "C" PRIMARY KEY,
    revision bigint NOT NULL,
    horizon bigint NOT NULL DEFAULT 0
  );
  -- A row with neither json nor bytes records a deletion. jsonb would reorder keys and reject some strings.
  CREATE TABLE dev3d_documents (
    collection text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    revision bigint NOT NULL,
    json text,
    bytes bytea,
    PRIMARY KEY (collection, key)
  );
  CREATE INDEX dev3d_documents_by_revision ON dev3d_documents (collection, revision);
  CREATE INDEX dev3d_deletions ON dev3d_documents (collection, revision) WHERE json IS NULL AND bytes IS NULL;`;

/**
 * Returns the new revisions of `names`, or null if a check fails. Locks cover whole collections, so they also cover
 * absent documents, and are taken in one order, so they cannot deadlock. Hashing to 1,024 locks bounds the lock table.
 */
const CREATE_COMMIT_FUNCTION = `
  CREATE FUNCTION dev3d_commit(
    names text[], cleared text[], pruned text[], history_length integer, is_silent boolean,
    check_names text[], check_keys text[], check_revisions bigint[],
    write_indexes integer[], write_keys text[], write_jsons text[], write_starts integer[], write_lengths integer[],
    payload bytea
  ) RETURNS bigint[] LANGUAGE plpgsql AS $function$
  DECLARE
    lock_row record;
    collection_name text;
    new_revision bigint;
    revisions bigint[] := '{}';
  BEGIN
    -- At a stricter level, the checks would read a snapshot from before the locks.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
      RAISE 'dev3d_commit requires the isolation level "read committed"';
    END IF;
    IF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;

    FOR lock_row IN
      SELECT hashtext(name) & 1023 AS id, min(ordinal) <= cardinality(names) AS is_written
      FROM unnest(names || check_names) WITH ORDINALITY AS used (name, ordinal) GROUP BY 1 ORDER BY 1
    LOOP
      IF lock_row.is_written THEN PERFORM pg_advisory_xact_lock(${LOCK_CLASS}, lock_row.id);
      ELSE PERFORM pg_advisory_xact_lock_shared(${LOCK_CLASS}, lock_row.id);
      END IF;
    END LOOP;

    IF cardinality(check_names) > 0 THEN
      PERFORM FROM unnest(check_names, check_keys, check_revisions) AS expected (collection, key, revision)
      WHERE expected.revision <> coalesce((
        SELECT stored.revision FROM dev3d_documents stored
        WHERE stored.collection = expected.collection AND stored.key = expected.key
          AND num_nonnulls(stored.json, stored.bytes) > 0
      ), 0);
      IF FOUND THEN RETURN NULL; END IF;
    END IF;

    FOREACH collection_name IN ARRAY names LOOP
      INSERT INTO dev3d_collections AS stored (name, revision) VALUES (collection_name, 1)
      ON CONFLICT (name) DO UPDATE SET revision = stored.revision + 1 RETURNING revision INTO new_revision;
      revisions := revisions || new_revision;
      IF collection_name = ANY (cleared) THEN
        DELETE FROM dev3d_documents WHERE collection = collection_name;
        UPDATE dev3d_collections SET horizon = new_revision WHERE name = collection_name;
      ELSIF collection_name = ANY (pruned) THEN
        DELETE FROM dev3d_documents
        WHERE collection = collection_name AND revision <= new_revision - history_length
          AND json IS NULL AND bytes IS NULL;
        IF FOUND THEN
          UPDATE dev3d_collections SET horizon = greatest(horizon, new_revision - history_length)
          WHERE name = collection_name;
        END IF;
      END IF;
      IF NOT is_silent THEN PERFORM pg_notify('${NOTIFICATION_CHANNEL}', collection_name); END IF;
    END LOOP;

    INSERT INTO dev3d_documents (collection, key, revision, json, bytes)
    SELECT names[written.index], written.key, revisions[written.index], written.json,
      substring(payload FROM written.start FOR written.length)
    FROM unnest(write_indexes, write_keys, write_jsons, write_starts, write_lengths)
      AS written (index, key, json, start, length)
    ON CONFLICT (collection, key) DO UPDATE SET revision = excluded.revision, json = excluded.json, bytes = excluded.bytes;
    RETURN revisions;
  END $function$;`;

/** Entry `n` migrates the schema from version `n` to `n + 1`. A released entry never changes. */
export const MIGRATIONS = [CREATE_TABLES + CREATE_COMMIT_FUNCTION];
