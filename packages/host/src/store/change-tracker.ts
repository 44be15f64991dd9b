import type { HostStore } from '../api/store.js';
import { rethrowIfUnavailable } from './availability.js';

/** Finds which documents of some collections have changed since the last call. */
export class ChangeTracker {
  #revisions: number[] | undefined;

  constructor(
    private readonly store: HostStore,
    private readonly collections: readonly string[],
  ) {}

  /** Makes the next call report that the changes are unknown. */
  invalidate(): void {
    this.#revisions = undefined;
  }

  /** Returns the changed keys of each changed collection, or undefined if any document may have changed. */
  async readChangedKeys(): Promise<Map<string, string[]> | undefined> {
    const previous = this.#revisions;
    // Read first, so that a concurrent commit is reported twice rather than never.
    const current = (await this.store.revision(this.collections)).split(',').map(Number);
    this.#revisions = current;
    if (!previous) return undefined;
    const changedKeys = new Map<string, string[]>();
    for (const [index, collection] of this.collections.entries()) {
      const since = previous[index] ?? 0;
      if (since === current[index]) continue;
      // One corrupt document fails the whole read. The caller finds it by reading the documents one by one.
      const changes = await this.store.changes(collection, since).catch(rethrowIfUnavailable);
      if (!changes || changes.isSnapshot) return undefined;
      changedKeys.set(
        collection,
        changes.entries.map(({ key }) => key),
      );
    }
    return changedKeys;
  }
}
