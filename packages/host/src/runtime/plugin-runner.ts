import type { Problem } from '@dev3d/core';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Log } from '@dev3d/guest/protocol/log';
import { CallError } from '@dev3d/guest/protocol/messages';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { settlesWithin } from '@dev3d/utils/timers';
import { createCrashProblem } from './crash-problem.js';
import type { DrainedRunner } from './drained-runner.js';
import { EventBacklog } from './event-backlog.js';
import { startIdleTimer } from './idle-timer.js';
import { OutgoingCalls, type OutgoingCall } from './outgoing-calls.js';
import type { PoolMember, ProcessPool } from './process-pool.js';
import type { Session, SessionHooks } from './session.js';
import { FORWARDED_CALL_RECIPIENT, forwardQueues, type SupersededError } from './successor.js';
import { Supervisor, type CrashKind } from './supervisor.js';

export interface EvictionPolicy {
  processCount: number;
  /** When the host may stop the plugin because it is idle, or to start another. */
  evictable: 'always' | 'untilFirstCall' | 'never';
}

interface PluginRunnerOptions {
  pluginId: string;
  limits: Limits;
  log: Log;
  /** The same code and configuration have started in an earlier host, so the first start here is a restart. */
  hasStarted?: boolean;
  /** Without it, the plugin is neither counted nor stopped when idle. */
  eviction?: EvictionPolicy & { pool: ProcessPool };
  createSession: (hooks: SessionHooks) => Promise<Session>;
  /** Receives all of the plugin's registrations, after its activation and after each later change. */
  onRegistrations: (registrations: Registration[], isActivation: boolean) => void;
  /** A process has exited, or a start has failed. */
  onSessionStopped?: () => void;
  /** The plugin will not be started again. */
  onFailure: (error: string, problems: Problem[]) => void;
}

/** How long new calls wait for those in flight, before two versions run concurrently instead. */
const DRAIN_TIMEOUT_MS = 500;

/** Reporting a change iterates over all registrations, so further changes in the same tick are batched. */
const MAX_UNBATCHED_CHANGES = 8;

/** Sends calls and events to one version of a plugin, and queues them while its supervisor starts a session. */
export class PluginRunner {
  readonly #calls: OutgoingCalls;
  readonly #eventBacklog: EventBacklog;
  readonly #supervisor: Supervisor<Session>;
  /** For each session, the function that releases its capacity in the pool and cancels its idle timer. */
  readonly #sessionCleanups = new WeakMap<Session, () => void>();
  #outageProblems: Problem[] = [];
  #hasReceivedCall = false;
  /** New events are queued, so that the running session can finish those that it has. */
  #isDraining = false;
  #pendingEviction: Promise<boolean> | undefined;
  /** When it last started or received an event, by `performance.now`. */
  #lastActiveAt = 0;

