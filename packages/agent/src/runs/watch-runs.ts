import type { Disposer } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { AgentDependencies } from '../dependencies.js';
import { runIdOf, type AgentEvent } from '../events.js';
import { watchEventFeed } from '../store/event-feed.js';
import { getScope } from '../store/layout.js';
import type { WatchOptions } from './run-types.js';

/** Merges this agent's events, which need no query, with those that other agents store. */
export function watchRuns(
  { host, agentId, emit, closeSignal }: Pick<AgentDependencies, 'host' | 'agentId' | 'emit' | 'closeSignal'>,
  listener: (event: AgentEvent) => unknown,
  { runId, userId, remoteOnly = false }: WatchOptions,
): Disposer {
  if (closeSignal.aborted) return () => undefined;
  const isSelectedRun = (id: string | undefined): boolean => id !== undefined && (runId ?? id) === id;
  const isSelectedEvent = (event: AgentEvent): boolean =>
    isSelectedRun(runIdOf(event)) && (userId === undefined || (event.caller?.userId ?? null) === userId);
  const reportError = (error: unknown): void =>
    emit({ type: 'error', message: `Watching the runs of other processes failed: ${getErrorMessage(error)}` });

  const subscriptions = new DisposableStack();
  const stopWatching = (): void => subscriptions.dispose();
  subscriptions.defer(
    watchEventFeed(host.store, {
      isSelected: (id, entry) =>
        entry.agentId !== agentId && isSelectedRun(id) && (userId === undefined || entry.scope === getScope(userId)),
      onEvent: (event) => void Promise.try(listener, event).catch(reportError),
      onError: reportError,
    }),
  );
  if (!remoteOnly)
    subscriptions.defer(host.observe({ event: (event) => (isSelectedEvent(event) ? listener(event) : undefined) }));
  closeSignal.addEventListener('abort', stopWatching);
  subscriptions.defer(() => closeSignal.removeEventListener('abort', stopWatching));
  return stopWatching;
}
