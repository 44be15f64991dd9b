import type {
  StateChanges,
  StateCommitResult,
  StateCursor,
  StateEntry,
  StateTransaction,
  StateValue,
} from '@dev3d/guest/protocol/state';
import { createQueue } from '@dev3d/utils/queues';
import type { StoreCheck, StoreWrite } from '../../api/store.js';
import {
  createDocument,
  isSizeKey,
  parseDocument,
  toDocumentKey,
  toStateKey,
  type StateDocument,
} from '../../store/state/layout.js';
import { DocumentCache } from './document-cache.js';
import { planCommit, type CommitPlan } from './plan-commit.js';
import { SizeCounter } from './size-counter.js';
import type { StateStore } from './timeout-store.js';

/**
 * An unconditional write checks its key only to keep the size exact. After this many attempts it does not, because a
 * host that writes the key continuously would starve it.
 */
const MAX_EXACT_ATTEMPTS = 4;

let lastOrder = 0;
/** Returns a new document's `order`, which increases with time, so that keys are listed in insertion order. */
const createOrder = (): number => (lastOrder = Math.max(lastOrder + 1, Date.now() * 1_000));

type KeyedDocument = [documentKey: string, document: StateDocument | undefined];

/** Returns undefined if a deleted document's key was hashed, and so cannot be recovered. */
function toOrderedEntries(documents: KeyedDocument[]): StateEntry[] | undefined {
  const entries: StateEntry[] = [];
  documents.sort(([, first], [, second]) => (first?.order ?? 0) - (second?.order ?? 0));
  for (const [documentKey, document] of documents) {
    const key = toStateKey(documentKey, document);
    if (key === undefined) return undefined;
    entries.push([key, document?.json ?? null]);
  }
  return entries;
}

/** The shared state of a plugin, or one user's. Its operations run one at a time. */
export class StateCollection {
  readonly #cache: DocumentCache;
  readonly #sizeCounter: SizeCounter;
  #queuedRefresh: Promise<void> | undefined;
  readonly #runExclusive = createQueue();

  constructor(
    store: StateStore,
    readonly name: string,
  ) {
    this.#cache = new DocumentCache(store, name);
    this.#sizeCounter = new SizeCounter(name);
  }

  get store(): StateStore {
    return this.#cache.store;
  }

  get usedBytes(): number {
    return this.#sizeCounter.usedBytes;
  }

  get remoteChangeCount(): number {
    return this.#cache.remoteChangeCount;
  }

  getCachedValue(key: string): StateValue {
    return this.#cache.get(key).document?.json ?? null;
  }

  /** Complete only after `refresh`. */
  listCachedKeys(): string[] {
    const documents = Array.from(this.#cache.entries, ([key, { document }]): KeyedDocument => [key, document]);
    return toOrderedEntries(documents.filter(([, document]) => document))?.map(([key]) => key) ?? [];
  }

  /** Makes the cache complete and current. Callers share a refresh that has not yet started. */
  refresh(): Promise<void> {
    return (this.#queuedRefresh ??= this.#runExclusive(async () => {
      this.#queuedRefresh = undefined;
      const { remoteChangeCount } = this;
      await this.#cache.refresh();
      if (this.remoteChangeCount !== remoteChangeCount) await this.#sizeCounter.load(this.store);
    }));
  }

  readValue(key: string): Promise<StateValue> {
    return this.#runExclusive(async () => {
      const cached = await this.#cache.read(key);
      this.#cache.evictExcess();
      this.#cache.set(key, cached);
      return cached.document?.json ?? null;
    });
  }

  readUsedBytes(): Promise<number> {
    return this.#runExclusive(async () => {
      await this.#sizeCounter.load(this.store);
      return this.usedBytes;
    });
  }

  readChanges(since: StateCursor): Promise<StateChanges> {
    return this.#runExclusive(() => this.#readChanges(since));
  }

  /** Rejects if the store fails, in which case the commit may or may not have been applied. */
  commit(transactions: StateTransaction[], maxBytes: number): Promise<StateCommitResult> {
    const keys = [...new Set(transactions.flatMap((writes) => writes.map(([key]) => key)))];
    const createPlan = (): CommitPlan =>
      planCommit(transactions, { getValue: (key) => this.getCachedValue(key), usedBytes: this.usedBytes }, maxBytes);
    return this.#runExclusive(async () => {
      this.#cache.evictExcess();
      for (let attempt = 1; ; attempt++) {
        const isRetry = attempt > 1;
        await this.#cache.load(keys, { bypassCache: isRetry });
        let plan = createPlan();
        const exceedsLimit = plan.failures.some((failure) => failure?.code === 'limit-exceeded');
        if (
          exceedsLimit ||
          this.#sizeCounter.needsLoad(plan.addedBytes, maxBytes) ||
          (isRetry && plan.addedBytes !== 0)
        ) {
          await this.#sizeCounter.load(this.store);
          plan = createPlan();
        }
        // A rejection is final only if it is based on documents that were just read.
        if (!isRetry && plan.failures.some(Boolean)) continue;
        const checksEveryKey = attempt <= MAX_EXACT_ATTEMPTS;
        if (plan.values.size === 0 || (await this.#tryCommit(plan, checksEveryKey)))
          return { failures: plan.failures, usedBytes: this.usedBytes };
      }
    });
  }

  waitUntilIdle(): Promise<void> {
    return this.#runExclusive(() => Promise.resolve());
  }

  async #readChanges(since: number): Promise<StateChanges> {
    const { revision, isSnapshot, entries: storeEntries } = await this.store.changes(this.name, since);
    const entries = toOrderedEntries(
      storeEntries
        .filter(({ key }) => !isSizeKey(key))
        .map((entry) => [entry.key, parseDocument(this.store, this.name, entry)]),
    );
    if (entries) return { cursor: revision, isSnapshot, entries };
    if (!isSnapshot) return this.#readChanges(0);
    throw new Error(`A document of "${this.name}" has a hashed key and no "key" field.`);
  }

  async #tryCommit({ values, conditionalKeys, addedBytes }: CommitPlan, checksEveryKey: boolean): Promise<boolean> {
    const { name: collection } = this;
    const checks: StoreCheck[] = [];
    const writes: StoreWrite[] = [];
    const documents = new Map<string, StateDocument | undefined>();
    for (const [key, json] of values) {
      const { document: previous, revision } = this.#cache.get(key);
      const document = json === null ? undefined : createDocument(key, json, previous?.order ?? createOrder());
      const documentKey = toDocumentKey(key);
      if (checksEveryKey || conditionalKeys.has(key)) checks.push({ collection, key: documentKey, revision });
      writes.push({ collection, key: documentKey, value: document });
      documents.set(key, document);
    }
    if (addedBytes !== 0) {
      const { check, write } = this.#sizeCounter.prepareAddition(addedBytes);
      checks.push(check);
      writes.push(write);
    }
    const revision = (await this.store.commit({ checks, writes, silent: true }))?.get(collection);
    if (revision === undefined) return false;
    for (const [key, document] of documents) this.#cache.set(key, { document, revision });
    this.#cache.recordCommit(revision);
    if (addedBytes !== 0) this.#sizeCounter.recordAddition(addedBytes, revision);
    return true;
  }
}
