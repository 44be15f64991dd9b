import type { StoreEntry, StoreListener, StoreTransaction } from '../api/store.js';

/** JSON text, or bytes. */
export type EncodedValue = string | Uint8Array;

/** The keys `k` with `from <= k < to`, compared by their UTF-8 bytes. */
export interface KeyBounds {
  from: string;
  to: string | undefined;
}

export interface DriverQuery extends KeyBounds {
  reverse: boolean;
  limit: number | undefined;
}

export interface DriverChanges {
  /** The collection's current revision, or 0 if it has never been written. */
  revision: number;
  /** Deletions up to this revision are no longer recorded. */
  horizon: number;
  /** A deleted document has an undefined value. */
  entries: StoreEntry<EncodedValue | undefined>[];
}

/** A deletion is recorded for at least this many later revisions of its collection. */
export const DELETION_HISTORY_LENGTH = 1_000;

/** The operations of one database. `createStore` builds a `HostStore` on them, and validates every argument. */
export interface StoreDriver {
  readonly isShared: boolean;
  /** The database's file or URL, without credentials. */
  readonly location: string;
  get(collection: string, key: string): Promise<StoreEntry<EncodedValue> | undefined>;
  list(collection: string, query: DriverQuery): Promise<StoreEntry<EncodedValue>[]>;
  listKeys(collection: string, query: DriverQuery): Promise<string[]>;
  listCollections(bounds: KeyBounds): Promise<string[]>;
  /** One revision for each collection, in the same order. */
  readRevisions(collections: string[]): Promise<number[]>;
  /** Reads one consistent snapshot of the entries whose revision is greater than `since`. */
  readChanges(collection: string, since: number): Promise<DriverChanges>;
  /** As `HostStore.commit`. No document is written twice in one transaction. */
  commit(transaction: Required<StoreTransaction<EncodedValue>>): Promise<Map<string, number> | undefined>;
  subscribe(listener: StoreListener): () => void;
  close(): Promise<void>;
}
