import { HostError } from '../../api/errors.js';
import type { HostStore } from '../../api/store.js';
import type { SessionState } from '../../runtime/session-services.js';
import { convertSingleDocumentState } from '../../store/state/convert.js';
import { getCollectionName } from '../../store/state/layout.js';
import { createSessionState } from './session-state.js';
import { StateCollection } from './state-collection.js';
import { withTimeouts, type StateStore } from './timeout-store.js';

interface SessionOptions {
  storageKey: string;
  stateBytes: number;
  /** Inline code cannot block on a read, so its state is loaded in advance. */
  isInline: boolean;
}

/** The state of one host's plugins. */
export class StateRegistry {
  readonly #stateStore: StateStore;
  /** By storage key. */
  readonly #collections = new Map<string, StateCollection>();

  /** `collectionPrefix` precedes the name of each `api.state` collection. It is empty, except in a user's own process. */
  constructor(
    private readonly store: HostStore,
    private readonly collectionPrefix = '',
  ) {
    this.#stateStore = withTimeouts(store);
  }

  async openSession(options: SessionOptions): Promise<{ state: SessionState; usedBytes: number }> {
    const { storageKey, stateBytes } = options;
    const sharedCollection = await this.#openCollection(options).catch((error: unknown) => {
      // A plugin that has run before can restart without the store, and serve the calls that use no state.
      const knownCollection = this.#collections.get(storageKey);
      if (!knownCollection) throw error;
      if (error instanceof HostError && error.code === 'store-damaged') throw error;
      return knownCollection;
    });
    const state = createSessionState({ store: this.#stateStore, storageKey, sharedCollection, stateBytes });
    return { state, usedBytes: sharedCollection.usedBytes };
  }

  async #openCollection({ storageKey, isInline }: SessionOptions): Promise<StateCollection> {
    if (this.collectionPrefix === '') await convertSingleDocumentState(this.store, storageKey);
    const collection =
      this.#collections.get(storageKey) ??
      new StateCollection(this.#stateStore, this.collectionPrefix + getCollectionName('state', storageKey));
    if (isInline) await collection.refresh();
    await collection.readUsedBytes();
    return this.#collections.getOrInsert(storageKey, collection);
  }
}
