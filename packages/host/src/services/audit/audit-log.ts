import { AsyncLocalStorage } from 'node:async_hooks';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { AuditChange, AuditEntry } from '../../api/audit.js';
import { HostError } from '../../api/errors.js';
import type { HostStore, StoreTransaction, StoreWrite } from '../../api/store.js';
import { createAuditWrites } from '../../store/audit-entries.js';
import { createUpdate } from '../../store/create-store.js';
import { findAuditedDocument, listDocumentChanges } from './document-changes.js';

const MAX_ACTOR_LENGTH = 1_024;

/** One call of a host method that changes something. */
export interface AuditedAction {
  action: string;
  actor: string | undefined;
  userId?: string | undefined;
}

/**
 * Adds an audit entry to each commit that changes an audited document during an action, so that no change is stored
 * without its entry, nor an entry without its change.
 */
export class AuditLog {
  /** The store that the host's parts write through. */
  readonly store: HostStore;
  /** The action is removed when it ends, because timers and processes that it started inherit the context. */
  readonly #actionStorage = new AsyncLocalStorage<{ current?: AuditedAction }>();

  constructor(
    private readonly dependencies: { store: HostStore; redactor: Redactor; defaultActor: string | undefined },
  ) {
    const { store } = dependencies;
    const commit: HostStore['commit'] = (transaction, options) => {
      const action = this.#actionStorage.getStore()?.current;
      return action && !options?.isConversion
        ? this.#commitWithEntries(transaction, action)
        : store.commit(transaction, options);
    };
    const getEntry: HostStore['getEntry'] = (collection, key) => store.getEntry(collection, key);
    const overrides = { commit, update: createUpdate({ getEntry, commit }) };
    this.store = { ...store, ...overrides };
  }

  async runAction<Result>(action: AuditedAction, work: () => Promise<Result>): Promise<Result> {
    const { actor = '' } = action;
    if (typeof actor !== 'string' || actor.length > MAX_ACTOR_LENGTH)
      throw new HostError('invalid-option', `actor must be a string of at most ${MAX_ACTOR_LENGTH} characters.`);
    const scope: { current?: AuditedAction } = { current: action };
    try {
      return await this.#actionStorage.run(scope, work);
    } finally {
      scope.current = undefined;
    }
  }

  /** Returns the writes of an entry, for an action whose change is not one of an audited document. */
  createEntryWrites(
    { action, actor, userId }: AuditedAction,
    pluginId: AuditEntry['pluginId'],
    changes: AuditChange[],
  ): StoreWrite[] {
    const { redactor, defaultActor } = this.dependencies;
    return createAuditWrites({
      at: Date.now(),
      actor: actor ?? defaultActor ?? null,
      action,
      pluginId,
      userId,
      changes: changes.map(({ path, ...values }) => ({ path, ...redactor.redactValue(values) })),
    });
  }

  async #commitWithEntries(transaction: StoreTransaction, action: AuditedAction): ReturnType<HostStore['commit']> {
    const { store } = this.dependencies;
    const { writes = [] } = transaction;
    const changesByPlugin = new Map<string | null, AuditChange[]>();
    for (const { collection, key, value } of writes) {
      const document = findAuditedDocument(collection, key);
      // Deleting a plugin's data deletes each user's values, which would otherwise be copied into the host's entries.
      if (!document || (collection.includes('users/') && action.userId === undefined)) continue;
      // A corrupt document can still be replaced or deleted.
      const previous = await store.get(collection, key).catch((error: unknown) => {
        if (!(error instanceof HostError && error.code === 'store-damaged')) throw error;
      });
      const changes = listDocumentChanges(document, previous, value);
      if (changes.length > 0) changesByPlugin.getOrInsert(document.pluginId, []).push(...changes);
    }
    const entryWrites = [...changesByPlugin].flatMap(([id, changes]) => this.createEntryWrites(action, id, changes));
    return store.commit({ ...transaction, writes: [...writes, ...entryWrites] });
  }
}
