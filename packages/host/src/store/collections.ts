import type { PluginGrants } from '@dev3d/core';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { validateGrants } from '../sandbox/grants.js';
import { isOAuthGrant, type OAuthGrant } from './oauth/grant.js';
import { isRecord } from '@dev3d/utils/type-guards';
import { createCorruptStoreError, type HostStore } from '../api/store.js';
import type { UserScopeChoice } from '../api/users.js';

/** A kind of stored document. */
export interface Collection<Document> {
  name: string;
  empty: Document;
  /** Returns why a stored value is invalid, or undefined if it is valid. */
  findProblem: (value: Record<string, unknown>) => string | undefined;
}

/** The operator's configuration of one plugin. */
export interface OperatorConfig {
  enabled?: boolean;
  /** When it was last enabled, so that other hosts also retry a plugin that is in error. */
  enabledAt?: number;
  /** Kept even if a value is no longer valid, so that an earlier version of the plugin finds it again. */
  settings?: Record<string, unknown>;
  grants?: PluginGrants;
  /** Entries of the access lists that are withheld although the manifest or the application grants them. */
  revoked?: PluginGrants;
  limits?: Partial<Limits>;
  userScope?: UserScopeChoice;
}

export function findUserScopeChoiceProblem(choice: unknown): string | undefined {
  if (!isRecord(choice)) return 'The user scope must be an object';
  const { secrets = [], settings = [], process = false, ...otherFields } = choice;
  const isKeyList = (keys: unknown): boolean => Array.isArray(keys) && keys.every((key) => typeof key === 'string');
  if (
    isKeyList(secrets) &&
    isKeyList(settings) &&
    typeof process === 'boolean' &&
    Object.keys(otherFields).length === 0
  )
    return undefined;
  return 'The user scope can have only "secrets" and "settings", which are arrays of keys, and a boolean "process"';
}

function findLimitsProblem(limits: unknown): string | undefined {
  const isValid = isRecord(limits) && Object.values(limits).every((value) => typeof value === 'number' && value >= 0);
  return isValid ? undefined : 'its limits must be an object whose values are numbers >= 0';
}

export const HOST_LIMITS: Collection<Partial<Limits>> = { name: 'limits', empty: {}, findProblem: findLimitsProblem };

export const OPERATOR_CONFIG: Collection<OperatorConfig> = {
  name: 'plugins',
  empty: {},
  findProblem({ enabled = true, settings = {}, grants = {}, revoked = {}, limits = {}, userScope = {} }) {
    if (typeof enabled !== 'boolean') return '"enabled" must be true or false';
    if (!isRecord(settings)) return '"settings" must be an object';
    return (
      validateGrants(grants) ??
      validateGrants(revoked) ??
      findLimitsProblem(limits) ??
      findUserScopeChoiceProblem(userScope)
    );
  },
};

/** By key. `env` names an environment variable of the plugin that the secret also fills. With `oauth`, `value` is empty. */
export type StoredSecrets = Record<string, { value: string; env?: string; oauth?: OAuthGrant }>;

export const SECRETS: Collection<StoredSecrets> = {
  name: 'secrets',
  empty: {},
  findProblem(secrets) {
    const [invalidKey] =
      Object.entries(secrets).find(([, secret]) => !isRecord(secret) || typeof secret.value !== 'string') ?? [];
    if (invalidKey !== undefined) return `"${invalidKey}" must be an object with a string "value"`;
    const [invalidGrantKey] =
      Object.entries(secrets as StoredSecrets).find(([, { oauth }]) => oauth && !isOAuthGrant(oauth)) ?? [];
    return invalidGrantKey && `the "oauth" of "${invalidGrantKey}" is malformed, or from a newer dev3d`;
  },
};

function parseDocument<Document>(
  store: Pick<HostStore, 'locate'>,
  collection: Collection<Document>,
  key: string,
  value: unknown,
): Document {
  if (value === undefined) return collection.empty;
  const problem = isRecord(value) ? collection.findProblem(value) : 'its value must be an object';
  if (problem !== undefined) throw createCorruptStoreError(store.locate(collection.name, key), problem);
  return value as Document;
}

export async function readDocument<Document>(
  store: HostStore,
  collection: Collection<Document>,
  key: string,
): Promise<Document> {
  return parseDocument(store, collection, key, await store.get(collection.name, key));
}

/** As `readDocument`, with the revision for a check. An absent document has revision 0. */
export async function readEntry<Document>(
  store: Pick<HostStore, 'getEntry' | 'locate'>,
  collection: Collection<Document>,
  key: string,
): Promise<{ value: Document; revision: number }> {
  const entry = await store.getEntry(collection.name, key);
  return { value: parseDocument(store, collection, key, entry?.value), revision: entry?.revision ?? 0 };
}

export function updateDocument<Document>(
  store: HostStore,
  collection: Collection<Document>,
  key: string,
  change: (current: Document) => Document | undefined,
): Promise<void> {
  return store.update(collection.name, key, (value) => change(parseDocument(store, collection, key, value)));
}

/** A view of the store for reading many plugins: it reads only documents that existed when it was first used. */
export function withCachedListings(store: HostStore): HostStore {
  const listings = new Map<string, Promise<Set<string>>>();
  return {
    ...store,
    async get(collection, key) {
      const listing = listings.get(collection) ?? store.keys(collection).then((keys) => new Set(keys));
      listings.set(collection, listing);
      return (await listing).has(key) ? store.get(collection, key) : undefined;
    },
  };
}
