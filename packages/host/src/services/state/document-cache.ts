import { mapInBatches } from '@dev3d/utils/queues';
import { isSizeKey, parseDocument, toDocumentKey, type StateDocument } from '../../store/state/layout.js';
import type { StateStore } from './timeout-store.js';

/** The most documents that are cached while the cache is not complete. */
const MAX_PARTIAL_ENTRIES = 1_000;
const READ_BATCH_SIZE = 16;

export interface CachedDocument {
  document: StateDocument | undefined;
  /** 0 for an absent document. */
  revision: number;
}

const ABSENT: CachedDocument = { document: undefined, revision: 0 };

/** Documents of one state collection, by document key. They may be stale, so a commit checks their revisions. */
export class DocumentCache {
  readonly entries = new Map<string, CachedDocument>();
  /** How many refreshes have found a commit of another host. */
  remoteChangeCount = 0;
  /** Defined once `entries` contains every document. */
  #revision: number | undefined;

  constructor(
    readonly store: StateStore,
    private readonly collection: string,
  ) {}

  get isComplete(): boolean {
    return this.#revision !== undefined;
  }

  get(key: string): CachedDocument {
    return this.entries.get(toDocumentKey(key)) ?? ABSENT;
  }

  async read(key: string): Promise<CachedDocument> {
    const entry = await this.store.getEntry(this.collection, toDocumentKey(key));
    return entry ? { document: parseDocument(this.store, this.collection, entry), revision: entry.revision } : ABSENT;
  }

  set(key: string, cached: CachedDocument): void {
    if (cached.document || !this.isComplete) this.entries.set(toDocumentKey(key), cached.document ? cached : ABSENT);
    else this.entries.delete(toDocumentKey(key));
  }

  /** Call only between commits. */
  evictExcess(): void {
    if (!this.isComplete && this.entries.size > MAX_PARTIAL_ENTRIES) this.entries.clear();
  }

  /** Reads the `keys` that are not cached, or all of them with `bypassCache`. */
  async load(keys: string[], { bypassCache }: { bypassCache: boolean }): Promise<void> {
    if (this.isComplete) return bypassCache ? this.refresh() : undefined;
    const missingKeys = bypassCache ? keys : keys.filter((key) => !this.entries.has(toDocumentKey(key)));
    if (missingKeys.length > MAX_PARTIAL_ENTRIES) return this.refresh();
    await mapInBatches(missingKeys, READ_BATCH_SIZE, async (key) => this.set(key, await this.read(key)));
  }

  /** Loads every document the first time, and the changes after that. */
  async refresh(): Promise<void> {
    const { revision, entries, isSnapshot } = await this.store.changes(this.collection, this.#revision ?? 0);
    const changes = entries
      .filter(({ key }) => !isSizeKey(key))
      .map((entry) => ({ entry, document: parseDocument(this.store, this.collection, entry) }));
    if (isSnapshot) this.entries.clear();
    for (const { entry, document } of changes) {
      if (document) this.entries.set(entry.key, { document, revision: entry.revision });
      else this.entries.delete(entry.key);
    }
    if (revision !== (this.#revision ?? 0)) this.remoteChangeCount++;
    this.#revision = revision;
  }

  /** Makes the next refresh skip this host's own commit. */
  recordCommit(revision: number): void {
    if (this.#revision === revision - 1) this.#revision = revision;
  }
}
