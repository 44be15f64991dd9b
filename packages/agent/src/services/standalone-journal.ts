import { DeletionFence } from '@dev3d/host/internal';
import { getUserKey, type StoreCheck, type StoreWrite } from '@dev3d/host/store';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { AgentDependencies } from '../dependencies.js';
import { listSessionTree, type Journal, type Session } from '../sessions/session.js';
import { locateSessionPart, STANDALONE_RUN_PREFIX } from '../store/session-documents.js';
import { SessionWriter } from '../store/session-writer.js';
import { retryWhileUnavailable } from '../store/retry.js';

interface SessionState {
  writer: SessionWriter;
  /** Kept until a commit is acknowledged. Applying them twice is harmless. */
  pendingWrites: StoreWrite[];
  /** Fails once the stored session has been deleted, with its user or by retention. */
  existenceCheck?: StoreCheck;
}

export type StandaloneJournalDependencies = Pick<
  AgentDependencies,
  'host' | 'config' | 'sessions' | 'emit' | 'closeSignal' | 'cleanup'
>;

export const getStandaloneRunId = (pluginId: string, userId: string | undefined): string =>
  `${STANDALONE_RUN_PREFIX}${pluginId}${userId === undefined ? '' : `:${getUserKey(userId)}`}`;

/** Records what a plugin does outside any run. Only its sessions are stored, after each turn. */
export class StandaloneJournal implements Journal {
  readonly signal: AbortSignal;
  readonly fence: StoreCheck[] = [];
  readonly #states = new WeakMap<Session, SessionState>();
  #saves = Promise.resolve();

  constructor(
    private readonly dependencies: StandaloneJournalDependencies,
    readonly runId: string,
    readonly userId: string | undefined,
  ) {
    this.signal = dependencies.closeSignal;
  }

  readonly recordTurn = (): undefined => undefined;
  readonly recordApproval = (): undefined => undefined;

  warn(message: string): void {
    this.dependencies.emit({ type: 'run.warning', runId: this.runId, message });
  }

  recordSession(session: Session): void {
    if (session.running) return;
    const { config, cleanup } = this.dependencies;
    const options = { timeoutMs: config().limits.storeMs, signal: this.signal };
    this.#saves = this.#saves
      .then(() => retryWhileUnavailable(() => this.#saveSession(session), options))
      .catch((error: unknown) => this.warn(`A session could not be stored: ${getErrorMessage(error)}`));
    cleanup.requestCleanup((error) => this.warn(`Expired runs could not be deleted: ${getErrorMessage(error)}`));
  }

  waitForSaves(): Promise<void> {
    return this.#saves;
  }

  async #saveSession(session: Session): Promise<void> {
    const { host } = this.dependencies;
    const fence = this.userId === undefined ? undefined : new DeletionFence(this.userId);
    await fence?.refresh(host.store);
    if (fence?.isDeletedSince(session.createdAt)) {
      this.#discardSession(session);
      return;
    }
    const state = this.#states.getOrInsertComputed(session, () => ({
      writer: new SessionWriter(session, host.redactor),
      pendingWrites: [],
    }));
    const { writer, existenceCheck } = state;
    const marker = locateSessionPart(writer.entry, 'created');
    state.pendingWrites = [...state.pendingWrites, ...writer.takeWrites()];
    const revisions = await host.store.commit({
      checks: [existenceCheck, fence?.check].filter((check) => check !== undefined),
      writes: existenceCheck ? state.pendingWrites : [...state.pendingWrites, { ...marker, value: true }],
      silent: true,
    });
    state.pendingWrites = [];
    if (revisions) state.existenceCheck ??= { ...marker, revision: revisions.get(marker.collection) ?? 0 };
    else this.#discardSession(session);
  }

  #discardSession(session: Session): void {
    session.parent?.children.delete(session);
    for (const { id } of listSessionTree(session)) this.dependencies.sessions.delete(id);
  }
}
