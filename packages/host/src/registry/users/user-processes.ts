import { CallError } from '@dev3d/guest/protocol/messages';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { settlesWithin } from '@dev3d/utils/timers';
import type { CreateLog } from '../../api/log.js';
import type { Isolation } from '../../api/options.js';
import type { OutgoingCall } from '../../runtime/outgoing-calls.js';
import { PluginRunner } from '../../runtime/plugin-runner.js';
import type { ProcessPool } from '../../runtime/process-pool.js';
import type { Session, SessionHooks } from '../../runtime/session.js';
import { withLogUser } from '../../services/log-factory.js';
import type { Configuration } from '../configuration.js';
import { getEvictionPolicy } from '../eviction-policy.js';
import type { UserSession } from '../session-data.js';
import { createOutageError, toUserFailure } from './user-failures.js';

/** How long a user's new process waits for the replaced one to release their data directory. */
const REPLACEMENT_WAIT_MS = 1_000;

/** How to start one user's process. */
export interface UserLaunch {
  /** Identifies the values that the process starts with. A process with another key is replaced. */
  valuesKey: string;
  createConfiguration: () => Configuration;
  onRegistrations?: (registrations: Registration[], process: UserProcess) => void;
  onSessionStopped?: (process: UserProcess) => void;
}

export interface UserProcess {
  userId: string;
  valuesKey: string;
  configuration: Configuration;
  runner: PluginRunner;
  /** The hosts that the user's settings name. */
  network: { hosts: string[] };
  session: UserSession;
  /** Why it will not start again. */
  failure?: CallError;
}

interface Dependencies {
  isolation: Isolation;
  processPool: ProcessPool;
  createLog: CreateLog;
  createSession: (hooks: SessionHooks, configuration: Configuration, user: UserSession) => Promise<Session>;
}

/** One plugin instance's process or connection for each user. A user has an entry only while theirs is in use. */
export class UserProcesses {
  readonly #processByUser = new Map<string, UserProcess>();
  /** Replaced processes that are finishing their calls. */
  readonly #retirements = new Map<UserProcess, Promise<void>>();
  #stopReason: string | undefined;

  constructor(private readonly dependencies: Dependencies) {}

  get isRunning(): boolean {
    return this.#listAll().some(({ runner }) => runner.isRunning);
  }

  get isBusy(): boolean {
    return this.#listAll().some(({ runner }) => runner.isBusy);
  }

  find(userId: string): UserProcess | undefined {
    return this.#processByUser.get(userId);
  }

  listUserIds(): string[] {
    return [...this.#processByUser.keys()];
  }

  /** Returns the user's process for `launch`, which starts at its first use. Undefined once the instance has stopped. */
  acquire(userId: string, launch: UserLaunch): UserProcess | undefined {
    const current = this.#processByUser.get(userId);
    if (current?.valuesKey === launch.valuesKey) return current;
    if (this.#stopReason !== undefined) return undefined;
    if (current) this.retire(current);
    const process = this.#createProcess(userId, launch);
    this.#processByUser.set(userId, process);
    return process;
  }

  call(call: OutgoingCall, userId: string, launch: UserLaunch, hosts: string[]): void {
    const process = this.acquire(userId, launch);
    if (!process) return call.settle(new CallError('unavailable', `was not run, because ${this.#stopReason}.`));
    process.network.hosts = hosts;
    process.runner.call({
      ...call,
      settle: (outcome, userRedactor) => {
        const isUnavailable = outcome instanceof CallError && outcome.fault === 'unavailable';
        call.settle(isUnavailable ? this.consumeFailure(process, outcome) : outcome, userRedactor);
      },
    });
  }

  /** Returns why the process cannot serve its user. One with an unavailable server is retired, so that the next call retries. */
  consumeFailure<Fallback extends CallError | undefined>(
    process: UserProcess,
    fallback: Fallback,
  ): CallError | Fallback {
    const { outageProblems } = process.runner;
    if (outageProblems.length > 0) this.retire(process);
    const error = process.failure ?? (outageProblems.length > 0 ? createOutageError(outageProblems) : fallback);
    return error ? toUserFailure(error, process.configuration.manifest, process.userId) : fallback;
  }

  /** Sends no further work to `process`, and stops it once its calls have finished. */
  retire(process: UserProcess): void {
    if (this.#processByUser.get(process.userId) !== process) return;
    this.#processByUser.delete(process.userId);
    const stopped = process.runner.stop(Infinity, "the user's process was replaced");
    this.#retirements.set(
      process,
      stopped.finally(() => this.#retirements.delete(process)),
    );
  }

  async stop(waitMs: number, reason: string): Promise<void> {
    this.#stopReason = reason;
    // A start is awaited only for the events and the `deactivate` of code.
    const getWaitMs = ({ runner, configuration }: UserProcess): number =>
      runner.isBusy || configuration.manifest.entry !== undefined ? waitMs : 0;
    await Promise.all(this.#listAll().map((process) => process.runner.stop(getWaitMs(process), reason)));
  }

  #listAll(): UserProcess[] {
    return [...this.#processByUser.values(), ...this.#retirements.keys()];
  }

  #createProcess(userId: string, launch: UserLaunch): UserProcess {
    const { valuesKey, createConfiguration, onRegistrations, onSessionStopped } = launch;
    const { isolation, processPool, createLog, createSession } = this.dependencies;
    const network = { hosts: [] };
    const configuration = { ...createConfiguration(), userId, hostsOfCallsInFlight: new Set([network]) };
    const { manifest, limits } = configuration;
    const log = withLogUser(createLog(`plugin:${manifest.id}`), userId);
    // A connection counts as a process, because its number grows with the users too.
    const processCount = Math.max(1, getEvictionPolicy(manifest, configuration, isolation).processCount);
    const session: UserSession = {
      userId,
      stopForDeletion: () => {
        this.retire(process);
        return runner.stop(0, "its user's data was deleted");
      },
    };
    const runner: PluginRunner = new PluginRunner({
      pluginId: manifest.id,
      limits,
      log,
      eviction: { processCount, evictable: 'always', pool: processPool },
      createSession: async (hooks) => {
        const predecessors = [...this.#retirements].filter(([other]) => other.userId === userId && other !== process);
        if (predecessors.length > 0)
          await settlesWithin(REPLACEMENT_WAIT_MS, Promise.all(predecessors.map(([, stopped]) => stopped)));
        return createSession(hooks, configuration, session);
      },
      onRegistrations: (registrations) => onRegistrations?.(registrations, process),
      onFailure: (error, problems) => {
        log('warn', `a user's process failed: ${error}`);
        process.failure = new CallError(
          'unavailable',
          `could not run, because the user's process failed: ${error}`,
          problems,
        );
        this.retire(process);
      },
      onSessionStopped: () => {
        onSessionStopped?.(process);
        // Deferred, because an eviction restarts the process for the work that arrived meanwhile.
        setImmediate(() => runner.isUnused && this.retire(process));
      },
    });
    const process: UserProcess = { userId, valuesKey, configuration, runner, network, session };
    return process;
  }
}
