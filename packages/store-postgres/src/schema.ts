import { HostError } from '@dev3d/host';
import type pg from 'pg';
import { getSqlState } from './errors.js';
import { LOCK_CLASS, MIGRATIONS } from './migrations.js';

const UNDEFINED_TABLE = '42P01';
/** Both store a key's UTF-8 bytes unchanged. */
const ENCODINGS = ['UTF8', 'SQL_ASCII'];

async function readSchemaVersion(client: pg.Client): Promise<number> {
  try {
    const { rows } = await client.query<{ version: number }>('SELECT max(version) AS version FROM dev3d_migrations');
    return rows[0]?.version ?? 0;
  } catch (error) {
    if (getSqlState(error) === UNDEFINED_TABLE) return 0;
    throw error;
  }
}

/** One query string is one transaction, so a client that disconnects leaves neither a lock nor a partial schema. */
function buildMigrationScript(): string {
  const steps = MIGRATIONS.map(
    (migration, index) => `
      DO $step$ BEGIN
        INSERT INTO dev3d_migrations (version) VALUES (${index + 1}) ON CONFLICT DO NOTHING;
        IF FOUND THEN EXECUTE $migration$ ${migration} $migration$; END IF;
      END $step$;`,
  );
  return `SELECT pg_advisory_xact_lock(${LOCK_CLASS}, -1);
    CREATE TABLE IF NOT EXISTS dev3d_migrations (version integer PRIMARY KEY);
    ${steps.join('')}`;
}

async function requireUnicodeEncoding(client: pg.Client, location: string): Promise<void> {
  const { rows } = await client.query<{ server_encoding: string }>('SHOW server_encoding');
  const encoding = String(rows[0]?.server_encoding);
  if (ENCODINGS.includes(encoding)) return;
  const message = `${location} has the encoding ${encoding}. Create the database with ENCODING 'UTF8'.`;
  throw new HostError('invalid-option', message);
}

/** Migrates the schema to the current version. Any number of processes may do so at once. */
export async function ensureSchema(client: pg.Client, location: string): Promise<void> {
  let version = await readSchemaVersion(client);
  if (version < MIGRATIONS.length) {
    await requireUnicodeEncoding(client, location);
    await client.query(buildMigrationScript());
    version = await readSchemaVersion(client);
  }
  if (version <= MIGRATIONS.length) return;
  throw new HostError(
    'store-damaged',
    `${location} has schema version ${version}, and this dev3d supports up to ${MIGRATIONS.length}. Upgrade dev3d.`,
  );
}
