import type { EventInput, PluginEvent, ToolCall, ToolCaller, ToolEffect, ToolProgress, Problem } from '@dev3d/core';
import type { PendingQuestions } from './pending-questions.js';
import type { TimelineEntry } from './timeline.js';

/** What the agent emits besides the specified types. */
export interface AgentEventPayloads {
  'run.warning': { runId: string; message: string; problem?: Problem };
  /** A failed model call is retried. Discard the last `discarded` characters received through `turn.delta`. */
  'turn.retry': { runId: string; turnId: string; reason: string; discarded: number };
  'turn.timeline': { runId: string; turnId: string; entry: TimelineEntry };
  'tool.started': { runId: string; turnId: string; call: ToolCall; effect: ToolEffect };
  'tool.progress': { runId: string; turnId: string; callId: string; progress: ToolProgress };
  'session.compacted': { runId: string; sessionId: string; replaced: number; reports: Record<string, unknown>[] };
  'question.asked': { runId: string; request: PendingQuestions };
  'question.closed': { runId: string; id: string };
}

type OwnEvent = {
  [Type in keyof AgentEventPayloads]: { type: Type } & AgentEventPayloads[Type];
}[keyof AgentEventPayloads];

export type AgentEvent = PluginEvent | (OwnEvent & { at: number; caller?: ToolCaller });
export type Emit = (event: EventInput | OwnEvent) => void;

/** The run that an event is about, if any. */
export function runIdOf(event: AgentEvent): string | undefined {
  if ('runId' in event) return event.runId;
  if ('run' in event) return event.run.id;
  if ('turn' in event) return event.turn.runId;
  if ('approval' in event) return event.approval.runId;
  return 'artifact' in event ? event.artifact.runId : undefined;
}
