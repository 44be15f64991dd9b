import type { EventPayloads, ToolCall, ToolEffect, ToolProgress, Turn, Problem } from '@dev3d/core';
import type { RunState } from './runs.js';

/** Alisio's types for which the application has nothing to translate. */
export const UNSENT_TYPES = [
  'session_context_injected',
  'compaction_skipped',
  'truncation_recovery',
  'artifact_published',
  'context_*',
  'plan_*',
  'decision_*',
  'proof_*',
];

/** Beside the specified events, those of the reference agent that have an Alisio equivalent. */
interface Payloads extends EventPayloads {
  'run.warning': { runId: string; message: string; problem?: Problem };
  'turn.retry': { runId: string; turnId: string; reason: string };
  'tool.started': { runId: string; turnId: string; call: ToolCall; effect: ToolEffect };
  'tool.progress': { runId: string; turnId: string; callId: string; progress: ToolProgress };
  'session.compacted': { runId: string; sessionId: string; replaced: number; reports: Record<string, unknown>[] };
}

/** By Alisio's type, the data of each event to send, in order. A type without data is not sent. */
export type TranslatedEvents = Record<string, object | undefined | false>;

const HOOK_NAMES: Partial<Record<string, string>> = {
  'session.start': 'onStart',
  'session.end': 'onEnd',
  'compaction.before': 'beforeCompact',
  'compaction.after': 'afterCompact',
};

function toAlisioApproval({ approval }: Payloads['approval.requested'], run: RunState) {
  const { id, name } = run.calls.get(approval.turnId) ?? { id: approval.id, name: approval.summary };
  return { id, name, effect: approval.kind };
}

function translateRunEnd(run: RunState, status: string, error: string | null, text = run.text): TranslatedEvents {
  if (run.ended || !['done', 'failed', 'cancelled'].includes(status)) return {};
  run.ended = true;
  if (status === 'done') return { run_completed: { tokens: run.tokens, text } };
  return { [`run_${status}`]: { error: error ?? status } };
}

function translateFinishedTurn(turn: Turn, run: RunState): TranslatedEvents {
  const { compacting } = run;
  const usage = { input: turn.usage.tokensIn, output: turn.usage.tokensOut, cachedInput: turn.usage.cachedTokensIn };
  run.calls.delete(turn.id);
  run.compacting = false;
  run.tokens += usage.input + usage.output;
  if (turn.status !== 'done') {
    return {
      compaction_failed: compacting && { reason: 'auto', error: turn.error ?? turn.status },
      run_turns_exceeded: turn.problem?.code === 'step-limit-reached' && { maxTurns: turn.problem.details.maxSteps },
    };
  }
  run.text = turn.text;
  const model = (turn.servedBy ?? turn.route).modelId;
  return { turn_completed: { turn: ++run.turns, tokens: run.tokens, calls: turn.toolCalls.length, model, usage } };
}

export const TRANSLATIONS: { [Type in keyof Payloads]?: (event: Payloads[Type], run: RunState) => TranslatedEvents } = {
  'run.created': (_event, { model }) => ({ run_started: { model } }),

  'run.updated': ({ run: { status, outcome, error } }, run) =>
    translateRunEnd(run, status, error, outcome ?? undefined),

  'run.warning'({ problem }) {
    if (problem?.code === 'response-truncated') return { response_truncated: { model: problem.details.modelId } };
    if (problem?.code !== 'hook-failed') return {};
    const { pluginId, point, error } = problem.details;
    return {
      plugin_hook_failed: { source: pluginId, error, hook: HOOK_NAMES[String(point)] ?? point, continued: true },
    };
  },

  'turn.started'({ turn }, run) {
    if (run.runId !== turn.id) return {};
    run.model = turn.route.modelId;
    return { run_started: { model: run.model } };
  },

  'routing.decision'({ route: { modelId: model } }, run) {
    const previous = run.model;
    run.model = model;
    return { model_changed: model !== previous && { model, previous } };
  },

  'turn.delta': ({ text }) => ({ text_delta: { delta: text } }),
  'turn.reasoning': ({ text }) => ({ reasoning_delta: { delta: text } }),
  'turn.retry': ({ reason }) => ({ request_retry: { reason } }),

  'turn.finished': ({ turn }, run) => ({
    ...translateFinishedTurn(turn, run),
    ...(run.runId === turn.id && translateRunEnd(run, turn.status, turn.error)),
  }),

  'tool.started'({ turnId, call, effect }, run) {
    run.calls.set(turnId, call);
    return { tool_started: { id: call.id, name: call.name, arguments: call.argumentsJson, effect } };
  },

  'tool.progress': ({ callId, progress }) => ({ tool_progress: { id: callId, data: progress.data ?? progress } }),

  'tool.result': ({ call: { id, name, status, durationMs, resultPreview } }) => ({
    tool_completed: { id, name, isError: status !== 'ok', durationMs, preview: resultPreview.slice(0, 2000) },
  }),

  'approval.requested': (event, run) => ({
    approval_requested: { ...toAlisioApproval(event, run), label: event.approval.summary },
  }),

  'approval.decided': (event, run) => ({
    approval_resolved: {
      ...toAlisioApproval(event, run),
      decision: event.approval.status === 'approved' ? 'once' : 'deny',
    },
  }),

  'session.compacted'({ replaced, reports }, run) {
    run.compacting = false;
    const plugins = Object.fromEntries(reports.map(({ pluginId, ...report }) => [String(pluginId), report]));
    return { compaction_completed: { reason: 'auto', replaced, plugins } };
  },
};
