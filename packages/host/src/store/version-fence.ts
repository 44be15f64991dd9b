import { HostError } from '../api/errors.js';
import type { HostStore, StoreCheck } from '../api/store.js';
import { readDocument, readEntry } from './collections.js';
import { getInstallEpoch, INSTALLS, type InstalledVersion } from './installs.js';
import { getStorageKey, OWNERS } from './owners.js';

/**
 * Throws if another version has replaced `version`, or its data has been purged. Returns a check that fails once the
 * install record changes. There is no record during a first install, or while a removed plugin deactivates.
 */
export async function checkVersionIsCurrent(
  store: HostStore,
  id: string,
  version: InstalledVersion,
): Promise<StoreCheck> {
  const { value: install, revision } = await readEntry(store, INSTALLS, id);
  const isCurrent = install.current
    ? getInstallEpoch(install.current) === getInstallEpoch(version)
    : Object.hasOwn(await readDocument(store, OWNERS, id), getStorageKey(id, version));
  if (isCurrent) return { collection: INSTALLS.name, key: id, revision };
  throw new HostError('install-conflict', `${id} ${version.version} has just been replaced or removed. Try again.`);
}

const MAX_TRACKED_COLLECTIONS = 1_000;

/**
 * A view of `store` for the state of one installed version. It commits nothing and returns no newer document once
 * another version has replaced it, even on a replica that has missed the notification.
 */
export function createFencedStore(store: HostStore, id: string, version: InstalledVersion): HostStore {
  /** By collection: a revision that was reached while `version` was current. */
  const verifiedRevisions = new Map<string, number>();
  let fence: StoreCheck | undefined;

  const verify = async (): Promise<StoreCheck> => (fence = await checkVersionIsCurrent(store, id, version));
  const recordVerified = (collection: string, revision: number): void => {
    if (verifiedRevisions.size > MAX_TRACKED_COLLECTIONS) verifiedRevisions.clear();
    verifiedRevisions.set(collection, Math.max(revision, verifiedRevisions.get(collection) ?? 0));
  };
  /** Runs after a read. Without a `revision`, the read may reflect a deletion by the next version. */
  const verifyRead = async (collection: string, revision?: number): Promise<void> => {
    if (revision !== undefined && revision <= (verifiedRevisions.get(collection) ?? 0)) return;
    await verify();
    recordVerified(collection, revision ?? 0);
  };

  return {
    ...store,
    async getEntry(collection, key) {
      const entry = await store.getEntry(collection, key);
      await verifyRead(collection, entry?.revision);
      return entry;
    },
    async changes(collection, since) {
      const changes = await store.changes(collection, since);
      await verifyRead(collection, changes.revision);
      return changes;
    },
    async commit(transaction, options) {
      // A check for an absent record would not detect a purge.
      let check = fence?.revision ? fence : await verify();
      for (;;) {
        const revisions = await store.commit(
          { ...transaction, checks: [...(transaction.checks ?? []), check] },
          options,
        );
        for (const [collection, revision] of revisions ?? []) recordVerified(collection, revision);
        if (revisions) return revisions;
        const latest = await verify();
        if (latest.revision === check.revision) return undefined;
        check = latest;
      }
    },
  };
}
