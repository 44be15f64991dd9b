import type { HostStore } from '@dev3d/host';
import { tryAcquireLease, type StoreCheck, type StoreLease, type StoreWrite } from '@dev3d/host/store';
import { createId } from '../create-id.js';
import { addVersion, readDocument } from './documents.js';
import { createDeletions, createIndexWrites, getCollection, type IndexEntry } from './layout.js';
import { findIndexEntry, readIndexPage, type IndexQuery } from './read-index.js';
import { readRemainingLeaseMs } from './lease-expiry.js';
import { watchCollection } from './watch-collection.js';

export type InboxPartition = 'approvals' | 'questions';

interface StoredItem<Item> {
  item: Item;
  /** The waiting process holds this lease. */
  leaseName: string;
  expiresAt: number;
}

const locateItem = ({ scope, key }: IndexEntry) => ({ collection: getCollection(scope, 'inbox'), key });
const locateAnswer = ({ scope, key }: IndexEntry) => locateItem({ scope, key: `${key}/answer` });

/** The approvals or the questions of all processes. The first stored answer to an item is the one that applies. */
export class StoredInbox<Item extends { id: string }, Answer> {
  constructor(
    private readonly store: HostStore,
    private readonly partition: InboxPartition,
  ) {}

  /** Stores `item`, and returns the lease that keeps it listed. Returns undefined if `fence` fails. */
  async addItem(
    entry: IndexEntry,
    item: Item,
    { fence, leaseMs, expiresAt }: { fence: StoreCheck[]; leaseMs: number; expiresAt: number },
  ): Promise<StoreLease | undefined> {
    const leaseName = `agent-inbox/${createId('lease')}`;
    await using cleanup = new AsyncDisposableStack();
    const lease = cleanup.use(await tryAcquireLease(this.store, leaseName, leaseMs));
    const writes = [
      { ...locateItem(entry), value: addVersion({ item, leaseName, expiresAt } satisfies StoredItem<Item>) },
      ...createIndexWrites(this.partition, entry.key, entry),
    ];
    if (!(await this.store.commit({ checks: fence, writes, silent: true }))) return undefined;
    cleanup.move();
    return lease;
  }

  /** Calls `onAnswer` once an answer is stored, until the returned function is called. */
  watchAnswer(entry: IndexEntry, onAnswer: (answer: Answer) => void, onError: (error: unknown) => void): () => void {
    const { collection, key } = locateAnswer(entry);
    const readAnswer = async (): Promise<void> => {
      const answer = await this.store.get(collection, key);
      if (answer !== undefined) onAnswer(answer as Answer);
    };
    return watchCollection(this.store, collection, readAnswer, onError);
  }

  /** Deletes the item, and returns the answer that was stored before that, if any. */
  async removeItem(entry: IndexEntry, extraWrites: StoreWrite[] = []): Promise<Answer | undefined> {
    const { collection, key } = locateAnswer(entry);
    const writes = [
      ...createDeletions(collection, [entry.key, key]),
      ...createIndexWrites(this.partition, entry.key, entry, { isDeleted: true }),
      ...extraWrites,
    ];
    for (;;) {
      const answer = await this.store.getEntry(collection, key);
      const checks = [{ collection, key, revision: answer?.revision ?? 0 }];
      if (await this.store.commit({ checks, writes, silent: true })) return answer?.value as Answer | undefined;
    }
  }

  /** Returns the items that wait for an answer, oldest first. */
  async listItems(userId: IndexQuery['userId']): Promise<Item[]> {
    const items = await readIndexPage(this.store, this.partition, { userId, limit: Infinity }, async (entry) => {
      const stored = await this.#readItem(entry);
      if (!stored) return undefined;
      return (await this.#isPending(entry, stored.document)) ? [stored.document.item] : [];
    });
    return items.flat().reverse();
  }

  /** Stores the result of `parseAnswer`. Returns false if the item does not wait for an answer. */
  async storeAnswer(id: string, userId: IndexQuery['userId'], parseAnswer: (item: Item) => Answer): Promise<boolean> {
    const entry = await findIndexEntry(this.store, this.partition, id, userId);
    const stored = entry && (await this.#readItem(entry));
    if (!entry || !stored || !(await this.#isPending(entry, stored.document))) return false;
    const revisions = await this.store.commit({
      checks: [
        { ...locateItem(entry), revision: stored.revision },
        { ...locateAnswer(entry), revision: 0 },
      ],
      writes: [{ ...locateAnswer(entry), value: parseAnswer(stored.document.item) }],
    });
    return revisions !== undefined;
  }

  /** Deletes the timed-out items of processes that have ended. */
  async removeAbandonedItems(leaseMs: number): Promise<void> {
    await readIndexPage(this.store, this.partition, { limit: Infinity }, async (entry) => {
      const stored = (await this.#readItem(entry))?.document;
      if (stored && stored.expiresAt < Date.now()) {
        await using lease = await tryAcquireLease(this.store, stored.leaseName, leaseMs);
        if (lease) await this.removeItem(entry);
      }
      return stored;
    });
  }

  #readItem(entry: IndexEntry): Promise<{ document: StoredItem<Item>; revision: number } | undefined> {
    return readDocument<StoredItem<Item>>(this.store, locateItem(entry), ['item']);
  }

  async #isPending(entry: IndexEntry, { leaseName, expiresAt }: StoredItem<Item>): Promise<boolean> {
    const { collection, key } = locateAnswer(entry);
    if (expiresAt < Date.now() || (await this.store.get(collection, key)) !== undefined) return false;
    return (await readRemainingLeaseMs(this.store, leaseName)) > 0;
  }
}
