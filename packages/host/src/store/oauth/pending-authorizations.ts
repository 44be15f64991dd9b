import { hash, randomBytes } from 'node:crypto';
import type { HostStore, StoreCheck, StoreWrite } from '../../api/store.js';
import { getUserPrefix } from '../user-keys.js';
import type { TokenEndpoint } from './grant.js';

const DOCUMENT_VERSION = 1;
/** Keys start with the expiry time, so they are in order of expiry. */
const PENDING = 'secrets/oauth-pending';
const MAX_PENDING_PER_OWNER = 20;
const PRUNE_BATCH_SIZE = 100;
const STATE_PATTERN = /^(\d{13})\.[\w-]{43}$/;

/** The issuer that a callback's `iss` parameter must name (RFC 9207). */
export interface ExpectedIssuer {
  issuer?: string;
  isIssuerRequired?: boolean;
}

export interface PendingAuthorization extends TokenEndpoint, ExpectedIssuer {
  pluginId: string;
  storageKey: string;
  key: string;
  userId?: string;
  actor?: string;
  binding: string;
  scopes: string[];
  authorizationUrl: string;
  redirectUrl: string;
  codeVerifier: string;
}

export interface FoundAuthorization {
  pending: PendingAuthorization;
  /** Resolves to undefined if another caller has consumed it. */
  consume: () => Promise<ConsumedAuthorization | undefined>;
}

export interface ConsumedAuthorization extends AsyncDisposable {
  /** Fails once the user has been deleted. */
  ownerCheck: StoreCheck;
}

/** It has an empty document for each of the owner's pending authorizations. */
const getOwnerIndex = (userId: string | undefined): string =>
  `${userId === undefined ? '' : getUserPrefix(userId)}oauth-pending`;

const toKey = (expiresAt: number | string, state: string): string => `${expiresAt}.${hash('sha256', state)}`;

const listDeletions = (userId: string | undefined, key: string): StoreWrite[] =>
  [PENDING, getOwnerIndex(userId)].map((collection) => ({ collection, key, value: undefined }));

/** Returns the `state` parameter. It also deletes expired authorizations, and the owner's oldest above the limit. */
export async function storePendingAuthorization(
  store: HostStore,
  pending: PendingAuthorization,
  expiresAt: number,
): Promise<string> {
  const state = `${expiresAt}.${randomBytes(32).toString('base64url')}`;
  const key = toKey(expiresAt, state);
  const ownerIndex = getOwnerIndex(pending.userId);
  const [expired, ownerKeys] = await Promise.all([
    store.list(PENDING, { before: String(Date.now()), limit: PRUNE_BATCH_SIZE }),
    store.keys(ownerIndex, { reverse: true }),
  ]);
  const expiredKeys = new Set(expired.map((entry) => entry.key));
  const excessKeys = new Set(ownerKeys.slice(MAX_PENDING_PER_OWNER - 1)).difference(expiredKeys);
  const writes = [
    ...expired.flatMap((entry) => listDeletions((entry.value as PendingAuthorization).userId, entry.key)),
    ...[...excessKeys].flatMap((excessKey) => listDeletions(pending.userId, excessKey)),
    { collection: PENDING, key, value: { version: DOCUMENT_VERSION, ...pending } },
    { collection: ownerIndex, key, value: { version: DOCUMENT_VERSION } },
  ];
  await store.commit({ writes, silent: true });
  return state;
}

/** Resolves to undefined if `state` is unknown, used or expired. */
export async function findPendingAuthorization(
  store: HostStore,
  state: string,
): Promise<FoundAuthorization | undefined> {
  const expiresAt = STATE_PATTERN.exec(state)?.[1];
  if (expiresAt === undefined || Number(expiresAt) <= Date.now()) return undefined;
  const key = toKey(expiresAt, state);
  const entry = await store.getEntry(PENDING, key);
  const pending = entry?.value as (PendingAuthorization & { version: number }) | undefined;
  if (!entry || pending?.version !== DOCUMENT_VERSION) return undefined;
  const collection = getOwnerIndex(pending.userId);
  return {
    pending,
    async consume() {
      const revisions = await store.commit({
        checks: [{ collection: PENDING, key, revision: entry.revision }],
        writes: [
          { collection: PENDING, key, value: undefined },
          { collection, key, value: { version: DOCUMENT_VERSION } },
        ],
        silent: true,
      });
      const revision = revisions?.get(collection);
      if (revision === undefined) return undefined;
      const ownerCheck = { collection, key, revision };
      const deletion = { checks: [ownerCheck], writes: [{ collection, key, value: undefined }], silent: true };
      return {
        ownerCheck,
        async [Symbol.asyncDispose]() {
          // An index entry that remains is harmless, and counts toward the owner's limit until it is the oldest.
          await store.commit(deletion).catch(() => undefined);
        },
      };
    },
  };
}

/** Returns the writes that delete a user's pending authorizations, which are outside the user's collections. */
export async function listPendingDeletions(store: HostStore, userId: string): Promise<StoreWrite[]> {
  return (await store.keys(getOwnerIndex(userId))).map((key) => ({ collection: PENDING, key, value: undefined }));
}
