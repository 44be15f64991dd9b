import type { Stage } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { truncateText } from '@dev3d/host/llm';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { AgentDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import { createId } from '../create-id.js';
import type { ResolvedRole } from '../roles/role-resources.js';
import { Budget } from '../sessions/budget.js';
import { createSession, listSessionTree, type Session } from '../sessions/session.js';
import { StepLimitError } from '../sessions/steps.js';
import { endSession } from '../sessions/turn.js';
import type { AgentEvent } from '../events.js';
import type { AgentRun } from './run-types.js';
import { createStageContext } from './stage-context.js';
import { MODES, type StageResult } from './modes.js';
import { getRunPermissions, type InitializedRun } from './initialize-run.js';
import type { Plan } from './plan.js';

/** The maximum number of characters of each earlier result in a stage's prompt. */
const MAX_PRIOR_RESULT_LENGTH = 24_000;
const MAX_SUMMARY_LENGTH = 500;

function buildStagePrompt(host: PluginHost, { spec }: Stage, { brief }: Plan, { live, root }: InitializedRun): string {
  const lastResponse = root.messages.findLast((message) => message.role === 'assistant')?.text;
  return [
    lastResponse &&
      `# The last answer in this session\n${truncateText(lastResponse, MAX_PRIOR_RESULT_LENGTH, host.redactor)}`,
    `# Brief\n${brief}`,
    ...live.steps.artifacts.map(
      ({ title, body }) =>
        `# Result of an earlier stage: ${title}\n${truncateText(body, MAX_PRIOR_RESULT_LENGTH, host.redactor)}`,
    ),
    `# Your stage: ${spec.name}`,
    spec.instruction,
    spec.produces && `Produce: ${spec.produces}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function runStage(
  dependencies: AgentDependencies,
  plan: Plan,
  initialized: InitializedRun,
  { stage, roles, taskClass }: InitializedRun['stages'][number],
): Promise<StageResult> {
  const { live, root } = initialized;
  const { spec } = stage;
  const createRoleSession = (role: ResolvedRole): Session => {
    if (plan.pipelineId === undefined) return root;
    const routing = { ...root.routing, taskClass };
    const budget = new Budget({ owner: 'The session' }, root.budget);
    const session = createSession({
      parent: root,
      title: spec.name,
      stageId: stage.id,
      role,
      routing,
      permissions: getRunPermissions(role, root.permissions, plan.request),
      budget,
      journal: live,
    });
    dependencies.sessions.set(session.id, session);
    return session;
  };
  const task =
    plan.pipelineId === undefined ? plan.brief : buildStagePrompt(dependencies.host, stage, plan, initialized);
  const result = await MODES[spec.mode](createStageContext(dependencies, stage, task, roles, createRoleSession));

  const artifact = {
    id: createId('artifact'),
    runId: live.runId,
    stageId: stage.id,
    employeeId: stage.participantRoleIds[0] ?? '',
    kind: spec.produces ?? spec.kind,
    title: result.error === undefined ? spec.name : `${spec.name} (not approved)`,
    body: result.text,
    createdAt: Date.now(),
  };
  live.steps.artifacts.push(artifact);
  stage.artifactIds.push(artifact.id);
  stage.summary = truncateText(result.text, MAX_SUMMARY_LENGTH, dependencies.host.redactor);
  dependencies.emit({ type: 'artifact.created', artifact });
  return result;
}

/** Runs the stages in order until a required one fails. Returns that error message, or null on success. */
async function runStages(
  dependencies: AgentDependencies,
  plan: Plan,
  initialized: InitializedRun,
): Promise<string | null> {
  const { live } = initialized;
  const { runId, signal } = live;
  for (const entry of initialized.stages) {
    const { stage, skipped } = entry;
    if (signal.aborted) break;
    if (skipped !== undefined) {
      Object.assign(stage, { status: 'skipped', summary: skipped });
      continue;
    }
    Object.assign(stage, { status: 'running', startedAt: Date.now() });
    dependencies.emit({ type: 'stage.started', runId, stage });
    let outOfBudget = false as boolean;
    const { text, error = null } = await runStage(dependencies, plan, initialized, entry).catch((thrown: unknown) => {
      outOfBudget =
        thrown instanceof AgentError && thrown.code === 'limit-reached' && !(thrown instanceof StepLimitError);
      return { text: '', error: getErrorMessage(thrown) };
    });
    stage.status = error === null ? 'done' : live.signal.aborted ? 'cancelled' : 'failed';
    Object.assign(stage, { endedAt: Date.now(), error: stage.status === 'failed' ? error : null });
    if (error === null) live.run.outcome = text;
    dependencies.emit({ type: 'stage.finished', runId, stage });
    live.emitUpdate();
    if (stage.error === null) continue;
    const failure = plan.pipelineId === undefined ? stage.error : `Stage "${stage.spec.name}" failed. ${stage.error}`;
    if (outOfBudget || !stage.spec.optional) return failure;
    live.warn(failure);
  }
  return live.run.outcome === null ? 'No stage gave a result.' : null;
}

function endRun(run: AgentRun, status: AgentRun['status'], error: string | null): void {
  const endedAt = Date.now();
  Object.assign(run, { status, endedAt, updatedAt: endedAt, error });
  if (status !== 'done') run.outcome = null;
}

function createEndEvents(run: AgentRun): AgentEvent[] {
  const { id: runId, userId, error: message, updatedAt: at } = run;
  const common = userId === undefined ? { at } : { at, caller: { userId } };
  const update: AgentEvent = { ...common, type: 'run.updated', run };
  return message === null ? [update] : [{ ...common, type: 'error', runId, message }, update];
}

/** Executes a run from `queued` to its final status, and stores it. It never rejects. */
export async function executeRun(
  dependencies: AgentDependencies,
  plan: Plan,
  initialized: InitializedRun,
): Promise<void> {
  const { live, root } = initialized;
  const { run } = live;
  dependencies.sessions.set(root.id, root);
  live.emitUpdate('running');
  for (const warning of plan.warnings) live.warn(warning);

  const failure = await runStages(dependencies, plan, initialized);
  const status = live.signal.aborted ? 'cancelled' : failure === null ? 'done' : 'failed';
  if (plan.pipelineId !== undefined) {
    root.messages.push({ role: 'user', text: plan.brief }, { role: 'assistant', text: run.outcome ?? '', calls: [] });
    Object.assign(root, { status: status === 'done' ? 'completed' : status, updatedAt: Date.now() });
  }
  const startedSessions = listSessionTree(root).filter(
    ({ pluginId, model }) => pluginId === undefined && model.modelId !== '',
  );
  await Promise.all(startedSessions.map((session) => endSession(dependencies.host, session)));
  // Whatever a plugin has left running ends with the run.
  live.cancellation.abort();
  for (const session of listSessionTree(root)) {
    await session.running?.ended;
    dependencies.sessions.delete(session.id);
  }

  for (const stage of run.stages) if (stage.status === 'pending') stage.status = 'skipped';
  await live.stopSaving();
  live.recordSession(root);
  if (live.storageFailure === undefined) endRun(run, status, status === 'failed' ? failure : null);
  else endRun(run, 'failed', live.storageFailure);
  await live.saveEnd(createEndEvents(run));
  if (live.storageFailure !== undefined && run.error !== live.storageFailure)
    endRun(run, 'failed', live.storageFailure);
  for (const event of createEndEvents(run)) dependencies.emit(event);
}
