import type { Approval, EventPayloads, PluginEvent, Route, Run, Stage, Turn } from '@dev3d/core';
import { formatSuggestion, EVENT_TYPES } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';

export type BuiltInEventType = (typeof EVENT_TYPES)[number];

/** A deep partial of `Value`. An array replaces the default array. */
export type Overrides<Value> = Value extends readonly unknown[]
  ? Value
  : Value extends object
    ? { [Key in keyof Value]?: Overrides<Value[Key]> }
    : Value;

const START_TIME = Date.UTC(2026, 0, 1);
const END_TIME = START_TIME + 1_000;

const runId = 'run-1';
const stageId = 'stage-1';
const turnId = 'turn-1';
const employeeId = 'writer';
const workspaceId = 'workspace-1';
const usage = { tokensIn: 120, tokensOut: 40, costUsd: 0.001 };

const route: Route = {
  providerId: 'example',
  modelId: 'example/standard',
  tier: 'standard',
  taskClass: 'summarize',
  reason: "the role's default tier",
  fallbacks: [],
  considered: [],
};

const stage: Stage = {
  id: stageId,
  runId,
  spec: { kind: 'report', name: 'Report', roleIds: [employeeId], mode: 'single' },
  status: 'running',
  startedAt: START_TIME,
  endedAt: null,
  turnIds: [],
  artifactIds: [],
  summary: null,
  participantRoleIds: [employeeId],
  error: null,
};

const run: Run = {
  id: runId,
  brief: 'Summarise the notes.',
  pipelineId: 'summary',
  status: 'queued',
  createdAt: START_TIME,
  updatedAt: START_TIME,
  endedAt: null,
  stages: [],
  budget: { limitUsd: 1, spentUsd: 0 },
  workspaceId,
  workspacePath: '/workspace',
  objective: null,
  tags: [],
  outcome: null,
  error: null,
};

const turn: Turn = {
  id: turnId,
  runId,
  stageId,
  employeeId,
  roleId: employeeId,
  purpose: 'Write the summary.',
  route,
  status: 'running',
  startedAt: START_TIME,
  endedAt: null,
  usage: { tokensIn: 0, tokensOut: 0, costUsd: 0 },
  text: '',
  reasoning: null,
  toolCalls: [],
  skills: [],
  wroteFiles: [],
  error: null,
};

const approval: Approval = {
  id: 'approval-1',
  runId,
  turnId,
  employeeId,
  kind: 'tool',
  summary: 'Write summary.md',
  detail: '{"path":"summary.md"}',
  status: 'pending',
  requestedAt: START_TIME,
  decidedAt: null,
};

const text = 'There are three notes.';

/** The default payloads describe one run, so that ids match across events. */
const PAYLOADS: Pick<EventPayloads, BuiltInEventType> = {
  hello: { state: {} },
  'office.updated': { state: {} },
  'org.updated': { workspaceId, org: {} },
  'settings.updated': { settings: {} },
  'plugins.updated': { state: {} },
  'run.created': { run },
  'run.updated': { run: { ...run, status: 'running', stages: [stage] } },
  'stage.started': { runId, stage },
  'stage.finished': { runId, stage: { ...stage, status: 'done', endedAt: END_TIME, turnIds: [turnId], summary: text } },
  'turn.started': { turn },
  'turn.finished': { turn: { ...turn, status: 'done', endedAt: END_TIME, usage, text } },
  'turn.delta': { runId, turnId, text },
  'turn.reasoning': { runId, turnId, text: 'Count the notes first.' },
  'tool.result': {
    runId,
    turnId,
    call: {
      id: 'call-1',
      turnId,
      name: 'read_file',
      argumentsJson: '{"path":"notes.md"}',
      status: 'ok',
      resultPreview: '# Notes',
      durationMs: 5,
      affectsPaths: [],
    },
  },
  'routing.decision': { runId, turnId, route },
  'budget.updated': { runId, limitUsd: run.budget.limitUsd, spentUsd: usage.costUsd },
  'artifact.created': {
    artifact: {
      id: 'artifact-1',
      runId,
      stageId,
      employeeId,
      kind: 'report',
      title: 'Summary',
      body: text,
      createdAt: END_TIME,
    },
  },
  'approval.requested': { approval },
  'approval.decided': { approval: { ...approval, status: 'approved', decidedAt: END_TIME } },
  speech: { runId, stageId, fromEmployeeId: employeeId, toEmployeeIds: [], text, kind: 'report' },
  'employee.updated': { employee: { id: employeeId } },
  'employee.moved': { employeeId, fromSeatId: null, toSeatId: 'seat-1', toRoomId: null },
  'direct.message': { employeeId, messages: [] },
  'plan.reply': { employeeId, requestId: 'request-1', text, route },
  usage: { employeeId, lifetime: usage },
  log: { level: 'info', scope: 'host', message: 'The run began.' },
  error: { message: 'The provider did not answer.', runId },
};

function mergeOverrides(base: unknown, overrides: unknown): unknown {
  if (overrides === undefined) return base;
  if (!isRecord(base) || !isRecord(overrides)) return overrides;
  const mergedEntries = Object.entries(overrides).map(
    ([key, value]) => [key, mergeOverrides(base[key], value)] as const,
  );
  return { ...base, ...Object.fromEntries(mergedEntries) };
}

/**
 * Builds a complete event of a built-in type, with default values for the fields that `overrides` omits.
 *
 * @example
 * host.emit(buildEvent('run.created', { run: { brief: 'Fix the build.', budget: { limitUsd: 5 } } }));
 */
export function buildEvent<Type extends BuiltInEventType>(
  type: Type,
  overrides?: Overrides<EventPayloads[Type] & { at: number }>,
): PluginEvent<Type> {
  if (!EVENT_TYPES.includes(type)) {
    const hint = formatSuggestion(type, EVENT_TYPES) || ' Pass an application-defined event directly to emit().';
    throw new Error(`"${type}" is not a built-in event.${hint}`);
  }
  return mergeOverrides({ type, at: Date.now(), ...structuredClone(PAYLOADS[type]) }, overrides) as PluginEvent<Type>;
}
