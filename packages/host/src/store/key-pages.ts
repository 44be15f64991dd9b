import type { HostStore } from '../api/store.js';

export const KEY_PAGE_SIZE = 200;

/** Yields the keys of a collection in order, in pages of at most `KEY_PAGE_SIZE`. */
export async function* readKeyPages(store: HostStore, collection: string): AsyncGenerator<string[]> {
  let keys = await store.keys(collection, { limit: KEY_PAGE_SIZE });
  while (keys.length > 0) {
    yield keys;
    keys = await store.keys(collection, { after: keys.at(-1), limit: KEY_PAGE_SIZE });
  }
}
