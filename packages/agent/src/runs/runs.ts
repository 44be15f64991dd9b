import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Disposer } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import * as z from 'zod';
import { parseOrThrow } from '../validation.js';
import type { AgentDependencies } from '../dependencies.js';
import { runIdOf } from '../events.js';
import type { Roles } from '../roles/roles.js';
import { removeRuns } from '../store/remove-runs.js';
import { removeExpiredDocuments } from '../store/retention.js';
import type { RunRepository } from '../store/run-repository.js';
import { toStoredSession } from '../store/session-writer.js';
import { ActiveRuns } from './active-runs.js';
import { executeRun } from './execute-run.js';
import { initializeRun, type InitializedRun } from './initialize-run.js';
import { planRun, type Plan } from './plan.js';
import { redactRun } from './redact-run.js';
import { requestCancellation, waitForRemoteRun } from './remote-runs.js';
import { pageSchema, parseUserFilter, runQuerySchema, watchOptionsSchema } from './request-schema.js';
import type { RunDetails, RunOptions, Runs, UserFilter } from './run-types.js';
import { watchRuns } from './watch-runs.js';

interface RunsOptions {
  repository: RunRepository;
  roles: Roles;
  attended: boolean;
  /** Binds the prompt service, through which plugins ask questions, until it is disposed. */
  bindPrompts: () => Disposer;
}

export function createRuns(
  dependencies: AgentDependencies,
  { repository, roles, bindPrompts, ...defaults }: RunsOptions,
): Runs & { waitForActiveRuns: () => Promise<void> } {
  const { host, config, closeSignal, userIdsByRunId } = dependencies;
  const activeRuns = new ActiveRuns(host);

  async function executeAndCleanUp(
    plan: Plan,
    initialized: InitializedRun,
    registered: Promise<void>,
    { signal, onEvent }: RunOptions,
  ): Promise<RunDetails> {
    const { live, root } = initialized;
    const cancel = (): void => live.cancellation.abort();
    const disposers: Disposer[] = [() => activeRuns.removeRun(live.runId), () => userIdsByRunId.delete(live.runId)];
    try {
      await registered;
      if (live.userId !== undefined) userIdsByRunId.set(live.runId, live.userId);
      for (const abortSignal of signal ? [closeSignal, signal] : [closeSignal]) {
        if (abortSignal.aborted) cancel();
        abortSignal.addEventListener('abort', cancel);
        disposers.push(() => abortSignal.removeEventListener('abort', cancel));
      }
      if (root.permissions.attended) disposers.push(bindPrompts());
      if (onEvent)
        disposers.push(
          host.observe({ event: (event) => (runIdOf(event) === live.runId ? onEvent(event) : undefined) }),
        );
      dependencies.emit({ type: 'run.created', run: live.run });
      dependencies.cleanup.requestCleanup((error) =>
        live.warn(`Expired runs could not be deleted: ${getErrorMessage(error)}`),
      );
      // Yields, so that the caller of `start` receives the run's id before execution begins.
      await nextTurn();
      await executeRun(dependencies, plan, initialized);
      return live.getDetails();
    } finally {
      await live.close();
      for (const dispose of disposers) dispose();
    }
  }

  async function waitForRun(id: string, filter?: UserFilter): Promise<RunDetails> {
    const userId = parseUserFilter(filter);
    const activeRun = activeRuns.findRun(id, userId);
    if (activeRun) return activeRun.ended;
    const { leaseMs, storeMs: timeoutMs } = config().limits;
    await waitForRemoteRun(host.store, await repository.getRunEntry(id, userId), {
      leaseMs,
      timeoutMs,
      signal: closeSignal,
    });
    return repository.getDetails(id);
  }

  return {
    async start(request, options = {}) {
      const plan = await planRun(dependencies, roles, repository, request);
      closeSignal.throwIfAborted();
      const initialized = initializeRun(dependencies, plan, plan.request.attended ?? defaults.attended);
      const { live, root } = initialized;
      const registered = live.register(root, plan.continued);
      const ended = executeAndCleanUp(plan, initialized, registered, options);
      // It rejects only if `registered` does, which `start` reports.
      const settled = ended.catch(() => undefined);
      activeRuns.addRun({ live, ended });
      try {
        await registered;
      } catch (error) {
        // The lease is released first, so that the caller can try again at once.
        await settled;
        throw error;
      }
      return redactRun(live.run, host.redactor);
    },
    wait: waitForRun,
    async cancel(id, filter) {
      const userId = parseUserFilter(filter);
      const activeRun = activeRuns.findRun(id, userId);
      if (activeRun) activeRun.live.cancellation.abort();
      else await requestCancellation(host.store, await repository.getRunEntry(id, userId));
      return waitForRun(id, filter);
    },
    async get(id, filter) {
      const userId = parseUserFilter(filter);
      const activeRun = activeRuns.findRun(id, userId);
      if (!activeRun) return repository.getDetails(id, userId);
      // A run is reported as ended only once that is stored.
      return activeRun.live.run.endedAt === null ? activeRun.live.getDetails() : activeRun.ended;
    },
    async list(query = {}) {
      const runs = await repository.listRuns(parseOrThrow(runQuerySchema, query));
      return runs.map((stored) => {
        const run = activeRuns.findRun(stored.id)?.live.run;
        return run?.endedAt === null ? redactRun(run, host.redactor) : stored;
      });
    },
    watch: (listener, options = {}) => watchRuns(dependencies, listener, parseOrThrow(watchOptionsSchema, options)),
    async remove(ids, filter) {
      const options = { leaseMs: config().limits.leaseMs, userId: parseUserFilter(filter) };
      await repository.convertDocuments();
      return removeRuns(host.store, parseOrThrow(z.array(z.string()), ids), options);
    },
    async removeExpired() {
      await repository.convertDocuments();
      await removeExpiredDocuments(host.store, config(), closeSignal);
    },
    async session(id, filter) {
      const userId = parseUserFilter(filter);
      const session = dependencies.sessions.get(id);
      if (session && (userId === undefined || (session.journal.userId ?? null) === userId))
        return toStoredSession(session, host.redactor);
      const { summary, messages } = await repository.getSession(id, userId);
      return { ...summary, messages };
    },
    listSessions: async (page = {}) => repository.listSessions(parseOrThrow(pageSchema, page)),
    waitForActiveRuns: () => activeRuns.waitForAll(),
  };
}
