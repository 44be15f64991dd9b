import type { EventType, PluginManifest, ToolCaller } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';

/** The fields to keep. `true` keeps a primitive or an array of primitives; a nested allowlist also applies to arrays. */
interface Allowlist {
  [field: string]: true | Allowlist;
}

function allowFields(names: string, nested: Allowlist = {}): Allowlist {
  return { ...Object.fromEntries(names.split(' ').map((name) => [name, true])), ...nested };
}

const USAGE = allowFields('tokensIn tokensOut costUsd');
const CANDIDATE = allowFields('providerId modelId tier reason score');
const ROUTE = allowFields('providerId modelId tier taskClass reason', { fallbacks: CANDIDATE, considered: CANDIDATE });
const CALL = allowFields('id turnId name status durationMs');
const TURN = allowFields('id runId stageId employeeId roleId status startedAt endedAt', {
  route: ROUTE,
  servedBy: allowFields('providerId modelId'),
  usage: USAGE,
  toolCalls: CALL,
});
const STAGE = allowFields('id runId status startedAt endedAt turnIds artifactIds participantRoleIds', {
  spec: allowFields('kind name roleIds mode'),
});
const RUN = allowFields('id sessionId pipelineId status createdAt updatedAt endedAt workspaceId', {
  stages: STAGE,
  budget: allowFields('limitUsd spentUsd'),
});
const APPROVAL = allowFields('id runId turnId employeeId kind status requestedAt decidedAt');

/** Types whose whole payload is metadata. */
const METADATA_ONLY_EVENTS = {
  'plugins.updated': { state: allowFields('pluginId status') },
  'routing.decision': allowFields('runId turnId', { route: ROUTE }),
  'budget.updated': allowFields('runId limitUsd spentUsd'),
  'employee.moved': allowFields('employeeId fromSeatId toSeatId toRoomId'),
  usage: allowFields('employeeId', { lifetime: USAGE }),
} satisfies Partial<Record<EventType, Allowlist>>;

/** A type or field that is not listed counts as content, so new and application-defined events fail closed. */
const EVENT_METADATA = new Map<string, Allowlist>(
  Object.entries<Allowlist>({
    ...METADATA_ONLY_EVENTS,
    'org.updated': allowFields('workspaceId'),
    'run.created': { run: RUN },
    'run.updated': { run: RUN },
    'stage.started': allowFields('runId', { stage: STAGE }),
    'stage.finished': allowFields('runId', { stage: STAGE }),
    'turn.started': allowFields('sessionId', { turn: TURN }),
    'turn.finished': { turn: TURN },
    'turn.delta': allowFields('runId turnId'),
    'turn.reasoning': allowFields('runId turnId'),
    'tool.result': allowFields('runId turnId', { call: CALL }),
    'artifact.created': { artifact: allowFields('id runId stageId employeeId kind createdAt') },
    'approval.requested': { approval: APPROVAL },
    'approval.decided': { approval: APPROVAL },
    speech: allowFields('runId stageId fromEmployeeId toEmployeeIds kind'),
    'direct.message': allowFields('employeeId'),
    'plan.reply': allowFields('employeeId requestId', { route: ROUTE }),
    log: allowFields('level scope'),
    error: allowFields('runId'),
  } satisfies Partial<Record<EventType, Allowlist>>),
);

function pickAllowed(value: unknown, rule: true | Allowlist): unknown {
  if (value === null || value === undefined) return value;
  if (Array.isArray(value)) return value.map((item) => pickAllowed(item, rule));
  if (rule === true) return typeof value === 'object' ? undefined : value;
  if (!isRecord(value)) return undefined;
  const picked: Record<string, unknown> = {};
  for (const [field, fieldRule] of Object.entries(rule)) picked[field] = pickAllowed(value[field], fieldRule);
  return picked;
}

/** Returns the event as a plugin without the `agents` permission receives it. */
export function toEventMetadata(event: { type: string; at: number; caller?: ToolCaller }): object {
  const { type, at, caller } = event;
  return {
    type,
    at,
    ...(caller && { caller: { userId: caller.userId } }),
    ...(pickAllowed(event, EVENT_METADATA.get(type) ?? {}) as object),
  };
}

export function receivesEventContent({ permissions }: PluginManifest): boolean {
  return permissions.includes('agents');
}

export function hasEventContent(type: string): boolean {
  return !Object.hasOwn(METADATA_ONLY_EVENTS, type);
}
