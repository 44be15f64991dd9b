import assert from 'node:assert/strict';
import type { HostStore, KeyRange, StoreEntry, StoreTransaction } from '@dev3d/host/store';
import { createWrite, type ContractCases } from './contract-case.js';

const STEP_COUNT = 300;
const COLLECTIONS = ['a', 'a/b', 'B', '"{é},\\'];
/** Their orders by UTF-8 bytes, by UTF-16 code units and by locale all differ. Some are special in SQL. */
const KEYS = [
  '',
  'a',
  'A',
  'a\u0001',
  'a/b',
  'a%',
  'a_',
  'ab',
  'NULL',
  '10',
  '9',
  '\ud7ff',
  '\uffff',
  '\u{10000}',
  '\u{10ffff}',
  '\u{10ffff}a',
];
const VALUES = [undefined, undefined, null, 1, 'text', { list: [1] }, new Uint8Array([0, 1])];

const compareKeys = (left: string, right: string): number => Buffer.compare(Buffer.from(left), Buffer.from(right));
const sortEntries = (entries: StoreEntry[]): StoreEntry[] =>
  entries.toSorted((left, right) => compareKeys(left.key, right.key));

type PickItem = <Item>(items: readonly Item[]) => Item;

/** A linear congruential generator. Its high bits select the item, because its low bits have short periods. */
function createPicker(seed: number): PickItem {
  let state = seed;
  return <Item>(items: readonly Item[]) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)] as Item;
  };
}

/** The expected contents of a store. */
class StoreModel {
  readonly revisions = new Map<string, number>();
  readonly #collections = new Map<string, Map<string, StoreEntry>>();

  getEntries(collection: string): Map<string, StoreEntry> {
    return this.#collections.getOrInsert(collection, new Map());
  }

  list(collection: string, { prefix = '', after, before, reverse, limit }: KeyRange = {}): StoreEntry[] {
    const entries = sortEntries([...this.getEntries(collection).values()])
      .filter(({ key }) => key.startsWith(prefix))
      .filter(({ key }) => after === undefined || compareKeys(key, after) > 0)
      .filter(({ key }) => before === undefined || compareKeys(key, before) < 0);
    return (reverse ? entries.toReversed() : entries).slice(0, limit);
  }

  commit({ checks = [], clear = [], writes = [] }: StoreTransaction): Map<string, number> | undefined {
    for (const { collection, key, revision } of checks)
      if ((this.getEntries(collection).get(key)?.revision ?? 0) !== revision) return undefined;
    const names = [...clear, ...writes.map(({ collection }) => collection)];
    const revisions = new Map(names.map((name) => [name, (this.revisions.get(name) ?? 0) + 1]));
    for (const [name, revision] of revisions) this.revisions.set(name, revision);
    for (const collection of clear) this.getEntries(collection).clear();
    for (const { collection, key, value } of writes) {
      if (value === undefined) this.getEntries(collection).delete(key);
      else this.getEntries(collection).set(key, { key, value, revision: revisions.get(collection) ?? 0 });
    }
    return revisions;
  }
}

function generateTransaction(pick: PickItem, model: StoreModel): StoreTransaction {
  const generateCheck = () => {
    const [collection, key] = [pick(COLLECTIONS), pick(KEYS)];
    const current = model.getEntries(collection).get(key)?.revision ?? 0;
    return { collection, key, revision: pick([current, current, current, 0, current + 1]) };
  };
  return {
    checks: Array.from({ length: pick([0, 1, 2]) }, generateCheck),
    clear: Array.from({ length: pick([0, 0, 0, 0, 0, 0, 0, 0, 1, 2]) }, () => pick(COLLECTIONS)),
    writes: Array.from({ length: pick([0, 1, 3, 12]) }, () => createWrite(pick(COLLECTIONS), pick(KEYS), pick(VALUES))),
    silent: pick([true, false]),
  };
}

async function compareReads(store: HostStore, model: StoreModel, pick: PickItem): Promise<void> {
  const [collection, key] = [pick(COLLECTIONS), pick(KEYS)];
  const pickBound = (): string | undefined => pick([undefined, undefined, pick(KEYS)]);
  const range = {
    prefix: pickBound(),
    after: pickBound(),
    before: pickBound(),
    reverse: pick([true, false]),
    limit: pick([undefined, undefined, 0, 3]),
  };
  const expected = model.list(collection, range);
  assert.deepEqual(await store.getEntry(collection, key), model.getEntries(collection).get(key));
  assert.deepEqual(await store.list(collection, range), expected);
  assert.deepEqual(
    await store.keys(collection, range),
    expected.map((entry) => entry.key),
  );
  const prefix = pick(['', 'a', 'a/']);
  const names = [...model.revisions.keys()].filter((name) => name.startsWith(prefix));
  assert.deepEqual(await store.collections(prefix), names.sort(compareKeys));
  assert.equal(await store.revision(COLLECTIONS), COLLECTIONS.map((name) => model.revisions.get(name) ?? 0).join());
}

/** Brings a copy of one collection up to date with `changes`, as a host does. */
async function updateCopy(store: HostStore, copy: StoreModel, collection: string): Promise<void> {
  const since = copy.revisions.get(collection) ?? 0;
  const { revision, entries, isSnapshot } = await store.changes(collection, since);
  if (isSnapshot) copy.getEntries(collection).clear();
  for (const entry of entries) {
    assert.ok(isSnapshot || entry.revision > since, `changes returned the unchanged key "${entry.key}".`);
    if (entry.value === undefined) copy.getEntries(collection).delete(entry.key);
    else copy.getEntries(collection).set(entry.key, entry);
  }
  copy.revisions.set(collection, revision);
}

export const MODEL_CASES: ContractCases = {
  async 'agrees with a model over random transactions and reads'({ store, openStore, seed }) {
    const stores = [store, openStore()];
    const pick = createPicker(seed);
    const [model, copy] = [new StoreModel(), new StoreModel()];
    for (let step = 0; step < STEP_COUNT; step++) {
      try {
        const transaction = generateTransaction(pick, model);
        assert.deepEqual(await pick(stores).commit(transaction), model.commit(transaction));
        await compareReads(pick(stores), model, pick);
        const collection = pick(COLLECTIONS);
        await updateCopy(pick(stores), copy, collection);
        assert.deepEqual(copy.list(collection), model.list(collection));
      } catch (cause) {
        throw new Error(`The store differs from the model at step ${step} of seed ${seed}.`, { cause });
      }
    }
  },
};
