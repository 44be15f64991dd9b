import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { FinishedCall } from '../../api/dispatcher.js';
import type { HostStore, StoreWrite } from '../../api/store.js';
import { createAuditWrites } from '../../store/audit-entries.js';
import { DeletionFence } from '../../store/deleted-users.js';
import { findUserIdProblem } from '../../store/user-keys.js';

const FLUSH_DELAY_MS = 100;
const MAX_NAME_LENGTH = 256;

interface PendingCall {
  userId: string | undefined;
  startedAt: number;
  writes: StoreWrite[];
}

/** Stores an audit entry for each finished call, in batches, so that no call waits for a commit. */
export class CallAuditor {
  #pendingCalls: PendingCall[] = [];
  #flushTimer: NodeJS.Timeout | undefined;
  #lastFlush: Promise<unknown> = Promise.resolve();

  constructor(private readonly dependencies: { store: HostStore; log: Log; defaultActor: string | undefined }) {}

  readonly record = ({ kind, name, callId, ok, fault, durationMs, pluginId, caller }: FinishedCall): void => {
    const userId = findUserIdProblem(caller?.userId) === undefined ? caller?.userId : undefined;
    const at = Date.now();
    const writes = createAuditWrites({
      at,
      actor: userId ?? this.dependencies.defaultActor ?? null,
      action: 'call',
      pluginId: pluginId ?? null,
      userId,
      changes: [],
      call: { kind, name: name.slice(0, MAX_NAME_LENGTH), callId, ok, fault, durationMs },
    });
    this.#pendingCalls.push({ userId, startedAt: at - Math.floor(durationMs), writes });
    this.#flushTimer ??= setTimeout(() => void this.flush(), FLUSH_DELAY_MS);
  };

  /** Never rejects: a failure is logged with the number of calls that it concerns. */
  async flush(): Promise<void> {
    const { log } = this.dependencies;
    const calls = this.#pendingCalls.splice(0);
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
    if (calls.length > 0) {
      const commit = this.#storeCalls(calls).catch((error: unknown) => {
        log('error', `${calls.length} calls are missing from the audit log: ${getErrorMessage(error)}`);
      });
      this.#lastFlush = Promise.all([this.#lastFlush, commit]).then(() => undefined);
    }
    await this.#lastFlush;
  }

  /** Omits each call whose user has been deleted since it started. */
  async #storeCalls(calls: PendingCall[]): Promise<void> {
    const { store } = this.dependencies;
    const userIds = new Set(calls.flatMap(({ userId }) => userId ?? []));
    const fences = new Map([...userIds].map((userId) => [userId, new DeletionFence(userId)]));
    const isRetained = ({ userId = '', startedAt }: PendingCall): boolean =>
      !fences.get(userId)?.isDeletedSince(startedAt);
    for (;;) {
      const checks = Array.from(fences.values(), ({ check }) => check);
      const writes = calls.filter(isRetained).flatMap((call) => call.writes);
      if (await store.commit({ checks, writes, silent: true })) return;
      await Promise.all(fences.values().map((fence) => fence.refresh(store)));
    }
  }
}
