import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { HostStore } from '../api/store.js';
import {
  deleteUnmarkedDirectories,
  ensureUserMarker,
  listLocalUserKeys,
  parseMarkerCollection,
  type UserDirectory,
} from '../store/data-directory/user-directories.js';
import { getUserKey } from '../store/user-keys.js';

interface OpenDirectory {
  userKey: string;
  directory: Promise<UserDirectory>;
  stopProcess: () => Promise<void>;
}

/** The data directories of one host's per-user processes. It deletes those whose user or plugin data is deleted. */
export class UserDirectories {
  readonly #openDirectories = new Set<OpenDirectory>();
  #unsubscribe: (() => void) | undefined;
  #backgroundDeletions = Promise.resolve();
  #isClosed = false;

  constructor(private readonly dependencies: { store: HostStore; dataRoot: string; log: Log }) {}

  /** Applies the deletions that happened while this host was not running, and follows later ones. */
  watchIfUsed(): void {
    if (listLocalUserKeys(this.dependencies.dataRoot).length > 0) this.#watch();
  }

  /** Until the result is disposed, `stopProcess` is awaited before the directory is deleted. */
  async open(
    userId: string,
    storageKey: string,
    stopProcess: () => Promise<void>,
  ): Promise<UserDirectory & Disposable> {
    const { store, dataRoot } = this.dependencies;
    this.#watch();
    const userKey = getUserKey(userId);
    const entry = { userKey, directory: ensureUserMarker(store, dataRoot, userKey, storageKey), stopProcess };
    this.#openDirectories.add(entry);
    const dispose = (): void => void this.#openDirectories.delete(entry);
    try {
      return { ...(await entry.directory), [Symbol.dispose]: dispose };
    } catch (error) {
      dispose();
      throw error;
    }
  }

  /** Stops the user's processes whose directories have no marker, and deletes those directories. */
  async applyDeletions(userKey: string): Promise<void> {
    const { store, dataRoot } = this.dependencies;
    const entries = [...this.#openDirectories].filter((entry) => entry.userKey === userKey);
    await Promise.allSettled(entries.map(({ directory }) => directory));
    await deleteUnmarkedDirectories(store, dataRoot, userKey, async (validNames) => {
      const stoppedNames: string[] = [];
      for (const entry of entries.filter((candidate) => this.#openDirectories.has(candidate))) {
        const { name } = await entry.directory;
        if (validNames.has(name)) continue;
        await entry.stopProcess();
        stoppedNames.push(name);
      }
      return stoppedNames;
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#unsubscribe?.();
    await this.#backgroundDeletions;
  }

  #watch(): void {
    if (this.#unsubscribe || this.#isClosed) return;
    this.#unsubscribe = this.dependencies.store.subscribe((collection) => this.#handleStoreChange(collection));
    this.#handleStoreChange(undefined);
  }

  #handleStoreChange(collection: string | undefined): void {
    const { dataRoot, log } = this.dependencies;
    const userKeys = collection === undefined ? listLocalUserKeys(dataRoot) : [parseMarkerCollection(collection)];
    for (const userKey of userKeys.filter((key) => key !== undefined)) {
      this.#backgroundDeletions = this.#backgroundDeletions
        .then(() => (this.#isClosed ? undefined : this.applyDeletions(userKey)))
        .catch((error: unknown) => log('warn', `a deleted user's files were not removed: ${getErrorMessage(error)}`));
    }
  }
}
