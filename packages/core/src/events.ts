import type { Approval, Artifact, Route, Run, Stage, ToolCall, Turn, Usage } from './runs.js';
import type { ToolCaller } from './tools.js';
import type { LogLevel } from './vocabulary.js';

/** Data whose shape belongs to the embedding application. */
export type ApplicationData = Record<string, unknown>;

/**
 * Each event's payload, by type. An application adds its own by augmentation.
 *
 * @example
 * declare module '@dev3d/core' {
 *   interface EventPayloads {
 *     'ticket.closed': { ticketId: string };
 *   }
 * }
 */
export interface EventPayloads {
  hello: { state: ApplicationData };
  'office.updated': { state: ApplicationData };
  'org.updated': { workspaceId: string; org: ApplicationData };
  'settings.updated': { settings: ApplicationData };
  'plugins.updated': { state: ApplicationData };
  'run.created': { run: Run };
  'run.updated': { run: Run };
  'stage.started': { runId: string; stage: Stage };
  'stage.finished': { runId: string; stage: Stage };
  'turn.started': { turn: Turn; sessionId?: string };
  'turn.finished': { turn: Turn };
  'turn.delta': { runId: string; turnId: string; text: string };
  'turn.reasoning': { runId: string; turnId: string; text: string };
  'tool.result': { runId: string; turnId: string; call: ToolCall };
  'routing.decision': { runId: string; turnId: string; route: Route };
  'budget.updated': { runId: string; limitUsd: number; spentUsd: number };
  'artifact.created': { artifact: Artifact };
  'approval.requested': { approval: Approval };
  'approval.decided': { approval: Approval };
  speech: {
    runId: string;
    stageId: string;
    fromEmployeeId: string;
    toEmployeeIds: string[];
    text: string;
    kind: string;
  };
  'employee.updated': { employee: ApplicationData };
  'employee.moved': { employeeId: string; fromSeatId: string | null; toSeatId: string | null; toRoomId: string | null };
  'direct.message': { employeeId: string; messages: ApplicationData[] };
  'plan.reply': { employeeId: string; requestId: string; text: string; route: Route | null };
  usage: { employeeId: string; lifetime: Usage };
  log: { level: LogLevel; scope: string; message: string };
  error: { message: string; runId?: string };
}

export type EventType = keyof EventPayloads;

/** An event as a subscriber receives it. `at` is in epoch milliseconds. `caller` identifies the user that it concerns. */
export type PluginEvent<Type extends EventType = EventType> = {
  [Each in Type]: { type: Each; at: number; caller?: ToolCaller } & EventPayloads[Each];
}[Type];

/** An event as it is given to `host.emit`, which fills in `at`. */
export type EventInput = {
  [Each in EventType]: { type: Each; at?: number; caller?: ToolCaller } & EventPayloads[Each];
}[EventType];

export const EVENT_TYPES = [
  'hello',
  'office.updated',
  'org.updated',
  'settings.updated',
  'plugins.updated',
  'run.created',
  'run.updated',
  'stage.started',
  'stage.finished',
  'turn.started',
  'turn.finished',
  'turn.delta',
  'turn.reasoning',
  'tool.result',
  'routing.decision',
  'budget.updated',
  'artifact.created',
  'approval.requested',
  'approval.decided',
  'speech',
  'employee.updated',
  'employee.moved',
  'direct.message',
  'plan.reply',
  'usage',
  'log',
  'error',
] as const satisfies readonly EventType[];
