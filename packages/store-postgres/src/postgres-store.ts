import { HostError } from '@dev3d/host';
import { createStore, type HostStore } from '@dev3d/host/store';
import { PostgresDriver } from './driver.js';
import { NotificationListener } from './listener.js';
import { ConnectionPool } from './pool.js';
import { parseLocation } from './url.js';

const DEFAULT_TIMEOUT_MS = 5_000;
const MAX_TIMEOUT_MS = 3_600_000;

export interface PostgresStoreOptions {
  /** `postgres://user:password@host:5432/database`. It is checked at once, and the first use connects to it. */
  url: string;
  /** Stores with different namespaces share no document. The default is `default`. */
  namespace?: string;
  /** How long the server may be silent before it counts as unreachable. The default is 5,000. */
  timeoutMs?: number;
}

const sharedConnections = new Map<string, { pool: ConnectionPool; listener: NotificationListener }>();

/**
 * Creates a store in a PostgreSQL database. In one process, stores with the same `url` and `timeoutMs` share their
 * connections.
 *
 * @example
 * const host = createPluginHost({ store: createPostgresStore({ url, namespace: 'tenant-7' }), encryptionKey });
 */
export function createPostgresStore(options: PostgresStoreOptions): HostStore {
  const { url, namespace, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const location = parseLocation(url);
  if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs > MAX_TIMEOUT_MS) {
    const message = `timeoutMs must be an integer from 1 to ${MAX_TIMEOUT_MS}; received ${timeoutMs}.`;
    throw new HostError('invalid-option', message);
  }
  const settings = { url, location, timeoutMs };
  const { pool, listener } = sharedConnections.getOrInsertComputed(`${timeoutMs} ${url}`, () => ({
    pool: new ConnectionPool(settings),
    listener: new NotificationListener(settings),
  }));
  return createStore(new PostgresDriver(location, pool, listener), { namespace });
}
