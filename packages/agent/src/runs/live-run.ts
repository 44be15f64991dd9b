import type { Approval, Turn, Problem } from '@dev3d/core';
import type { StoreCheck } from '@dev3d/host/store';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { AgentDependencies } from '../dependencies.js';
import type { AgentEvent } from '../events.js';
import type { Journal, Session } from '../sessions/session.js';
import { locateCancellation } from '../store/run-documents.js';
import { RunWriter } from '../store/run-writer.js';
import type { SessionSnapshot } from '../store/session-documents.js';
import { retryWhileUnavailable } from '../store/retry.js';
import { watchCollection } from '../store/watch-collection.js';
import { redactRun } from './redact-run.js';
import type { AgentRun, RunDetails, RunSteps } from './run-types.js';

const MAX_WARNINGS = 100;
/** Changes within this period share one commit. */
const SAVE_DELAY_MS = 40;
const FENCED_MESSAGE =
  'The run was stopped, and its latest work was not stored: another process took over its expired lease, or its user was deleted.';

export type LiveRunDependencies = Pick<AgentDependencies, 'host' | 'emit' | 'config' | 'agentId' | 'closeSignal'>;

/** A run that this process is executing. It is saved in the background, so that no step waits for the store. */
export class LiveRun implements Journal {
  readonly steps: RunSteps = { turns: [], artifacts: [], approvals: [] };
  readonly cancellation = new AbortController();
  readonly signal: AbortSignal = this.cancellation.signal;
  readonly runId: string;
  readonly userId: string | undefined;
  readonly fence: StoreCheck[];
  /** Why the run cannot be stored. Setting it stops the run. */
  storageFailure: string | undefined;
  readonly #writer: RunWriter;
  #saves: Promise<unknown> = Promise.resolve();
  #isSaveScheduled = false;
  #isEnding = false;
  #stopWatching: (() => void) | undefined;

  constructor(
    private readonly dependencies: LiveRunDependencies,
    readonly run: AgentRun,
  ) {
    this.runId = run.id;
    this.userId = run.userId;
    this.#writer = new RunWriter(dependencies.host, dependencies.agentId, run, this.steps);
    this.fence = this.#writer.fence;
  }

  /** Stores the run and takes its session's lease, so that only one of two competing runs starts. */
  async register(root: Session, continued: SessionSnapshot | undefined): Promise<void> {
    const { host, config } = this.dependencies;
    const leaseSignal = await this.#writer.register(root, continued, config().limits.leaseMs);
    leaseSignal.addEventListener('abort', () => (this.#isEnding ? undefined : this.#fail(FENCED_MESSAGE)));
    const { collection, key } = locateCancellation(this.run);
    const readCancellation = async (): Promise<void> => {
      if (await host.store.getEntry(collection, key)) this.cancellation.abort();
    };
    this.#stopWatching = watchCollection(host.store, collection, readCancellation, (error) =>
      this.warn(`Requests to cancel the run could not be read: ${getErrorMessage(error)}`),
    );
  }

  getDetails(): RunDetails {
    return redactRun({ ...this.run, ...this.steps }, this.dependencies.host.redactor);
  }

  emitUpdate(status = this.run.status): void {
    Object.assign(this.run, { status, updatedAt: Date.now() });
    this.dependencies.emit({ type: 'run.updated', run: this.run });
  }

  /** Every change to the run or its steps has an event, which schedules the save. */
  recordEvent(event: AgentEvent): void {
    this.#writer.addEvent(event);
    this.#scheduleSave();
  }

  recordTurn(turn: Turn): void {
    if (this.steps.turns.includes(turn)) return;
    this.steps.turns.push(turn);
    this.run.stages.find(({ id }) => id === turn.stageId)?.turnIds.push(turn.id);
  }

  recordApproval(approval: Approval): void {
    const { approvals } = this.steps;
    if (!approvals.includes(approval)) approvals.push(approval);
    this.emitUpdate(approvals.some(({ status }) => status === 'pending') ? 'awaiting-approval' : 'running');
  }

  recordSession(session: Session): void {
    this.#writer.addSession(session);
    this.#scheduleSave();
  }

  warn(message: string, problem?: Problem): void {
    const { warnings } = this.run;
    if (warnings.includes(message) || warnings.length >= MAX_WARNINGS) return;
    warnings.push(message);
    this.dependencies.emit({ type: 'run.warning', runId: this.runId, message, ...(problem && { problem }) });
  }

  /** Stops saving in the background. Await it before setting the run's final status. */
  async stopSaving(): Promise<void> {
    this.#isEnding = true;
    await this.#saves;
  }

  /** Stores the ended run, with the events that announce its end. A failure sets `storageFailure`. */
  async saveEnd(events: AgentEvent[]): Promise<void> {
    for (const event of events) this.#writer.addEvent(this.dependencies.host.redactor.redactValue(event));
    await this.#save(() => this.#writer.saveEnd());
  }

  async close(): Promise<void> {
    this.#isEnding = true;
    this.#stopWatching?.();
    await this.#writer.releaseLease();
  }

  #fail(message: string): void {
    this.storageFailure ??= message;
    this.cancellation.abort();
  }

  async #save(commit: () => Promise<boolean>): Promise<void> {
    const { config, closeSignal: signal } = this.dependencies;
    const timeoutMs = this.storageFailure === undefined ? config().limits.storeMs : 0;
    try {
      if (!(await retryWhileUnavailable(commit, { timeoutMs, signal }))) this.#fail(FENCED_MESSAGE);
    } catch (error) {
      this.#fail(`The run could not be stored: ${getErrorMessage(error)}`);
    }
  }

  #scheduleSave(): void {
    if (this.#isSaveScheduled || this.#isEnding) return;
    this.#isSaveScheduled = true;
    const saveProgress = async (): Promise<void> => {
      this.#isSaveScheduled = false;
      if (!this.#isEnding && this.storageFailure === undefined) await this.#save(() => this.#writer.saveProgress());
    };
    setTimeout(() => {
      this.#saves = this.#saves.then(saveProgress);
    }, SAVE_DELAY_MS).unref();
  }
}
