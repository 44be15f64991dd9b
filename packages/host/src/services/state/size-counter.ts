import { randomInt } from 'node:crypto';
import type { StoreCheck, StoreWrite } from '../../api/store.js';
import { SIZE_KEY_PREFIX } from '../../store/state/layout.js';
import type { StateStore } from './timeout-store.js';

const SHARD_COUNT = 16;
const MAX_AGE_MS = 1_000;
/** A commit that takes more than this share of the free space needs the current size. */
const MAX_UNVERIFIED_FRACTION = 1 / 16;

/** The size of one state collection, stored in shards so that the commits of different hosts rarely conflict. */
export class SizeCounter {
  usedBytes = 0;
  #shard = { key: '', bytes: 0, revision: 0 };
  #loadedAt = -Infinity;

  constructor(private readonly collection: string) {}

  /** Whether other hosts' commits could make the difference between accepting and rejecting `addedBytes`. */
  needsLoad(addedBytes: number, maxBytes: number): boolean {
    if (addedBytes === 0) return false;
    const isLarge = addedBytes > (maxBytes - this.usedBytes) * MAX_UNVERIFIED_FRACTION;
    return isLarge || performance.now() - this.#loadedAt > MAX_AGE_MS;
  }

  /** Also selects another shard, in case a different host writes the current one. */
  async load(store: StateStore): Promise<void> {
    const entries = await store.list(this.collection, { prefix: SIZE_KEY_PREFIX });
    const key = `${SIZE_KEY_PREFIX}${randomInt(SHARD_COUNT)}`;
    const entry = entries.find((candidate) => candidate.key === key);
    this.usedBytes = entries.reduce((sum, { value }) => sum + Number(value), 0);
    this.#shard = { key, bytes: Number(entry?.value ?? 0), revision: entry?.revision ?? 0 };
    this.#loadedAt = performance.now();
  }

  prepareAddition(addedBytes: number): { check: StoreCheck; write: StoreWrite } {
    const { collection } = this;
    const { key, bytes, revision } = this.#shard;
    return { check: { collection, key, revision }, write: { collection, key, value: bytes + addedBytes } };
  }

  recordAddition(addedBytes: number, revision: number): void {
    this.usedBytes += addedBytes;
    this.#shard.bytes += addedBytes;
    this.#shard.revision = revision;
  }
}
