import type { Problem } from './problems.js';
import type { StageSpec } from './roles.js';
import type { TaskClass, Tier } from './vocabulary.js';

export type RunStatus = 'queued' | 'running' | 'awaiting-approval' | 'paused' | 'done' | 'failed' | 'cancelled';
export type StepStatus = 'pending' | 'running' | 'done' | 'failed' | 'skipped' | 'cancelled';

export interface Usage {
  tokensIn: number;
  tokensOut: number;
  /** The part of `tokensIn` that came from the provider's cache. Absent if there is none. */
  cachedTokensIn?: number;
  costUsd: number;
}

export interface RouteCandidate {
  providerId: string;
  modelId: string;
  tier: Tier;
  reason: string;
  score: number;
}

export interface Route {
  providerId: string;
  modelId: string;
  tier: Tier;
  taskClass: TaskClass;
  reason: string;
  fallbacks: RouteCandidate[];
  considered: RouteCandidate[];
}

export interface ToolCall {
  id: string;
  turnId: string;
  name: string;
  argumentsJson: string;
  status: 'ok' | 'error' | 'denied' | 'running';
  resultPreview: string;
  durationMs: number;
  affectsPaths: string[];
  /** As an approval's. */
  diff?: string;
  /** The causes of a failure that have a code. */
  problems?: Problem[];
}

export interface Turn {
  id: string;
  runId: string;
  stageId: string;
  employeeId: string;
  roleId: string;
  purpose: string;
  route: Route;
  /** The fallback model that responded, if any. */
  servedBy?: { providerId: string; modelId: string };
  status: StepStatus;
  startedAt: number;
  endedAt: number | null;
  usage: Usage;
  text: string;
  reasoning: string | null;
  toolCalls: ToolCall[];
  skills: string[];
  wroteFiles: string[];
  error: string | null;
  /** The cause of `error` as data, where it has a code. */
  problem?: Problem;
}

export interface Stage {
  id: string;
  runId: string;
  spec: StageSpec;
  status: StepStatus;
  startedAt: number | null;
  endedAt: number | null;
  turnIds: string[];
  artifactIds: string[];
  summary: string | null;
  participantRoleIds: string[];
  error: string | null;
}

export interface Run {
  id: string;
  brief: string;
  pipelineId: string;
  status: RunStatus;
  createdAt: number;
  updatedAt: number;
  endedAt: number | null;
  stages: Stage[];
  budget: { limitUsd: number; spentUsd: number };
  workspaceId: string;
  workspacePath: string;
  objective: string | null;
  tags: string[];
  outcome: string | null;
  error: string | null;
}

export interface Approval {
  id: string;
  runId: string;
  turnId: string;
  employeeId: string;
  kind: string;
  summary: string;
  detail: string;
  /** For a file tool: the change, as the lines of a unified diff. */
  diff?: string;
  status: 'pending' | 'approved' | 'rejected';
  requestedAt: number;
  decidedAt: number | null;
}

export interface Artifact {
  id: string;
  runId: string;
  stageId: string;
  employeeId: string;
  kind: string;
  title: string;
  body: string;
  path?: string;
  createdAt: number;
}
