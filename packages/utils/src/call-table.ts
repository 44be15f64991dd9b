/** A power of two, above the usual number of calls in flight. */
const SLOT_COUNT = 128;

/**
 * Maps consecutive call ids to their entries. A `Map` that is added to and deleted from at this rate rehashes constantly,
 * and V8 links each discarded hash table to the next, so finished calls survive garbage collection. Here a `Map` only
 * stores the entries whose slot is occupied.
 */
export class CallTable<Entry extends object> {
  size = 0;
  readonly #ids = new Array<number>(SLOT_COUNT).fill(0);
  readonly #slots = new Array<Entry | undefined>(SLOT_COUNT).fill(undefined);
  readonly #overflow = new Map<unknown, Entry>();

  /** `id` may be any value from another process. */
  get(id: unknown): Entry | undefined {
    if (typeof id !== 'number') return undefined;
    const index = id & (SLOT_COUNT - 1);
    return this.#ids[index] === id ? this.#slots[index] : this.#overflow.get(id);
  }

  /** `id` must be a positive integer that is not in the table. */
  add(id: number, entry: Entry): void {
    const index = id & (SLOT_COUNT - 1);
    this.size++;
    if (this.#slots[index] === undefined) {
      this.#ids[index] = id;
      this.#slots[index] = entry;
    } else {
      this.#overflow.set(id, entry);
    }
  }

  /** Returns the removed entry. */
  remove(id: unknown): Entry | undefined {
    const entry = this.get(id);
    if (entry === undefined) return undefined;
    const index = (id as number) & (SLOT_COUNT - 1);
    this.size--;
    if (this.#ids[index] === id) {
      this.#ids[index] = 0;
      this.#slots[index] = undefined;
    } else {
      this.#overflow.delete(id);
    }
    return entry;
  }

  /** Returns a snapshot, in the order of the ids. */
  listEntries(): [id: number, entry: Entry][] {
    const entries = [...this.#overflow] as [number, Entry][];
    this.#slots.forEach((entry, index) => entry && entries.push([this.#ids[index] ?? 0, entry]));
    return entries.sort(([firstId], [secondId]) => firstId - secondId);
  }

  /** Returns whether an entry satisfies `predicate`, without the cost of `listEntries`. */
  some(predicate: (entry: Entry) => boolean): boolean {
    return (
      this.#slots.some((entry) => entry !== undefined && predicate(entry)) || this.#overflow.values().some(predicate)
    );
  }
}
