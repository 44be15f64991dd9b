import type {
  DriverChanges,
  DriverQuery,
  EncodedValue,
  KeyBounds,
  StoreDriver,
  StoreEntry,
  StoreListener,
  StoreTransaction,
} from '@dev3d/host/store';
import { COMMIT_SQL, toCommitArguments } from './commit.js';
import type { NotificationListener } from './listener.js';
import type { ConnectionPool } from './pool.js';

/** pg returns a bigint as a string. Revisions stay far below 2^53. */
type BigintText = string;

interface DocumentRow {
  key: string;
  revision: BigintText;
  json: string | null;
  bytes: Buffer | null;
}

const DOCUMENT_COLUMNS = 'key, revision, json, bytes';
const NOT_DELETED_SQL = 'num_nonnulls(json, bytes) > 0';
/** A commit's timeout grows by 1 ms for each write, and by 1 ms for this many bytes. */
const BYTES_PER_EXTRA_MS = 2_000;

/** The collection's own row has a null key, and `DriverChanges.horizon` as `json`. One statement reads one snapshot. */
const CHANGES_SQL = `SELECT NULL AS key, revision, horizon::text AS json, NULL AS bytes FROM dev3d_collections WHERE name = $1
  UNION ALL SELECT ${DOCUMENT_COLUMNS} FROM dev3d_documents WHERE collection = $1 AND revision > $2`;

function toEntry({ key, revision, json, bytes }: DocumentRow): StoreEntry<EncodedValue | undefined> {
  // A copy, because a small Buffer is a view of memory that other buffers share.
  return { key, value: bytes ? new Uint8Array(bytes) : (json ?? undefined), revision: Number(revision) };
}

export class PostgresDriver implements StoreDriver {
  readonly isShared = true;

  constructor(
    readonly location: string,
    private readonly pool: ConnectionPool,
    private readonly listener: NotificationListener,
  ) {}

  async get(collection: string, key: string): Promise<StoreEntry<EncodedValue> | undefined> {
    const sql = `SELECT ${DOCUMENT_COLUMNS} FROM dev3d_documents WHERE collection = $1 AND key = $2 AND ${NOT_DELETED_SQL}`;
    const [row] = await this.#select<DocumentRow>(sql, [collection, key]);
    return row && (toEntry(row) as StoreEntry<EncodedValue>);
  }

  async list(collection: string, query: DriverQuery): Promise<StoreEntry<EncodedValue>[]> {
    const rows = await this.#selectRange<DocumentRow>(DOCUMENT_COLUMNS, collection, query);
    return rows.map(toEntry) as StoreEntry<EncodedValue>[];
  }

  async listKeys(collection: string, query: DriverQuery): Promise<string[]> {
    const rows = await this.#selectRange<{ key: string }>('key', collection, query);
    return rows.map(({ key }) => key);
  }

  async listCollections({ from, to }: KeyBounds): Promise<string[]> {
    const sql = `SELECT name FROM dev3d_collections WHERE name >= $1 ${to === undefined ? '' : 'AND name < $2'} ORDER BY name`;
    const rows = await this.#select<{ name: string }>(sql, to === undefined ? [from] : [from, to]);
    return rows.map(({ name }) => name);
  }

  async readRevisions(collections: string[]): Promise<number[]> {
    const sql = 'SELECT name, revision FROM dev3d_collections WHERE name = ANY ($1)';
    const rows = await this.#select<{ name: string; revision: BigintText }>(sql, [collections]);
    const revisions = new Map(rows.map(({ name, revision }) => [name, Number(revision)]));
    return collections.map((collection) => revisions.get(collection) ?? 0);
  }

  async readChanges(collection: string, since: number): Promise<DriverChanges> {
    type Row = DocumentRow | { key: null; revision: BigintText; json: BigintText };
    const rows = await this.#select<Row>(CHANGES_SQL, [collection, since]);
    const collectionRow = rows.find(({ key }) => key === null);
    return {
      revision: Number(collectionRow?.revision ?? 0),
      horizon: Number(collectionRow?.json ?? 0),
      entries: rows.filter((row) => row.key !== null).map(toEntry),
    };
  }

  async commit(transaction: Required<StoreTransaction<EncodedValue>>): Promise<Map<string, number> | undefined> {
    const { collections, values } = toCommitArguments(transaction);
    // The server is silent while it applies a large transaction.
    const extraTimeMs = transaction.writes.reduce(
      (sum, { value }) => sum + 1 + Math.floor((value?.length ?? 0) / BYTES_PER_EXTRA_MS),
      0,
    );
    const query = { text: COMMIT_SQL, values, access: 'write', extraTimeMs } as const;
    const [row] = await this.pool.query<{ revisions: BigintText[] | null }>(this, query);
    const revisions = row?.revisions;
    return revisions ? new Map(collections.map((name, index) => [name, Number(revisions[index])])) : undefined;
  }

  subscribe(listener: StoreListener): () => void {
    return this.listener.subscribe(listener);
  }

  close(): Promise<void> {
    return this.pool.release(this);
  }

  #select<Row>(text: string, values: unknown[]): Promise<Row[]> {
    return this.pool.query(this, { text, values, access: 'read' });
  }

  #selectRange<Row>(columns: string, collection: string, { from, to, reverse, limit }: DriverQuery): Promise<Row[]> {
    const sql = `SELECT ${columns} FROM dev3d_documents
      WHERE collection = $1 AND key >= $2 ${to === undefined ? '' : 'AND key < $4'} AND ${NOT_DELETED_SQL}
      ORDER BY key ${reverse ? 'DESC' : 'ASC'} LIMIT $3`;
    return this.#select(sql, to === undefined ? [collection, from, limit] : [collection, from, limit, to]);
  }
}