  constructor(private readonly options: PluginRunnerOptions) {
    this.#calls = new OutgoingCalls(options.pluginId);
    this.#eventBacklog = new EventBacklog(options);
    this.#supervisor = new Supervisor({
      limits: options.limits,
      hasStarted: options.hasStarted,
      startSpan: { name: `start_plugin ${options.pluginId}`, attributes: { 'dev3d.plugin.id': options.pluginId } },
      createSession: (signal) => this.#createPooledSession(signal),
      onSessionStopped: (session) => {
        this.#sessionCleanups.get(session)?.();
        options.onSessionStopped?.();
      },
      onActivated: (session) => {
        this.#lastActiveAt = performance.now();
        options.onRegistrations(session.listRegistrations(), true);
      },
      onStartSettled: (failure, problems, superseded) =>
        superseded ? void this.#forwardOnceReplaced(superseded) : this.#flushQueues(problems, failure),
      onPermanentFailure: options.onFailure,
    });
  }

  get isRunning(): boolean {
    return this.#supervisor.runningSession !== undefined;
  }

  /** The problems of the MCP servers that are unavailable in the latest session. */
  get outageProblems(): Problem[] {
    return this.#outageProblems;
  }

  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  get isStopped(): boolean {
    return this.#supervisor.isStopped;
  }

  /** Whether it has no process, no start in progress and no call. */
  get isUnused(): boolean {
    return !this.isRunning && !this.isBusy && !this.#supervisor.pendingStart;
  }

  /** The registrations of the running session. */
  listRegistrations(): Registration[] | undefined {
    return this.#supervisor.runningSession?.listRegistrations();
  }

  /** Resolves when the plugin is running or has failed to start. */
  async ensureStarted(): Promise<void> {
    // During an eviction, the supervisor's `ensureStarted` would wait for it and start nothing.
    if (this.#pendingEviction) await this.#pendingEviction;
    await this.#supervisor.ensureStarted();
  }

  call(call: OutgoingCall): void {
    this.#hasReceivedCall = true;
    const session = this.#supervisor.readySession;
    const id = this.#calls.add(call, session);
    if (session) session.sendCall(id, call);
    else void this.#supervisor.ensureStarted();
  }

  deliverEvent(type: string, json: string): void {
    this.#lastActiveAt = performance.now();
    const session = this.#supervisor.runningSession;
    if (session && this.#eventBacklog.isEmpty && !this.#isDraining) return session.deliverEvent(type, json);
    this.#eventBacklog.enqueue(type, json);
    void this.#supervisor.ensureStarted();
  }

  /** Stops the process unless a call is in flight. The next call starts it again. */
  async stopIfIdle(): Promise<void> {
    if (!this.isBusy) await this.#evict();
  }

  /**
   * Queues new work and stops the process, so that it has saved its data and released its ports before a successor
   * activates. If a call outlasts `DRAIN_TIMEOUT_MS`, the process keeps running and the result is undefined.
   */
  async drainForReplacement(): Promise<DrainedRunner | undefined> {
    await this.#pendingEviction;
    return this.#drain((session) => this.#calls.waitUntilIdle(session));
  }

  /** Waits up to `waitMs` for the work in flight, then stops the plugin permanently. */
  async stop(waitMs: number, reason: string): Promise<void> {
    const { pendingStart } = this.#supervisor;
    if (waitMs > 0 && (this.isBusy || pendingStart))
      await settlesWithin(waitMs, Promise.all([pendingStart, this.#calls.waitUntilIdle()]));
    this.#calls.close(new CallError('unavailable', `did not finish, because ${reason}.`), FORWARDED_CALL_RECIPIENT);
    await this.#supervisor.stop(this.options.limits.stopMs);
  }

  /** Stops the process once its calls and events have been handled. Work that arrives meanwhile starts it again. */
  #evict(): Promise<boolean> {
    const evict = async (): Promise<boolean> => {
      const session = this.#supervisor.runningSession;
      if (session?.hasPendingRequests && !this.isBusy) return false;
      const drainedRunner = await this.#drain(async (drainingSession) => {
        await this.#calls.waitUntilIdle(drainingSession);
        // A handler that never settles must not keep the process for ever.
        if (this.#getIdleMs() < this.options.limits.maxCallMs) await drainingSession.waitForEventHandlers();
        return !drainingSession.hasPendingRequests;
      });
      drainedRunner?.restartOnDemand();
      return drainedRunner !== undefined;
    };
    return (this.#pendingEviction ??= evict().finally(() => (this.#pendingEviction = undefined)));
  }

  /** Queues new work, and stops the session if `waitForWork` resolves in time, to anything but false. */
  async #drain(waitForWork: (session: Session) => Promise<unknown>): Promise<DrainedRunner | undefined> {
    const session = this.#supervisor.runningSession;
    if (!session || this.#supervisor.pendingStart) return undefined;
    const resumeStarts = this.#supervisor.suspendStarts();
    this.#isDraining = true;
    let hasEnded = false;
    const endDrain = (handleQueues: () => void): void => {
      if (hasEnded) return;
      hasEnded = true;
      this.#isDraining = false;
      resumeStarts();
      handleQueues();
    };
    const start = (): void => void this.#supervisor.ensureStarted();
    const startIfWorkIsQueued = (): void => {
      if (this.isBusy || !this.#eventBacklog.isEmpty) start();
    };
    const work = waitForWork(session);
    if (!(await settlesWithin(DRAIN_TIMEOUT_MS, work)) || (await work) === false) {
      endDrain(startIfWorkIsQueued);
      return undefined;
    }
    await this.#supervisor.discardSession(session);
    return {
      forwardQueuesTo: (successor) => endDrain(() => forwardQueues(this.#calls, this.#eventBacklog, successor)),
      restart: () => endDrain(start),
      restartOnDemand: () => endDrain(startIfWorkIsQueued),
    };
  }

  #getIdleMs(): number {
    const session = this.#supervisor.runningSession;
    if (!session || this.isBusy || session.hasPendingRequests) return 0;
    return performance.now() - Math.max(this.#lastActiveAt, this.#calls.idleSince);
  }

  async #createPooledSession(signal: AbortSignal): Promise<Session> {
    const { eviction, limits } = this.options;
    if (!eviction) return this.#createSession();
    const { pool, processCount, evictable } = eviction;
    const member: PoolMember = {
      processCount,
      isEvictable: () => evictable === 'always' || (evictable === 'untilFirstCall' && !this.#hasReceivedCall),
      getIdleMs: () => this.#getIdleMs(),
      evict: () => this.#evict(),
    };
    const releaseCapacity = await pool.reserve(member, signal);
    const session = await this.#createSession().catch((error: unknown) => {
      releaseCapacity();
      throw error;
    });
    const cancelIdleTimer = startIdleTimer(member, limits.idleTimeoutMs);
    this.#sessionCleanups.set(session, () => {
      cancelIdleTimer();
      releaseCapacity();
    });
    return session;
  }

  async #forwardOnceReplaced(error: SupersededError): Promise<void> {
    const successor = await error.successor;
    if (successor) forwardQueues(this.#calls, this.#eventBacklog, successor);
    else this.#flushQueues([], error.message);
  }

  #flushQueues(problems: Problem[], startFailure = 'it was stopped'): void {
    const session = this.#supervisor.runningSession;
    const events = this.#eventBacklog.dequeueAll();
    if (!session) {
      const error = new CallError(
        'unavailable',
        `could not run, because its plugin did not start: ${startFailure}`,
        problems,
      );
      this.options.onSessionStopped?.();
      return this.#calls.failCalls(undefined, error);
    }
    for (const { type, json } of events) session.deliverEvent(type, json);
    for (const [id, call] of this.#calls.assignQueuedCalls(session)) session.sendCall(id, call);
  }

  async #createSession(): Promise<Session> {
    this.#outageProblems = [];
    let changeCount = 0;
    const reportRegistrations = (): void => this.options.onRegistrations(session.listRegistrations(), false);
    const flushBatch = (): void => {
      if (changeCount > MAX_UNBATCHED_CHANGES) reportRegistrations();
      changeCount = 0;
    };
    const session: Session = await this.options.createSession({
      calls: this.#calls,
      onOutages: (problems) => (this.#outageProblems = problems),
      onRegistrationChange() {
        changeCount++;
        if (changeCount === 1) queueMicrotask(flushBatch);
        if (changeCount <= MAX_UNBATCHED_CHANGES) reportRegistrations();
      },
      onCrash: (cause, kind, underlyingProblems) => this.#handleCrash(session, cause, kind, underlyingProblems),
    });
    return session;
  }

  #handleCrash(session: Session, cause: string, kind: CrashKind, underlyingProblems: Problem[]): void {
    const outcome = kind === 'abandoned' ? `was stopped: ${cause}` : `crashed: ${cause}`;
    const problem = kind === 'abandoned' ? undefined : createCrashProblem(cause);
    this.options.log(problem ? 'error' : 'warn', outcome, problem);
    const problems = problem ? [problem, ...underlyingProblems] : underlyingProblems;
    this.#supervisor.handleCrash(session, cause, kind, problems);
    this.#calls.failCalls(
      session,
      new CallError('unavailable', `did not finish, because its plugin ${outcome}`, problems),
    );
  }
}
