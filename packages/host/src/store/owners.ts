import { computeDigest } from '@dev3d/utils/file-names';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { readDocument, type Collection } from './collections.js';
import { INSTALLS, type Install, type InstalledVersion } from './installs.js';
import type { HostStore } from '../api/store.js';

// A plugin's settings, grants, secrets, state and data directory are stored under a storage key. The key is the id for
// the first source that uses an id, and `<id>~<suffix>` for any other, so that no source receives another's data.

/** The source and signer that the data under a storage key is bound to. */
export type Owner = Pick<InstalledVersion, 'origin' | 'signer' | 'sha256'>;

/** By storage key, least recently installed first. */
export type Owners = Record<string, Owner>;

/** One document for each plugin id. It outlives the install. */
export const OWNERS: Collection<Owners> = {
  name: 'owners',
  empty: {},
  findProblem(owners) {
    const isOwner = (owner: unknown): boolean =>
      isRecord(owner) && isRecord(owner.origin) && isStringList([owner.origin.kind, owner.origin.location]);
    return Object.values(owners).every(isOwner) ? undefined : 'each owner must have an "origin"';
  },
};

const KEY_SUFFIX = /~(?:directory|[\da-f]{12})$/;

export const createStorageKey = (id: string, seed: string): string => `${id}~${computeDigest(seed).slice(0, 12)}`;

export const getStorageKey = (id: string, version?: InstalledVersion): string => version?.storageKey ?? id;

/** Returns the plugin id that `storageKey` belongs to. */
export const getPluginId = (storageKey: string): string => storageKey.replace(KEY_SUFFIX, '');

/** Returns `owners` with `owner` as the most recent entry. */
export function withOwner(owners: Owners, storageKey: string, { origin, signer, sha256 }: Owner): Owners {
  const { kind, location, registry } = origin;
  const others = Object.entries(owners).filter(([key]) => key !== storageKey);
  return Object.fromEntries([...others, [storageKey, { origin: { kind, location, registry }, signer, sha256 }]]);
}

/** Adds the installed versions, which own their keys whether or not the `owners` document lists them. */
export function withInstalledOwners(owners: Owners, id: string, { current, previous }: Install): Owners {
  const earlier = previous ? withOwner(owners, getStorageKey(id, previous), previous) : owners;
  return current ? withOwner(earlier, getStorageKey(id, current), current) : earlier;
}

export async function readOwners(store: HostStore, id: string): Promise<Owners> {
  return withInstalledOwners(await readDocument(store, OWNERS, id), id, await readDocument(store, INSTALLS, id));
}

/** The key of a plugin in a directory that the operator names. It is the id, unless an install from elsewhere owns that. */
export async function resolveDirectoryKey(store: HostStore, id: string, directory: string): Promise<string> {
  const owners = await readOwners(store, id);
  const isAvailable = !Object.hasOwn(owners, id) || owners[id]?.origin.location === directory;
  return isAvailable && getPluginId(id) === id ? id : `${id}~directory`;
}
