import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { createClientClass, runWithSocketTimeout, SERVER_KEEP_ALIVE_SQL, type ConnectionSettings } from './client.js';
import { isDisconnection, ServerTimeoutError, toStoreError, type Access } from './errors.js';
import { ensureSchema } from './schema.js';

const MAX_CONNECTIONS = 10;
const IDLE_TIMEOUT_MS = 60_000;
/** After a timeout, how long a query waits to learn that the server is reachable again. */
const PROBE_WAIT_MS = 500;

/** Every query is an index range. Stale statistics must not turn one into a scan or a sort of a whole collection. */
const SESSION_SQL = `${SERVER_KEEP_ALIVE_SQL}; SET default_transaction_isolation = 'read committed';
  SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off;
  SET enable_sort = off; SET jit = off`;

export interface Query {
  text: string;
  values: unknown[];
  access: Access;
  /** Added to the timeout, for a query that keeps the server busy. */
  extraTimeMs?: number;
}

const statementNames = new Map<string, string>();
const getStatementName = (text: string): string =>
  statementNames.getOrInsertComputed(text, () => `dev3d_${hash('sha256', text).slice(0, 16)}`);

/** The connections to one database. It opens them on demand, and idle ones keep no process alive. */
export class ConnectionPool {
  readonly #drivers = new Set<object>();
  readonly #runningQueries = new Set<Promise<unknown>>();
  /** The `reject` function of each query that waits for a connection. */
  readonly #waiters = new Set<(error: unknown) => void>();
  #pool: pg.Pool | undefined;
  /** Set from a timeout until the server responds again. */
  #timeoutError: ServerTimeoutError | undefined;
  #probe: Promise<void> | undefined;

  constructor(private readonly settings: ConnectionSettings) {}

  /** Runs a prepared statement on behalf of `driver`, which keeps the pool open until `release(driver)`. */
  async query<Row>(driver: object, query: Query): Promise<Row[]> {
    this.#drivers.add(driver);
    const result = this.#timeoutError ? this.#runAfterProbe(query, this.#timeoutError) : this.#runQuery(query);
    this.#runningQueries.add(result);
    try {
      return (await result) as Row[];
    } catch (error) {
      throw toStoreError(error, this.settings.location, query.access);
    } finally {
      this.#runningQueries.delete(result);
    }
  }

  async release(driver: object): Promise<void> {
    this.#drivers.delete(driver);
    if (this.#drivers.size > 0) return;
    await Promise.allSettled(this.#runningQueries);
    if (this.#drivers.size === 0) this.#endPool(new Error('the store was closed'));
  }

  /** All queries share one probe, so that they do not each wait for a timeout while the server is unreachable. */
  async #runAfterProbe(query: Query, timeoutError: ServerTimeoutError): Promise<unknown[]> {
    this.#probe ??= this.#runQuery({ text: 'SELECT 1', values: [], access: 'read' })
      .then(() => (this.#timeoutError = undefined))
      .finally(() => (this.#probe = undefined));
    await Promise.race([this.#probe, sleep(PROBE_WAIT_MS, undefined, { ref: false })]);
    if (this.#timeoutError) throw timeoutError;
    return this.#runQuery(query);
  }

  async #runQuery(query: Query, { isRetry = false } = {}): Promise<unknown[]> {
    const pool = (this.#pool ??= this.#createPool());
    const { text, values, extraTimeMs = 0 } = query;
    let client: pg.PoolClient | undefined;
    try {
      const connectedClient = (client = await this.#acquireClient(pool));
      const { rows } = await runWithSocketTimeout(connectedClient, this.settings.timeoutMs + extraTimeMs, () =>
        connectedClient.query({ name: getStatementName(text), text, values }),
      );
      client.release();
      return rows as unknown[];
    } catch (error) {
      // `true` destroys the connection instead of returning it to the pool.
      client?.release(true);
      if (error instanceof ServerTimeoutError && pool === this.#pool) {
        this.#timeoutError = error;
        this.#endPool(error);
      }
      // The server may have closed the connection while it was idle. A commit may have been applied, so it is not retried.
      const canRetry = query.access === 'read' && !isRetry;
      if (client && canRetry && isDisconnection(error)) return this.#runQuery(query, { isRetry: true });
      throw error;
    }
  }

  async #acquireClient(pool: pg.Pool): Promise<pg.PoolClient> {
    const { promise, resolve, reject } = Promise.withResolvers<pg.PoolClient>();
    this.#waiters.add(reject);
    pool.connect((error, client) => {
      if (!this.#waiters.delete(reject)) client?.release();
      else if (client) resolve(client);
      else reject(error);
    });
    return promise;
  }

  #createPool(): pg.Pool {
    const { location, timeoutMs } = this.settings;
    const prepareSession = async (client: pg.ClientBase): Promise<void> => {
      assert.ok(client instanceof pg.Client);
      await runWithSocketTimeout(client, timeoutMs, async () => {
        await client.query(SESSION_SQL);
        await ensureSchema(client, location);
      });
    };
    const pool = new pg.Pool({
      Client: createClientClass(this.settings),
      max: MAX_CONNECTIONS,
      idleTimeoutMillis: IDLE_TIMEOUT_MS,
      allowExitOnIdle: true,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg-pool awaits it, although its type is void.
      onConnect: prepareSession,
    });
    // The pool has already discarded the idle client that failed.
    return pool.on('error', () => undefined);
  }

  /** A pool that has ended never serves its queue, so the waiting queries are rejected here. */
  #endPool(reason: Error): void {
    void this.#pool?.end();
    this.#pool = undefined;
    for (const reject of this.#waiters) reject(reason);
    this.#waiters.clear();
  }
}
