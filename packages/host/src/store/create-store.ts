import { createQueues } from '@dev3d/utils/queues';
import { HostError } from '../api/errors.js';
import {
  createCorruptStoreError,
  type HostStore,
  type KeyRange,
  type StoreEntry,
  type StoreTransaction,
  type StoreWrite,
} from '../api/store.js';
import type { DriverQuery, EncodedValue, StoreDriver } from './driver.js';
import { getPrefixBounds, toDriverQuery } from './key-range.js';

/** A collection's name and a key together fit in one entry of a PostgreSQL index. */
const MAX_KEY_BYTES = 1_024;
const NAMESPACE_PATTERN = /^[\w.@-]{1,128}$/;

/** Whether every database can store `key` unchanged. */
export function isValidKey(key: string): boolean {
  return key.isWellFormed() && !key.includes('\0') && Buffer.byteLength(key) <= MAX_KEY_BYTES;
}

function requireValidKey(key: string): string {
  if (isValidKey(key)) return key;
  throw new HostError(
    'invalid-option',
    `A key or collection name must be well-formed Unicode without U+0000, of at most ${MAX_KEY_BYTES} bytes; received ${JSON.stringify(key.slice(0, 100))}.`,
  );
}

function requireNonNegativeInteger(name: string, value: number): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new HostError('invalid-option', `${name} must be an integer >= 0; received ${value}.`);
}

function parseRange(range: KeyRange): DriverQuery {
  const { prefix = '', after = '', before = '', limit = 0 } = range;
  for (const bound of [prefix, after, before]) requireValidKey(bound);
  requireNonNegativeInteger('limit', limit);
  return toDriverQuery(range);
}

function encodeValue(value: unknown): EncodedValue | undefined {
  if (value instanceof Uint8Array) return value;
  // JSON would turn a function into a deletion, and the result of an async `change` into an empty object.
  const type = value instanceof Promise ? 'promise' : typeof value;
  if (!['function', 'symbol', 'bigint', 'promise'].includes(type)) return JSON.stringify(value);
  throw new HostError('invalid-option', `A document must be a JSON value or a Uint8Array; received a ${type}.`);
}

/** Implements `HostStore.update` for any store, with optimistic concurrency. */
export function createUpdate({ getEntry, commit }: Pick<HostStore, 'getEntry' | 'commit'>): HostStore['update'] {
  // Updates in one process are queued, so that they do not conflict with each other.
  const runExclusive = createQueues();
  return (collection, key, change) =>
    runExclusive(`${collection}\0${key}`, async () => {
      for (;;) {
        const entry = await getEntry(collection, key);
        const value = change(entry?.value);
        if (value === undefined && !entry) return;
        const checks = [{ collection, key, revision: entry?.revision ?? 0 }];
        if (await commit({ checks, writes: [{ collection, key, value }] })) return;
      }
    });
}

/**
 * Creates a store on a database driver. Stores with different namespaces share no document.
 *
 * @example
 * const host = createPluginHost({ store: createStore(driver, { namespace: 'tenant-7' }) });
 */
export function createStore(driver: StoreDriver, { namespace = 'default' }: { namespace?: string } = {}): HostStore {
  if (!NAMESPACE_PATTERN.test(namespace)) {
    throw new HostError(
      'invalid-option',
      `namespace must be 1 to 128 letters, digits and the characters _ . @ -; received ${JSON.stringify(namespace)}.`,
    );
  }
  const namePrefix = `${namespace}:`;
  const qualify = (collection: string): string => namePrefix + requireValidKey(collection);
  const unqualify = (name: string): string => name.slice(namePrefix.length);
  const locate = (collection: string, key: string): string =>
    `The document "${key}" of "${namePrefix}${collection}" in ${driver.location}`;

  function decodeEntry(collection: string, { key, value, revision }: StoreEntry<EncodedValue | undefined>): StoreEntry {
    try {
      return { key, value: typeof value === 'string' ? JSON.parse(value) : value, revision };
    } catch {
      // The parser's own message quotes the text, which may contain secrets.
      throw createCorruptStoreError(locate(collection, key), 'it is not valid JSON');
    }
  }

  async function getEntry(collection: string, key: string): Promise<StoreEntry | undefined> {
    const entry = isValidKey(key) ? await driver.get(qualify(collection), key) : undefined;
    return entry && decodeEntry(collection, entry);
  }

  /** The last write to a document replaces the earlier ones. */
  function encodeWrites(writes: StoreWrite[]): StoreWrite<EncodedValue>[] {
    const writesByDocument = new Map<string, StoreWrite<EncodedValue>>();
    for (const { collection, key, value } of writes) {
      const write = { collection: qualify(collection), key: requireValidKey(key), value: encodeValue(value) };
      writesByDocument.set(`${collection}\0${key}`, write);
    }
    return [...writesByDocument.values()];
  }

  async function commit(transaction: StoreTransaction): Promise<Map<string, number> | undefined> {
    const { checks = [], clear = [], writes = [], silent = false } = transaction;
    const revisions = await driver.commit({
      checks: checks.map(({ collection, key, revision }) => ({
        collection: qualify(collection),
        key: requireValidKey(key),
        revision: requireNonNegativeInteger('revision', revision),
      })),
      clear: clear.map(qualify),
      writes: encodeWrites(writes),
      silent,
    });
    return revisions && new Map(Array.from(revisions, ([name, revision]) => [unqualify(name), revision]));
  }

  return {
    isShared: driver.isShared,
    locate,
    getEntry,
    commit,
    update: createUpdate({ getEntry, commit }),
    get: async (collection, key) => (await getEntry(collection, key))?.value,
    keys: async (collection, range = {}) => driver.listKeys(qualify(collection), parseRange(range)),
    async list(collection, range = {}) {
      const entries = await driver.list(qualify(collection), parseRange(range));
      return entries.map((entry) => decodeEntry(collection, entry));
    },
    async changes(collection, since) {
      let changes = await driver.readChanges(qualify(collection), requireNonNegativeInteger('since', since));
      // A revision from the future means that the database was restored from a backup.
      const isSnapshot = since === 0 || since < changes.horizon || since > changes.revision;
      if (isSnapshot && since !== 0) changes = await driver.readChanges(qualify(collection), 0);
      const entries = isSnapshot ? changes.entries.filter(({ value }) => value !== undefined) : changes.entries;
      return {
        revision: changes.revision,
        entries: entries.map((entry) => decodeEntry(collection, entry)),
        isSnapshot,
      };
    },
    subscribe: (listener) =>
      driver.subscribe((name) => {
        if (name === undefined) listener(undefined);
        else if (name.startsWith(namePrefix)) listener(unqualify(name));
      }),
    collections: async (prefix = '') => (await driver.listCollections(getPrefixBounds(qualify(prefix)))).map(unqualify),
    revision: async (collections) => (await driver.readRevisions(collections.map(qualify))).join(),
    close: () => driver.close(),
  };
}
