// A user's data directory is valid only while the store has its marker, so a deletion reaches every replica's disk.
import { randomBytes } from 'node:crypto';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { toFileName } from '@dev3d/utils/file-names';
import { HostError } from '../../api/errors.js';
import type { HostStore, StoreCheck } from '../../api/store.js';
import { readEntry, type Collection } from '../collections.js';
import { deleteDirectory } from './copy-directory.js';
import { getDataPaths, hasFiles, listEntryNames } from './data-paths.js';

const MARKER_VERSION = 1;
const DIRECTORIES_SUFFIX = 'directories';
/** The id of every marker that the store has had. Any other directory belongs to another store, and is never deleted. */
const ISSUED_IDS_COLLECTION = 'user-directory-ids';

interface UserDirectoryMarker {
  version: number;
  id: string;
}

export interface UserDirectory {
  name: string;
  path: string;
  /** Fails once the user or the plugin's data has been deleted. */
  check: StoreCheck;
}

const getUsersRoot = (dataRoot: string): string => join(dataRoot, '.users');

const getMarkerCollection = (userKey: string): Collection<UserDirectoryMarker> => ({
  name: `users/${userKey}/${DIRECTORIES_SUFFIX}`,
  empty: { version: MARKER_VERSION, id: '' },
  findProblem: ({ version, id }) =>
    version === MARKER_VERSION && typeof id === 'string' && /^[\da-f]+$/.test(id)
      ? undefined
      : `it must have the "version" ${MARKER_VERSION} and a hexadecimal "id"`,
});

const getDirectoryName = (storageKey: string, { id }: UserDirectoryMarker): string => `${toFileName(storageKey)}.${id}`;

/** Returns the user key of a collection of markers. */
export const parseMarkerCollection = (collection: string): string | undefined =>
  /^users\/([\da-f]+)\/directories$/.exec(collection)?.[1];

/** Returns the keys of the users who have a directory on this disk. */
export const listLocalUserKeys = (dataRoot: string): string[] => listEntryNames(getUsersRoot(dataRoot));

/** Whether the plugin has written files to its data directory, or to that of any user's process. */
export function hasPluginDataFiles(dataRoot: string, storageKey: string): boolean {
  if (hasFiles(getDataPaths(dataRoot, storageKey).live)) return true;
  const fileName = toFileName(storageKey);
  return listLocalUserKeys(dataRoot).some((userKey) => {
    const userRoot = join(getUsersRoot(dataRoot), userKey);
    return listEntryNames(userRoot).some(
      (name) => name.slice(0, name.lastIndexOf('.')) === fileName && hasFiles(join(userRoot, name)),
    );
  });
}

/** Returns the user's directory for one plugin, and stores its marker if there is none. */
export async function ensureUserMarker(
  store: HostStore,
  dataRoot: string,
  userKey: string,
  storageKey: string,
): Promise<UserDirectory> {
  const markers = getMarkerCollection(userKey);
  for (;;) {
    const { value: marker, revision } = await readEntry(store, markers, storageKey);
    const check = { collection: markers.name, key: storageKey, revision };
    const name = getDirectoryName(storageKey, marker);
    if (revision > 0) return { name, path: join(getUsersRoot(dataRoot), userKey, name), check };
    const value: UserDirectoryMarker = { version: MARKER_VERSION, id: randomBytes(6).toString('hex') };
    await store.commit({
      checks: [check],
      writes: [
        { collection: markers.name, key: storageKey, value },
        { collection: ISSUED_IDS_COLLECTION, key: value.id, value: { version: MARKER_VERSION } },
      ],
      silent: true,
    });
  }
}

/** Deletes the user's directories whose marker was deleted, after `stopProcesses` has resolved for the valid names. */
export async function deleteUnmarkedDirectories(
  store: HostStore,
  dataRoot: string,
  userKey: string,
  stopProcesses: (validNames: Set<string>) => Promise<string[]> = () => Promise.resolve([]),
): Promise<void> {
  const userRoot = join(getUsersRoot(dataRoot), userKey);
  // Listed before the markers are read, since a directory is created after its marker.
  const localNames = listEntryNames(userRoot);
  const markers = await store.list(getMarkerCollection(userKey).name);
  const validNames = new Set(markers.map(({ key, value }) => getDirectoryName(key, value as UserDirectoryMarker)));
  const stoppedNames = await stopProcesses(validNames);
  for (const name of new Set([...localNames, ...stoppedNames]).difference(validNames)) {
    const id = name.slice(name.lastIndexOf('.') + 1);
    if ((await store.get(ISSUED_IDS_COLLECTION, id)) !== undefined) await deleteDirectory(join(userRoot, name));
  }
  // It fails if the directory is absent or a new process has just used it.
  if (validNames.size === 0) await rmdir(userRoot).catch(() => undefined);
}

/** A view of `store` that commits nothing once `check` fails, so that a stopping process cannot restore deleted data. */
export function createUserFencedStore(store: HostStore, check: StoreCheck): HostStore {
  return {
    ...store,
    async commit(transaction, options) {
      const revisions = await store.commit({ ...transaction, checks: [...(transaction.checks ?? []), check] }, options);
      if (revisions || (await store.getEntry(check.collection, check.key))?.revision === check.revision)
        return revisions;
      throw new HostError('invalid-user', "The user's data has just been deleted, so nothing was stored.");
    },
  };
}
