import { HostError, type HostStore } from '@dev3d/host';
import { MAX_ID_BYTES } from './documents.js';
import { createDeletions, getCollection, getScope, GLOBAL_INDEX } from './layout.js';
import type { IndexEntry, IndexPartition } from './layout.js';

const READ_BATCH_SIZE = 100;

export interface IndexQuery {
  /** Null selects what has no user, and undefined everything. */
  userId?: string | null;
  limit: number;
  /** An exclusive upper bound of the ids. */
  before?: string;
}

export const isCorruptionError = (error: unknown): boolean =>
  error instanceof HostError && error.code === 'store-damaged';

/** Returns undefined if `id` does not exist, or if `userId` is not undefined and `id` is another user's. */
export async function findIndexEntry(
  store: HostStore,
  partition: IndexPartition,
  id: string,
  userId?: string | null,
): Promise<IndexEntry | undefined> {
  if (Buffer.byteLength(id) > MAX_ID_BYTES) return undefined;
  const entry = (await store.get(GLOBAL_INDEX, `${partition}/${id}`)) as IndexEntry | undefined;
  return userId === undefined || entry?.scope === getScope(userId) ? entry : undefined;
}

/**
 * Reads a page of a partition, newest first. `read` returns undefined for a document that no longer exists, whose entry
 * is then deleted. A corrupt document is skipped, so that it does not fail the page.
 */
export async function readIndexPage<Item>(
  store: HostStore,
  partition: IndexPartition,
  { userId, limit, before }: IndexQuery,
  read: (entry: IndexEntry) => Promise<Item | undefined>,
): Promise<Item[]> {
  const collection = userId === undefined ? GLOBAL_INDEX : getCollection(getScope(userId), 'index');
  const prefix = `${partition}/`;
  const items: Item[] = [];
  let upperBound = before === undefined ? undefined : prefix + before;
  while (items.length < limit) {
    const batchSize = Math.min(READ_BATCH_SIZE, limit - items.length);
    const entries = await store.list(collection, { prefix, before: upperBound, reverse: true, limit: batchSize });
    const danglingKeys: string[] = [];
    const reads = entries.map(async ({ key, value }) => {
      try {
        const item = await read(value as IndexEntry);
        if (item === undefined) danglingKeys.push(key);
        return item;
      } catch (error) {
        if (isCorruptionError(error)) return undefined;
        throw error;
      }
    });
    for (const item of await Promise.all(reads)) if (item !== undefined) items.push(item);
    if (danglingKeys.length > 0) {
      // Listing must also work on a store that cannot be written.
      await store.commit({ writes: createDeletions(collection, danglingKeys), silent: true }).catch(() => undefined);
    }
    if (entries.length < batchSize) break;
    upperBound = entries.at(-1)?.key;
  }
  return items;
}
