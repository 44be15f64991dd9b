import type { EventType, Disposer } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import { requireFunction } from '../../protocol/parsers.js';
import type { Bridge } from './bridge.js';
import { trackRuns, type RunState } from './runs.js';
import { TRANSLATIONS, UNSENT_TYPES, type TranslatedEvents } from './translations.js';

type Listener = { handler: (event: object) => unknown };

export function createEvents({ native, trackDisposer, reportUnsupported }: Bridge) {
  const listeners = new Set<Listener>();
  const resolveRun = trackRuns();
  let subscriptions: Disposer[] = [];

  const logObserverError = (error: unknown): void =>
    native.log('warn', `an observer of events threw: ${getErrorMessage(error)}`);

  const emitEvents = (run: RunState, timeMs: number, events: TranslatedEvents): void => {
    for (const [type, data] of Object.entries(events)) {
      if (!data) continue;
      const { runId, sessionId } = run;
      const timestamp = new Date(timeMs).toISOString();
      const envelope = { schemaVersion: 1, runId, sessionId, seq: ++run.seq, type, timestamp };
      for (const { handler } of [...listeners]) {
        try {
          const result = handler(Object.freeze({ ...envelope, data: structuredClone(data) }));
          if (result instanceof Promise) result.catch(logObserverError);
        } catch (error) {
          logObserverError(error);
        }
      }
    }
  };

  const subscribe = (): Disposer[] => [
    ...Object.entries(TRANSLATIONS).map(([type, translate]) =>
      native.on(type as EventType, (event) => {
        const run = resolveRun(event);
        emitEvents(run, event.at, translate(event as never, run));
      }),
    ),
    // No event marks the start of a compaction, but this hook does.
    native.hook('compaction.before', ({ sessionId, reason, messages }, { caller }) => {
      const run = resolveRun({ runId: caller?.runId, sessionId });
      run.compacting = true;
      emitEvents(run, Date.now(), { compaction_started: { reason, messages: messages.length } });
    }),
  ];

  return {
    on(handler: Listener['handler']): Disposer {
      requireFunction(handler, 'an observer of events');
      reportUnsupported(`Alisio's events ${UNSENT_TYPES.join(', ')}`, 'observers get all the others');
      if (listeners.size === 0) subscriptions = subscribe();
      const listener = { handler };
      listeners.add(listener);
      return trackDisposer(() => {
        listeners.delete(listener);
        if (listeners.size === 0) subscriptions.forEach((dispose) => dispose());
      });
    },
  };
}
