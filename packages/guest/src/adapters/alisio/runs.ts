import type { ToolCall } from '@dev3d/core';

const MAX_TRACKED_RUNS = 1_000;

/** The state accumulated from earlier events of a run, which Alisio's events include. */
export class RunState {
  seq = 0;
  turns = 0;
  tokens = 0;
  /** The router chooses, so there is no model until the first turn. */
  model = 'auto';
  text = '';
  compacting = false;
  ended = false;
  /** The most recently started call, by turn id. */
  readonly calls = new Map<string, ToolCall>();

  constructor(
    readonly runId: string,
    readonly sessionId = runId,
  ) {}
}

/** The fields by which application events identify their run, turn and session. */
interface EventIdentifiers {
  type?: string;
  runId?: string;
  turnId?: string;
  sessionId?: string;
  run?: { id: string; sessionId?: string };
  turn?: { id: string; runId: string };
  approval?: { runId: string; turnId: string };
}

/**
 * Returns a function that finds the run of an event. In Alisio a run belongs to one session, so a turn in any other
 * session than its run's, such as a child's, is a run of its own.
 */
export function trackRuns(): (event: EventIdentifiers) => RunState {
  const runs = new Map<string, RunState>();
  const createRun = (runId: string, sessionId?: string): RunState => {
    const state = new RunState(runId, sessionId);
    runs.set(runId, state);
    if (runs.size > MAX_TRACKED_RUNS) runs.delete(runs.keys().next().value as string);
    return state;
  };
  const findLatestRun = (sessionId: string) => [...runs.values()].findLast((run) => run.sessionId === sessionId);

  return ({ type, run, turn, approval, sessionId, ...ids }) => {
    const runId = ids.runId ?? run?.id ?? (turn ?? approval)?.runId ?? '';
    const turnId = ids.turnId ?? turn?.id ?? approval?.turnId;
    const parentRun = runs.get(runId) ?? createRun(runId, run?.sessionId);
    if (turnId === undefined) {
      const sessionRun = sessionId === undefined ? undefined : findLatestRun(sessionId);
      return sessionRun ?? parentRun;
    }
    const isSeparateSession = type === 'turn.started' && sessionId !== undefined && sessionId !== parentRun.sessionId;
    return isSeparateSession ? createRun(turnId, sessionId) : (runs.get(turnId) ?? parentRun);
  };
}
