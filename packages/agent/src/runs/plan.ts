import type { StageKind, StageSpec, TaskClass } from '@dev3d/core';
import { expandPromptTemplate } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import { parseOrThrow, resolveUniqueName } from '../validation.js';
import type { AgentDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import type { ResolvedRole } from '../roles/role-resources.js';
import type { Roles } from '../roles/roles.js';
import { createAssistantRole } from '../roles/templates.js';
import { selectRoute } from '../routing/route.js';
import type { RunRepository } from '../store/run-repository.js';
import type { SessionSnapshot } from '../store/session-documents.js';
import { requestSchema } from './request-schema.js';
import type { RunRequest } from './run-types.js';

/** The `pipelineId` of a run that has none. */
export const DIRECT = 'direct';
/** A brief of so many characters has complexity 1. */
const MAX_COMPLEXITY_BRIEF_LENGTH = 4_000;

const TASK_CLASS_BY_STAGE_KIND: Record<StageKind, TaskClass> = {
  intake: 'intake',
  plan: 'planning',
  research: 'research',
  debate: 'debate',
  workshop: 'workshop',
  design: 'design',
  architect: 'architecture',
  build: 'coding',
  review: 'review',
  test: 'testing',
  integrate: 'coding',
  report: 'summarize',
};

export interface PlannedStage {
  spec: StageSpec;
  taskClass: TaskClass;
  roles: ResolvedRole[];
  /** The reason that the stage is skipped, if it is. */
  skipped?: string;
}

export interface Plan {
  request: RunRequest;
  brief: string;
  complexity: number;
  model: string | undefined;
  pipelineId: string | undefined;
  /** The role of the run's own session. */
  role: ResolvedRole;
  stages: PlannedStage[];
  warnings: string[];
  continued: SessionSnapshot | undefined;
}

async function loadContinuableSession(
  host: PluginHost,
  repository: RunRepository,
  id: string,
  userId: string | undefined,
): Promise<SessionSnapshot> {
  const snapshot = await repository.getSession(id, userId ?? null);
  const session = snapshot.summary;

  if (session.info.parentId !== null || session.pluginId !== undefined)
    throw new AgentError('session-busy', `Session ${id} is part of another. Continue the run's own session.`);
  if (session.info.workspace !== host.paths.workspaceRoot)
    throw new AgentError(
      'session-busy',
      `Session ${id} belongs to the workspace ${session.info.workspace}. Continue it there.`,
    );
  return snapshot;
}

/** Resolves everything that a run needs, so that a missing role or model is reported before any model call. */
export async function planRun(
  dependencies: Pick<AgentDependencies, 'host' | 'catalogs' | 'keys'>,
  roles: Roles,
  repository: RunRepository,
  input: RunRequest,
): Promise<Plan> {
  const request = parseOrThrow(requestSchema, input);
  const { sessionId, pipelineId, prompt, tags = [] } = request;
  const catalog = await dependencies.catalogs.refresh();
  const { userId } = request;
  if (userId !== undefined) await dependencies.host.learn({ waitFor: 'fast', userId });
  const contributions = dependencies.host.contributions({ userId });
  const { pipelines, prompts } = contributions;
  const continued =
    sessionId === undefined
      ? undefined
      : await loadContinuableSession(dependencies.host, repository, sessionId, request.userId);
  // A session that was pinned to one model, perhaps a local one, stays pinned unless the request names another.
  const model = request.model ?? continued?.summary.heldToModel;
  const template =
    prompt &&
    resolveUniqueName(prompts, (entry) => entry.name, prompt, { code: 'unknown-prompt', noun: 'prompt template' });
  const brief = dependencies.keys.redact(template ? expandPromptTemplate(template, request.brief) : request.brief);
  const complexity = request.complexity ?? Math.min(1, brief.length / MAX_COMPLEXITY_BRIEF_LENGTH);

  const warnings: string[] = [];
  const resolveRole = async (id: string): Promise<ResolvedRole> => {
    const role = await roles.hired(id, userId);
    warnings.push(...role.warnings);
    return role;
  };
  const roleId = pipelineId === undefined ? (request.roleId ?? continued?.summary.roleId) : undefined;
  const role = roleId === undefined ? createAssistantRole(contributions) : await resolveRole(roleId);

  async function planStage(spec: StageSpec): Promise<PlannedStage> {
    const stage = { spec, taskClass: TASK_CLASS_BY_STAGE_KIND[spec.kind], roles: [] };
    if (spec.whenTags?.length && !spec.whenTags.some((tag) => tags.includes(tag))) {
      return { ...stage, skipped: `It runs only with one of the tags: ${spec.whenTags.join(', ')}.` };
    }
    try {
      const members = await Promise.all([...new Set(spec.roleIds)].map(resolveRole));
      return { ...stage, roles: members.length > 0 ? members : [role] };
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      if (!spec.optional) throw new AgentError(error.code, `Stage "${spec.name}" cannot run. ${error.message}`);
      warnings.push(`The optional stage "${spec.name}" is skipped. ${error.message}`);
      return { ...stage, skipped: error.message };
    }
  }

  const pipeline = pipelineId
    ? resolveUniqueName(pipelines, ({ id }) => id, pipelineId, { code: 'unknown-pipeline', noun: 'pipeline' })
    : undefined;
  const stages: PlannedStage[] = [];
  for (const spec of pipeline?.stages ?? []) stages.push(await planStage(spec));
  if (!pipeline) {
    const spec: StageSpec = { kind: 'build', name: role.displayName, roleIds: [role.id], mode: 'single' };
    stages.push({ spec, taskClass: request.taskClass ?? 'coding', roles: [role] });
  }
  if (stages.every(({ skipped }) => skipped)) {
    const reasons = stages.map(({ spec, skipped = '' }) => `"${spec.name}": ${skipped}`);
    throw new AgentError(
      'invalid-request',
      [`Pipeline "${pipelineId ?? ''}" has no stage that would run.`, ...reasons].join('\n'),
    );
  }
  for (const { spec, taskClass, roles: members } of stages) {
    if (spec.optional) continue;
    for (const { modelPolicy: policy, allowedTools } of members)
      selectRoute(catalog, { taskClass, policy, complexity, model, needs: { tools: allowedTools.length > 0 } });
  }
  return { request, brief, complexity, model, pipelineId: pipeline?.id, role, stages, warnings, continued };
}
