import type { ChatMessage } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { tryAcquireLease, type StoreCheck, type StoreLease, type StoreWrite } from '@dev3d/host/store';
import { AgentError } from '../errors.js';
import type { AgentEvent } from '../events.js';
import { redactRun } from '../runs/redact-run.js';
import type { AgentRun, RunSteps } from '../runs/run-types.js';
import type { Session } from '../sessions/session.js';
import { createEventWrites } from './event-feed.js';
import { getScope } from './layout.js';
import {
  createRunEndWrites,
  createRunIndexWrites,
  createRunWrite,
  getLeaseName,
  locateProgress,
  locateRun,
  readSavedRun,
  storeInterruption,
} from './run-documents.js';
import type { SessionSnapshot } from './session-documents.js';
import { SessionWriter } from './session-writer.js';
import { StepWriter } from './step-documents.js';

/** Commits a run's changes under its lease. A call must not overlap another, and one that rejected can be repeated. */
export class RunWriter {
  /** Fails once another process has taken the lease over, or the run's user has been deleted. */
  readonly fence: StoreCheck[] = [];
  readonly #stepWriter: StepWriter;
  readonly #sessionWriters = new WeakMap<Session, SessionWriter>();
  readonly #changedSessions = new Set<Session>();
  readonly #unsavedEvents: AgentEvent[] = [];
  /** Kept until a commit is acknowledged. Each sets or deletes a whole document, so applying it twice is harmless. */
  #pendingWrites: StoreWrite[] = [];
  #lease: StoreLease | undefined;
  #eventSequence = 0;

  constructor(
    private readonly host: Pick<PluginHost, 'store' | 'redactor'>,
    private readonly agentId: string,
    private readonly run: AgentRun,
    private readonly steps: RunSteps,
  ) {
    this.#stepWriter = new StepWriter(getScope(run.userId), run.id, host.redactor.redactValue);
  }

  /** Acquires the session's lease and stores the run. Returns a signal that aborts if the lease is lost. */
  async register(root: Session, continued: SessionSnapshot | undefined, leaseMs: number): Promise<AbortSignal> {
    const { store, redactor } = this.host;
    const busyMessage = `Session ${root.id} is in use by another run. Wait for that run, or cancel it.`;
    const lease = (this.#lease = await tryAcquireLease(store, getLeaseName(root.id), leaseMs));
    if (!lease) throw new AgentError('session-busy', busyMessage);
    const run = redactRun(this.run, redactor);
    if (continued) await storeInterruption(store, { scope: getScope(run.userId), key: continued.summary.runId }, lease);
    const sessionWrites = this.#getSessionWriter(root, continued?.messages).takeWrites();
    const revisions = await store.commit({
      checks: continued ? [lease.fence, continued.unchangedCheck] : [lease.fence],
      writes: [createRunWrite(run), ...createRunIndexWrites(run), ...sessionWrites],
      silent: true,
    });
    const location = locateRun(run);
    const revision = revisions?.get(location.collection);
    if (revision === undefined) throw new AgentError('session-busy', busyMessage);
    this.fence.push(lease.fence, { ...location, revision });
    return lease.signal;
  }

  addSession(session: Session): void {
    this.#changedSessions.add(session);
  }

  /** `event` must be redacted. */
  addEvent(event: AgentEvent): void {
    this.#unsavedEvents.push(event);
  }

  /** Resolves to false if the fence failed. */
  saveProgress(): Promise<boolean> {
    const { brief, ...progress } = redactRun({ ...this.run, brief: '', updatedAt: Date.now() }, this.host.redactor);
    return this.#commit([{ ...locateProgress(this.run), value: progress }]);
  }

  /** Stores the ended run and releases its lease atomically. Resolves to false if the fence failed. */
  async saveEnd(): Promise<boolean> {
    const run = redactRun(this.run, this.host.redactor);
    if (await this.#commit([...createRunEndWrites(run), ...(this.#lease?.releaseWrites ?? [])])) return true;
    // The fence also fails if an earlier attempt was applied but not acknowledged.
    const saved = await readSavedRun(this.host.store, { scope: getScope(run.userId), key: run.id });
    return saved?.run.endedAt === run.endedAt && saved.run.status === run.status;
  }

  async releaseLease(): Promise<void> {
    await this.#lease?.release();
  }

  #getSessionWriter(session: Session, storedMessages?: ChatMessage[]): SessionWriter {
    return this.#sessionWriters.getOrInsertComputed(
      session,
      () => new SessionWriter(session, this.host.redactor, storedMessages),
    );
  }

  #takeEventWrites(): StoreWrite[] {
    if (this.#unsavedEvents.length === 0) return [];
    const { id, userId } = this.run;
    const entry = {
      scope: getScope(userId),
      agentId: this.agentId,
      sequence: ++this.#eventSequence,
      savedAt: Date.now(),
    };
    return createEventWrites(id, entry, this.#unsavedEvents.splice(0));
  }

  async #commit(runWrites: StoreWrite[]): Promise<boolean> {
    this.#pendingWrites = [
      ...this.#pendingWrites,
      ...this.#stepWriter.takeWrites(this.steps),
      ...[...this.#changedSessions].flatMap((session) => this.#getSessionWriter(session).takeWrites()),
      ...this.#takeEventWrites(),
    ];
    this.#changedSessions.clear();
    const revisions = await this.host.store.commit({
      checks: this.fence,
      writes: [...this.#pendingWrites, ...runWrites],
    });
    this.#pendingWrites = [];
    return revisions !== undefined;
  }
}
