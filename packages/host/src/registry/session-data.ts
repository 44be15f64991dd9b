import { isOneOf } from '@dev3d/utils/type-guards';
import { HostError } from '../api/errors.js';
import { readEnvironmentVariable } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import { StateRegistry } from '../services/state/state-registry.js';
import { lockDataDirectory } from '../store/data-directory/data-lock.js';
import { getDataPaths } from '../store/data-directory/data-paths.js';
import type { InstalledVersion } from '../store/installs.js';
import { createFencedStore } from '../store/version-fence.js';
import type { Configuration } from './configuration.js';
import type { UserDirectories } from '../services/user-directories.js';
import { createUserFencedStore } from '../store/data-directory/user-directories.js';
import { getUserProcessPrefix } from '../store/user-keys.js';

/** A copy of a plugin's state and data directory, for a trial start. */
export interface TrialData {
  dataDir: string;
  states: StateRegistry;
}

/** Where one session keeps its state and files. */
export interface SessionData extends TrialData {
  isLocalDataUndeclared: boolean;
  /** Disposed once the session's processes have exited. */
  lock?: Disposable;
}

/** The user of a per-user process. */
export interface UserSession {
  userId: string;
  /** Runs before the user's data directory is deleted. */
  stopForDeletion: () => Promise<void>;
  /** Set at each start. It commits nothing once the user's data has been deleted. */
  store?: HostStore;
}

export interface SessionDataRequest {
  user?: UserSession;
  configuration: Configuration;
  /** Defined for an installed plugin. */
  version?: InstalledVersion;
  trialData?: TrialData;
}

export type OpenSessionData = (id: string, request: SessionDataRequest) => Promise<SessionData>;

function isLocalDataDeclared(localData: string | undefined): boolean {
  const declaration = localData ?? readEnvironmentVariable('DEV3D_LOCAL_DATA');
  if (declaration === undefined) return false;
  if (isOneOf(['shared-volume', 'cache'], declaration)) return true;
  throw new HostError(
    'invalid-option',
    `localData (DEV3D_LOCAL_DATA) must be "shared-volume" or "cache"; received ${JSON.stringify(declaration)}.`,
  );
}

export function createSessionDataOpener(
  store: HostStore,
  dataRoot: string,
  userDirectories: UserDirectories,
  localData?: string,
): OpenSessionData {
  const isLocalDataUndeclared = !isLocalDataDeclared(localData) && store.isShared;
  const unfencedStates = new StateRegistry(store);
  const statesByVersion = new WeakMap<InstalledVersion, StateRegistry>();
  return async (id, { configuration: { storageKey, limits }, version, trialData, user }) => {
    if (trialData) return { dataDir: trialData.dataDir, states: trialData.states, isLocalDataUndeclared };
    if (user) {
      using cleanup = new DisposableStack();
      if (version) cleanup.use(await lockDataDirectory(id, version, { store, dataDir: dataRoot, limits }));
      const { path, check } = cleanup.use(await userDirectories.open(user.userId, storageKey, user.stopForDeletion));
      user.store = createUserFencedStore(version ? createFencedStore(store, id, version) : store, check);
      const states = new StateRegistry(user.store, getUserProcessPrefix(user.userId));
      return { dataDir: path, states, isLocalDataUndeclared, lock: cleanup.move() };
    }
    const { live: dataDir } = getDataPaths(dataRoot, storageKey);
    if (!version) return { dataDir, states: unfencedStates, isLocalDataUndeclared };
    const createStates = (): StateRegistry => new StateRegistry(createFencedStore(store, id, version));
    const states = statesByVersion.getOrInsertComputed(version, createStates);
    const lock = await lockDataDirectory(id, version, { store, dataDir: dataRoot, limits });
    return { dataDir, states, isLocalDataUndeclared, lock };
  };
}
