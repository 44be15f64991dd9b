import type { HostStore, StoreCheck, StoreWrite } from '../api/store.js';

/** The revision of a lease's document in this collection is its fencing token, so a renewal does not write it. */
const HOLDERS_COLLECTION = 'lease-holders';
const EXPIRY_TIMES_COLLECTION = 'lease-expiry-times';
export const LEASE_COLLECTIONS = [HOLDERS_COLLECTION, EXPIRY_TIMES_COLLECTION];
const RENEWALS_PER_TTL = 3;

/** Exclusive ownership of a name among all hosts of a store. It is renewed until it is released. */
export interface StoreLease extends AsyncDisposable {
  /** A transaction with this check commits only while no other host has taken the lease over. */
  readonly fence: StoreCheck;
  /** Aborts when a renewal finds that another host has taken the lease over. */
  readonly signal: AbortSignal;
  /** Adding these to a fenced transaction releases the lease atomically with it. Call `release` afterwards too. */
  readonly releaseWrites: StoreWrite[];
  /** Never rejects: a lease that could not be released expires. */
  release(): Promise<void>;
}

/** Returns when the lease expires unless it is renewed, in epoch milliseconds, or undefined if it has no holder. */
export async function readLeaseExpiry(store: HostStore, name: string): Promise<number | undefined> {
  return (await store.get(EXPIRY_TIMES_COLLECTION, name)) as number | undefined;
}

/** Resolves to undefined if another holder has renewed the lease within its `ttlMs`. */
export async function tryAcquireLease(store: HostStore, name: string, ttlMs: number): Promise<StoreLease | undefined> {
  const expiry = await store.getEntry(EXPIRY_TIMES_COLLECTION, name);
  if (expiry && Number(expiry.value) > Date.now()) return undefined;
  const holderDocument = { collection: HOLDERS_COLLECTION, key: name };
  const expiryDocument = { collection: EXPIRY_TIMES_COLLECTION, key: name };
  const revisions = await store.commit({
    checks: [{ ...expiryDocument, revision: expiry?.revision ?? 0 }],
    writes: [
      { ...holderDocument, value: { version: 1 } },
      { ...expiryDocument, value: Date.now() + ttlMs },
    ],
    silent: true,
  });
  const revision = revisions?.get(HOLDERS_COLLECTION);
  if (revision === undefined) return undefined;

  const fence: StoreCheck = { ...holderDocument, revision };
  const controller = new AbortController();
  let isReleased = false;
  const renew = async (): Promise<void> => {
    const writes = [{ ...expiryDocument, value: Date.now() + ttlMs }];
    if ((await store.commit({ checks: [fence], writes, silent: true })) || isReleased) return;
    clearInterval(renewalTimer);
    controller.abort(new Error(`Another host has taken over the lease "${name}".`));
  };
  // A failed renewal is retried by the next one.
  const renewalTimer = setInterval(() => void renew().catch(() => undefined), ttlMs / RENEWALS_PER_TTL).unref();
  const releaseWrites = [holderDocument, expiryDocument].map((document) => ({ ...document, value: undefined }));
  const release = async (): Promise<void> => {
    isReleased = true;
    clearInterval(renewalTimer);
    await store.commit({ checks: [fence], writes: releaseWrites, silent: true }).catch(() => undefined);
  };
  return { fence, signal: controller.signal, releaseWrites, release, [Symbol.asyncDispose]: release };
}
