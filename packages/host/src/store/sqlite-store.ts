import type { HostStore } from '../api/store.js';
import { createStore } from './create-store.js';
import { SqliteDriver } from './sqlite/driver.js';

export interface SqliteStoreOptions {
  /** The database file, which the first write creates, or `:memory:`. */
  path: string;
  namespace?: string;
}

/** Creates a store in a SQLite database, which any number of processes on one machine may use at once. */
export function createSqliteStore({ path, namespace }: SqliteStoreOptions): HostStore {
  const driver = new SqliteDriver(path);
  return { ...createStore(driver, { namespace }), compact: () => driver.compact() };
}
