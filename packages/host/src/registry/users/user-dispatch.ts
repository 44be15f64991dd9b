import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { CallError } from '@dev3d/guest/protocol/messages';
import { computeDigest } from '@dev3d/utils/file-names';
import { statIfPresent } from '@dev3d/utils/file-stats';
import type { CreateLog } from '../../api/log.js';
import type { Isolation } from '../../api/options.js';
import type { HostStore } from '../../api/store.js';
import { listPluginFiles } from '../../discovery/fingerprints.js';
import type { PluginLocation } from '../../discovery/plugin-locations.js';
import type { OutgoingCall } from '../../runtime/outgoing-calls.js';
import type { ProcessPool } from '../../runtime/process-pool.js';
import type { Session, SessionHooks } from '../../runtime/session.js';
import { findUserIdProblem } from '../../store/user-keys.js';
import type { Configuration } from '../configuration.js';
import type { UserSession } from '../session-data.js';
import { UserProcesses, type UserLaunch, type UserProcess } from './user-processes.js';
import type { UserScope } from './user-scope.js';
import { UserServers } from './user-servers.js';

/** A larger file is identified by its size. */
const MAX_HASHED_FILE_BYTES = 2 ** 20;

interface Dependencies {
  location: PluginLocation;
  configuration: Configuration;
  store: HostStore;
  isolation: Isolation;
  processPool: ProcessPool;
  createLog: CreateLog;
  createSession: (hooks: SessionHooks, configuration: Configuration, user: UserSession) => Promise<Session>;
  /** Returns a function that passes each call with its user's values to `sendCall`, or fails it. */
  createBinder: (sendCall: (call: OutgoingCall, scope: UserScope) => void) => { call: (call: OutgoingCall) => void };
  onListingChange: (userId: string, isFromServer: boolean) => void;
}

/** File times and inodes differ between replicas, so this reads the content. */
function computeFilesDigest({ install, directory }: PluginLocation): string {
  if (install?.version.sha256) return install.version.sha256;
  const describeFile = (file: string): unknown => {
    const stats = statIfPresent(file);
    return stats?.isFile() && stats.size <= MAX_HASHED_FILE_BYTES ? computeDigest(readFileSync(file)) : stats?.size;
  };
  const files = listPluginFiles(directory).sort();
  return computeDigest(JSON.stringify(files.map((file) => [relative(directory, file), describeFile(file)])));
}

/** Sends each user's calls and events to that user's own process, for one plugin instance. */
export class UserDispatch {
  readonly processes: UserProcesses;
  /** Defined for a plugin of MCP servers. */
  readonly servers: UserServers | undefined;
  /** Code receives the user's values with each call, so no change replaces its process. */
  readonly #codeLaunch: UserLaunch;

  constructor(dependencies: Dependencies) {
    const { location, configuration, store, createLog, createBinder, onListingChange } = dependencies;
    const { manifest, limits } = configuration;
    this.processes = new UserProcesses(dependencies);
    this.#codeLaunch = { valuesKey: '', createConfiguration: () => configuration };
    if (manifest.entry !== undefined) return;
    const scopeBinder = createBinder((call, scope) => call.settle(scope));
    this.servers = new UserServers({
      configuration,
      processes: this.processes,
      store,
      log: createLog(`plugin:${manifest.id}`),
      computeFilesDigest: () => computeFilesDigest(location),
      resolveScope: (userId) =>
        new Promise((resolve) => {
          const settle = (outcome: unknown): void => resolve(outcome as UserScope | CallError);
          scopeBinder.call({ key: '', input: undefined, timeoutMs: limits.callMs, caller: { userId }, settle });
        }),
      onChange: onListingChange,
    });
  }

  call(call: OutgoingCall, userId: string, scope: UserScope): void {
    if (this.servers) this.servers.call(call, userId, scope);
    else this.processes.call(call, userId, this.#codeLaunch, scope.hosts);
  }

  /** Returns the user's process of a code plugin, which starts at its first use. */
  acquireCodeProcess(userId: string): UserProcess | undefined {
    if (this.servers || findUserIdProblem(userId) !== undefined) return undefined;
    return this.processes.acquire(userId, this.#codeLaunch);
  }

  async stop(waitMs: number, reason: string): Promise<void> {
    await this.processes.stop(waitMs, reason);
    await this.servers?.close();
  }
}
