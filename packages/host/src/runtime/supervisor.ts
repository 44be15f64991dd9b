import type { Problem } from '@dev3d/core';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { CallError } from '@dev3d/guest/protocol/messages';
import { getErrorMessage } from '@dev3d/utils/errors';
import { runInSpan, type SpanOptions } from '../telemetry/tracing.js';
import type { HealthCheck } from './health-check.js';
import { RestartPolicy } from './restart-policy.js';
import { SupersededError } from './successor.js';

/**
 * `fatal`: a restart would not help. `abandoned`: the host ended the process to stop a call that timed out or was
 * cancelled. Any caller can cause that, so it does not count toward `limits.crashes`.
 */
export type CrashKind = 'crash' | 'fatal' | 'abandoned';

/** One start of a plugin's code, or one connection to an MCP server. */
export interface SupervisedSession {
  readonly healthCheck: HealthCheck;
  /** Resolves when the session accepts calls. */
  activate(): Promise<void>;
  /** Allows `graceMs` for a clean exit, unless the session has its own timeout. Can be repeated, and never rejects. */
  stop(graceMs: number): Promise<void>;
}

interface SupervisorOptions<Session> {
  limits: Limits;
  /** The same code and configuration have started in an earlier host, so the first start here is a restart. */
  hasStarted?: boolean;
  /** A remote server may only be unreachable, so its failed starts count as crashes only after it has crashed. */
  isRemote?: boolean;
  startSpan?: SpanOptions;
  /** `signal` aborts when the supervisor stops. */
  createSession: (signal: AbortSignal) => Promise<Session>;
  /** Runs once for each session, when it has no process or socket left. */
  onSessionStopped?: (session: Session) => void;
  /** Runs before the session receives any call. */
  onActivated?: (session: Session) => void;
  /** Runs in the tick in which `ensureStarted` ends, so that queued work precedes new work. */
  onStartSettled?: (errorMessage: string | undefined, problems: Problem[], superseded?: SupersededError) => void;
  /** No further session will be started. */
  onPermanentFailure: (reason: string, problems: Problem[]) => void;
}

/** Keeps at most one session running: starts it on demand, restarts it with back-off, and fails permanently after too many crashes. */
export class Supervisor<Session extends SupervisedSession> {
  #runningSession: Session | undefined;
  /** Every session that may still have a process or a socket: starting, running or stopping. */
  readonly #liveSessions = new Set<Session>();
  #pendingStart: Promise<string | undefined> | undefined;
  #hasStarted: boolean;
  readonly #restartPolicy: RestartPolicy;
  readonly #stopController = new AbortController();

  constructor(private readonly options: SupervisorOptions<Session>) {
    this.#restartPolicy = new RestartPolicy(options.limits);
    this.#hasStarted = options.hasStarted ?? false;
  }

  get runningSession(): Session | undefined {
    return this.#runningSession;
  }

  /** The running session, unless calls must wait. A call sent during a liveness probe would be killed with the process. */
  get readySession(): Session | undefined {
    const session = this.#runningSession;
    return this.#pendingStart || session?.healthCheck.pendingProbe ? undefined : session;
  }

  get pendingStart(): Promise<unknown> | undefined {
    return this.#pendingStart;
  }

  get hasStarted(): boolean {
    return this.#hasStarted;
  }

  /** True after `stop`, and after a permanent failure. */
  get isStopped(): boolean {
    return this.#stopController.signal.aborted;
  }

  /** Concurrent callers share one start. Resolves to the error message if it fails, and never rejects. */
  ensureStarted(): Promise<string | undefined> {
    return (this.#pendingStart ??= this.#runStart());
  }

  /** Makes `ensureStarted` wait, without starting anything, until the returned function is called. */
  suspendStarts(): () => void {
    const { promise, resolve } = Promise.withResolvers<undefined>();
    this.#pendingStart = promise;
    return () => {
      this.#pendingStart = undefined;
      resolve(undefined);
    };
  }

  /** Stops `session` after `delayMs` without counting a crash. The next start creates another, even during the delay. */
  async discardSession(session: Session, delayMs = 0): Promise<void> {
    if (this.#runningSession === session) this.#runningSession = undefined;
    if (delayMs > 0) await sleep(delayMs, undefined, { signal: this.#stopController.signal }).catch(() => undefined);
    await this.#stopSession(session, 0);
  }

  handleCrash(session: Session, cause: string, kind: CrashKind, problems: Problem[] = []): void {
    void this.discardSession(session);
    if (kind === 'fatal') this.#failPermanently(cause, problems);
    else if (kind === 'crash') this.#countCrash(cause, problems);
  }

  /** Stops permanently. Only the running session gets `graceMs`: one that is starting does not read its input yet. */
  async stop(graceMs: number): Promise<void> {
    const runningSession = this.#runningSession;
    this.#runningSession = undefined;
    this.#stopController.abort(new Error('it was stopped'));
    await Promise.all(
      [...this.#liveSessions].map((session) => this.#stopSession(session, session === runningSession ? graceMs : 0)),
    );
    await this.#pendingStart;
  }

  async #stopSession(session: Session, graceMs: number): Promise<void> {
    await session.stop(graceMs);
    if (this.#liveSessions.delete(session)) this.options.onSessionStopped?.(session);
  }

  async #runStart(): Promise<string | undefined> {
    let errorMessage: string | undefined;
    let problems: Problem[] = [];
    let superseded: SupersededError | undefined;
    try {
      await this.#runningSession?.healthCheck.pendingProbe;
      if (!this.#runningSession) await this.#startInSpan();
    } catch (error) {
      errorMessage = getErrorMessage(error);
      if (error instanceof CallError) problems = error.problems;
      if (error instanceof SupersededError) superseded = error;
      else this.#handleStartFailure(errorMessage, problems);
    }
    this.#pendingStart = undefined;
    this.options.onStartSettled?.(errorMessage, problems, superseded);
    return errorMessage;
  }

  #startInSpan(): Promise<void> {
    const { startSpan } = this.options;
    return startSpan ? runInSpan(startSpan, () => this.#startSession()) : this.#startSession();
  }

  async #startSession(): Promise<void> {
    const { signal } = this.#stopController;
    await this.#restartPolicy.waitForBackoff(signal);
    const session = await this.options.createSession(signal);
    this.#liveSessions.add(session);
    try {
      signal.throwIfAborted();
      await session.activate();
      signal.throwIfAborted();
      this.options.onActivated?.(session);
      // The callback may have called `stop`.
      signal.throwIfAborted();
    } catch (error) {
      await this.#stopSession(session, 0);
      throw error;
    }
    this.#runningSession = session;
    this.#hasStarted = true;
  }

  /** A failed first start would fail again, whereas a failed restart may be transient. */
  #handleStartFailure(cause: string, problems: Problem[]): void {
    if (this.options.isRemote && !this.#restartPolicy.hasCrashed) return;
    if (this.#hasStarted) this.#countCrash(cause, problems);
    else this.#failPermanently(cause, problems);
  }

  #countCrash(cause: string, problems: Problem[]): void {
    this.#restartPolicy.recordCrash();
    if (this.#restartPolicy.isExhausted)
      this.#failPermanently(`it crashed ${this.options.limits.crashes} times. The last cause: ${cause}`, problems);
  }

  #failPermanently(reason: string, problems: Problem[]): void {
    if (this.isStopped) return;
    this.#stopController.abort(new Error(reason));
    this.options.onPermanentFailure(reason, problems);
  }
}
