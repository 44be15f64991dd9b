import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { HostStore } from '../api/store.js';
import { getUserKey } from '../store/user-keys.js';
import { parseUserValuesCollection, readUserValues, type StoredUserValues } from '../store/user-values.js';

const MAX_CACHED_USERS = 10_000;
/** An evicted or replaced secret is redacted for a while longer, because a plugin may still log it. */
const MAX_RETIRED_SECRETS = 1_000;

interface CachedUser {
  userKey: string;
  valuesByStorageKey: Map<string, StoredUserValues>;
}

const listSecrets = ({ secrets }: StoredUserValues): string[] =>
  Object.values(secrets).map(({ value, oauth }) => oauth?.tokens.accessToken ?? value);

/** Caches the settings and secrets of recently active users, and keeps those secrets in the host's redactor. */
export class UserValuesCache {
  /** Ordered from least to most recently used. */
  readonly #users = new Map<string, CachedUser>();
  readonly #userIdsByKey = new Map<string, string>();
  readonly #retiredSecrets: string[] = [];
  #mostRecentUserId: string | undefined;
  #unsubscribe: (() => void) | undefined;

  constructor(private readonly dependencies: { store: HostStore; redactor: Redactor }) {}

  /** Returns the cached values, without reading the store. */
  find(userId: string, storageKey: string): StoredUserValues | undefined {
    const user = this.#users.get(userId);
    if (user && userId !== this.#mostRecentUserId) {
      this.#users.delete(userId);
      this.#users.set(userId, user);
      this.#mostRecentUserId = userId;
    }
    return user?.valuesByStorageKey.get(storageKey);
  }

  /** Reads the values from the store, and caches them. */
  async load(userId: string, storageKey: string): Promise<StoredUserValues> {
    const { store, redactor } = this.dependencies;
    this.#unsubscribe ??= store.subscribe((collection) => this.#handleStoreChange(collection));
    const user = this.#users.get(userId) ?? this.#addUser(userId);
    const values = await readUserValues(store, userId, storageKey);
    for (const secret of listSecrets(values)) redactor.add(secret);
    // An eviction during the read means that the values may be outdated already.
    const isCurrent = this.#users.get(userId) === user;
    const superseded = isCurrent ? user.valuesByStorageKey.get(storageKey) : values;
    if (isCurrent) user.valuesByStorageKey.set(storageKey, values);
    if (superseded) this.#retireSecrets(superseded);
    return values;
  }

  evict(userId: string): void {
    const user = this.#users.get(userId);
    if (!user) return;
    this.#users.delete(userId);
    this.#userIdsByKey.delete(user.userKey);
    for (const values of user.valuesByStorageKey.values()) this.#retireSecrets(values);
  }

  close(): void {
    this.#unsubscribe?.();
  }

  #addUser(userId: string): CachedUser {
    const user: CachedUser = { userKey: getUserKey(userId), valuesByStorageKey: new Map() };
    const [leastRecentUserId] = this.#users.size >= MAX_CACHED_USERS ? this.#users.keys() : [];
    if (leastRecentUserId !== undefined) this.evict(leastRecentUserId);
    this.#users.set(userId, user);
    this.#userIdsByKey.set(user.userKey, userId);
    this.#mostRecentUserId = userId;
    return user;
  }

  #retireSecrets(values: StoredUserValues): void {
    this.#retiredSecrets.push(...listSecrets(values));
    const excessCount = Math.max(0, this.#retiredSecrets.length - MAX_RETIRED_SECRETS);
    for (const secret of this.#retiredSecrets.splice(0, excessCount)) this.dependencies.redactor.remove(secret);
  }

  #handleStoreChange(collection: string | undefined): void {
    if (collection === undefined) return this.#users.forEach((_, userId) => this.evict(userId));
    const userId = this.#userIdsByKey.get(parseUserValuesCollection(collection) ?? '');
    if (userId !== undefined) this.evict(userId);
  }
}
