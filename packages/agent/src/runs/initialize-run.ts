import type { Stage } from '@dev3d/core';
import { createId } from '../create-id.js';
import { addUsage } from '../providers/tokens.js';
import type { ResolvedRole } from '../roles/role-resources.js';
import { Budget } from '../sessions/budget.js';
import { resolveEffectRules, type EffectPermissions } from '../sessions/permissions.js';
import { createSession, type Session } from '../sessions/session.js';
import { FILE_TOOLS } from '../tools/file-tools.js';
import { Workspace } from '../tools/workspace.js';
import { LiveRun, type LiveRunDependencies } from './live-run.js';
import { DIRECT, type Plan, type PlannedStage } from './plan.js';
import type { RunRequest } from './run-types.js';

/** The run has the first two as its own fields, and its brief is the expanded prompt. */
const NON_OPTION_FIELDS = new Set(['brief', 'userId', 'prompt']);
const MAX_TITLE_LENGTH = 80;

export interface InitializedRun {
  live: LiveRun;
  /** The session that a later run can continue. */
  root: Session;
  stages: (PlannedStage & { stage: Stage })[];
}

/**
 * Combines the run's permissions with the role's tools and output limit. A run's user can answer its approvals, so
 * a run with a `userId` reaches the operator's workspace only with `fileTools`.
 */
export function getRunPermissions(
  { allowedTools, modelPolicy }: ResolvedRole,
  run: Omit<EffectPermissions, 'hasTool' | 'maxOutputTokens'>,
  { userId, fileTools = userId === undefined }: RunRequest,
): EffectPermissions {
  const hasTool = (name: string): boolean =>
    allowedTools.includes(name) && (fileTools || !FILE_TOOLS.some((tool) => tool.name === name));
  return { ...run, hasTool, maxOutputTokens: modelPolicy.maxOutputTokens ?? Infinity };
}

function createStage(runId: string, { spec, roles }: PlannedStage): Stage {
  return {
    id: createId('stage'),
    runId,
    spec,
    status: 'pending',
    startedAt: null,
    endedAt: null,
    turnIds: [],
    artifactIds: [],
    summary: null,
    participantRoleIds: (spec.mode === 'single' ? roles.slice(0, 1) : roles).map(({ id }) => id),
    error: null,
  };
}

/** Makes the run's record, its budget and its session. Nothing is stored or emitted yet. */
export function initializeRun(dependencies: LiveRunDependencies, plan: Plan, attended: boolean): InitializedRun {
  const { host } = dependencies;
  const { request, brief, role, complexity, model } = plan;
  const continued = plan.continued && { ...plan.continued.summary, messages: plan.continued.messages };
  const { limits, source } = dependencies.config();
  const { budgetUsd: limitUsd = limits.budgetUsd, maxSteps = limits.maxSteps, allow = [] } = request;
  const id = createId('run');
  const sessionId = continued?.info.id ?? createId('session');
  const stages = plan.stages.map((planned) => ({ ...planned, stage: createStage(id, planned) }));
  const hint = `Raise it with --budget, or under "limits" in ${source}.`;
  const budget = new Budget({ owner: 'The run', usd: limitUsd, tokens: limits.runTokens, hint });
  const now = Date.now();
  const live = new LiveRun(dependencies, {
    id,
    brief,
    pipelineId: plan.pipelineId ?? DIRECT,
    status: 'queued',
    createdAt: now,
    updatedAt: now,
    endedAt: null,
    stages: stages.map(({ stage }) => stage),
    budget: { limitUsd, spentUsd: 0 },
    workspaceId: 'default',
    workspacePath: host.paths.workspaceRoot,
    objective: null,
    tags: request.tags ?? [],
    outcome: null,
    error: null,
    sessionId,
    ...(request.userId !== undefined && { userId: request.userId }),
    request: Object.fromEntries(
      Object.entries(request).filter(([key, value]) => value !== undefined && !NON_OPTION_FIELDS.has(key)),
    ),
    usage: budget.spent,
    warnings: [],
  });
  budget.events.on('charged', () => {
    live.run.budget.spentUsd = budget.spent.costUsd;
    dependencies.emit({ type: 'budget.updated', runId: id, ...live.run.budget });
  });

  const root = createSession({
    id: sessionId,
    title: continued?.info.title ?? host.redactor.redact(brief).slice(0, MAX_TITLE_LENGTH).toWellFormed(),
    stageId: stages[0]?.stage.id ?? '',
    role,
    routing: { taskClass: request.taskClass ?? 'coding', complexity, model },
    permissions: getRunPermissions(
      role,
      {
        workspace: new Workspace(host),
        effects: resolveEffectRules((effect) => (allow.includes(effect) ? 'allow' : 'ask')),
        readOnly: host.readOnly || request.readOnly === true,
        attended,
        approvedTools: new Set(continued?.approvedTools),
        maxSteps,
      },
      request,
    ),
    budget: new Budget({ owner: 'The session' }, budget),
    journal: live,
  });
  if (continued) {
    Object.assign(root, { messages: continued.messages, createdAt: continued.info.createdAt });
    root.isRedacted = continued.isRedacted;
    addUsage(root.budget.spent, continued.info.usage);
  }
  return { live, root, stages };
}
