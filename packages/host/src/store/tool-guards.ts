import { isStoreUnavailable } from './availability.js';
import { readDocument, type Collection } from './collections.js';
import type { HostStore } from '../api/store.js';

/** The plugins that had a tool guard when they last ran. Stored, because a plugin that fails to start cannot report it. */
export const GUARDS: Collection<{ directory?: string }> = {
  name: 'guards',
  empty: {},
  findProblem: ({ directory }) => (typeof directory === 'string' ? undefined : '"directory" must be a string'),
};

/** `directory` is the plugin's directory, or undefined if the plugin has no guard. */
export async function storeGuard(store: HostStore, pluginId: string, directory: string | undefined): Promise<void> {
  if ((await readDocument(store, GUARDS, pluginId)).directory === directory) return;
  await store.update(GUARDS.name, pluginId, () => (directory === undefined ? undefined : { directory }));
}

/** Returns the guards' ids and directories. A plugin whose manifest is unreadable has its directory as its id. */
export async function readStoredGuards(store: HostStore): Promise<Set<string | undefined>> {
  const ids = await store.keys(GUARDS.name);
  const documents = await Promise.all(ids.map((id) => readDocument(store, GUARDS, id)));
  return new Set([...ids, ...documents.map(({ directory }) => directory)]);
}

/** Keeps the result of the last read, so that an unrelated plugin in error blocks no call during an outage. */
export class StoredGuardCache {
  #guards: Set<string | undefined> | undefined;

  constructor(private readonly store: HostStore) {}

  async refresh(): Promise<Set<string | undefined>> {
    return (this.#guards = await readStoredGuards(this.store));
  }

  async read(): Promise<Set<string | undefined>> {
    return this.refresh().catch((error: unknown) => {
      if (this.#guards && isStoreUnavailable(error)) return this.#guards;
      throw error;
    });
  }
}
