import { HostError } from './errors.js';

/** Selects keys, which are ordered by their UTF-8 bytes. */
export interface KeyRange {
  prefix?: string;
  /** An exclusive lower bound. */
  after?: string;
  /** An exclusive upper bound. */
  before?: string;
  /** Starts at the greatest key. */
  reverse?: boolean;
  limit?: number;
}

export interface StoreEntry<Value = unknown> {
  key: string;
  value: Value;
  /** The collection's revision at the commit that last wrote this document. */
  revision: number;
}

export interface StoreWrite<Value = unknown> {
  collection: string;
  key: string;
  /** Undefined deletes the document. */
  value: Value | undefined;
}

/** Requires a document to have this revision, or with 0 to be absent. */
export interface StoreCheck {
  collection: string;
  key: string;
  revision: number;
}

export interface StoreTransaction<Value = unknown> {
  checks?: StoreCheck[];
  /** Collections whose documents are all deleted, before the writes. */
  clear?: string[];
  writes?: StoreWrite<Value>[];
  /** Notifies no subscriber. For frequent writes that readers fetch with `changes` when they need them. */
  silent?: boolean;
}

export interface CommitOptions {
  /** The transaction only converts documents to another layout, so a home on a read-only disk may apply it in memory. */
  isConversion?: boolean;
}

export interface StoreChanges {
  /** The collection's current revision. */
  revision: number;
  /** In no particular order. A deleted document has an undefined value. */
  entries: StoreEntry[];
  /** The entries are the whole collection, so any other document has been deleted. */
  isSnapshot: boolean;
}

/** Receives the name of a changed collection, or undefined if notifications may have been missed. */
export type StoreListener = (collection: string | undefined) => void;

/**
 * A host's persistent data: documents in named collections. A document is a JSON value or a `Uint8Array`. Each commit
 * increments the revision of the collections that it writes.
 */
export interface HostStore {
  /** Whether hosts on other machines can use it too, so that a host's own disk is not lasting storage. */
  readonly isShared: boolean;
  keys(collection: string, range?: KeyRange): Promise<string[]>;
  list(collection: string, range?: KeyRange): Promise<StoreEntry[]>;
  /** Undefined where there is no such document. Rejects where it is corrupt. */
  get(collection: string, key: string): Promise<unknown>;
  getEntry(collection: string, key: string): Promise<StoreEntry | undefined>;
  /**
   * Replaces a document with the result of `change`, which is called again if another writer came in between.
   * Undefined deletes it. Where `change` throws or the document is corrupt, nothing is written.
   */
  update(collection: string, key: string, change: (current: unknown) => unknown): Promise<void>;
  /**
   * Applies the transaction atomically and durably, and resolves to the new revision of each collection that it wrote.
   * If a check fails, it writes nothing and resolves to undefined.
   */
  commit(transaction: StoreTransaction, options?: CommitOptions): Promise<Map<string, number> | undefined>;
  /** The documents that were written or deleted after the revision `since`. With 0, all documents. */
  changes(collection: string, since: number): Promise<StoreChanges>;
  /** Calls `listener` after commits by any process, until the returned function is called. It keeps no process alive. */
  subscribe(listener: StoreListener): () => void;
  /** The names of the collections that have been written, in key order. */
  collections(prefix?: string): Promise<string[]>;
  /** The revisions of these collections, joined by commas. One that was never written has the revision 0. */
  revision(collections: readonly string[]): Promise<string>;
  /** Describes a document's location for an operator. */
  locate(collection: string, key: string): string;
  /** Erases replaced values from the database's files. A host calls it after encrypting documents with a new key. */
  compact?(): Promise<void>;
  /** Releases the connection. A later use opens it again. */
  close(): Promise<void>;
}

export function createCorruptStoreError(location: string, cause: string): HostError {
  return new HostError(
    'store-damaged',
    `${location} is corrupt: ${cause}. It was left unchanged: repair it, restore it, or delete it to reset it.`,
  );
}
