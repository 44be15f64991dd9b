import type { Agent, AgentRun, RunRequest } from '@dev3d/agent';
import type { ToolEffect } from '@dev3d/core';
import { rejectOperatorFields, throwForbiddenField, type Identity } from '../access/identity.js';
import { UserQuota } from '../access/user-quota.js';

const DEFAULT_MAX_ACTIVE_RUNS = 4;

/** What the runs of users who are not operators may do. A request can narrow it, and never widen it. */
export interface UserRunPolicy {
  /** The effects that a request may exempt from approval. Default: none. */
  allow?: ToolEffect[];
  /** The default and maximum. Without it the agent's limit applies, and a request cannot set one. */
  budgetUsd?: number;
  /** As `budgetUsd`. */
  maxSteps?: number;
  /** The hired roles, pipelines and models that a request may name. Default: none. */
  roleIds?: string[];
  pipelineIds?: string[];
  models?: string[];
  /** Gives runs the built-in file tools, on the workspace that all users share. Default: false. */
  fileTools?: boolean;
  /** For each user, on each replica. Default: 4. */
  maxActiveRuns?: number;
}

function requireListed(field: string, requested: string | string[] | undefined, allowed: string[] = []): void {
  if ([requested ?? []].flat().every((value) => allowed.includes(value))) return;
  throwForbiddenField(field, `The operator allows only these values: ${allowed.join(', ') || 'none'}.`);
}

function resolveLimit(field: string, requested: number | undefined, maximum: number | undefined): number | undefined {
  if (requested === undefined) return maximum;
  if (maximum === undefined) throwForbiddenField(field, 'Only an operator can set this field.');
  if (requested > maximum) throwForbiddenField(field, `Expected at most ${maximum}; received ${requested}.`);
  return requested;
}

/** Starts users' runs within the operator's policy. */
export class UserRuns {
  readonly #activeRuns: UserQuota;

  constructor(private readonly policy: UserRunPolicy = {}) {
    this.#activeRuns = new UserQuota(policy.maxActiveRuns ?? DEFAULT_MAX_ACTIVE_RUNS, 'too-many-runs', 'active runs');
  }

  /** A run's user answers its approvals, so an operator's run for another user has no file tools by default either. */
  startForOperator({ runs }: Agent, identity: Identity, request: RunRequest): Promise<AgentRun> {
    const isOwnRun = request.userId === identity.userId;
    return runs.start({ fileTools: isOwnRun || this.policy.fileTools === true, ...request });
  }

  async startForUser({ runs }: Agent, user: Identity & { operator: false }, request: RunRequest): Promise<AgentRun> {
    const restrictedRequest = this.#restrictRequest(user, request);
    const release = this.#activeRuns.acquire(user.userId);
    try {
      const run = await runs.start(restrictedRequest);
      runs.wait(run.id).then(release, release);
      return run;
    } catch (error) {
      release();
      throw error;
    }
  }

  #restrictRequest(user: Identity, request: RunRequest): RunRequest {
    const { policy } = this;
    const { brief, sessionId, prompt, readOnly, tags, taskClass, complexity } = request;
    const { allow, roleId, pipelineId, model, attended, fileTools } = request;
    requireListed('allow', allow, policy.allow);
    requireListed('roleId', roleId, policy.roleIds);
    requireListed('pipelineId', pipelineId, policy.pipelineIds);
    requireListed('model', model, policy.models);
    // False only narrows a run. With true, the user could approve calls that an unattended agent denies.
    rejectOperatorFields(user, { attended: attended === true || undefined });
    if (fileTools && !policy.fileTools) throwForbiddenField('fileTools', 'The operator does not allow the file tools.');
    // Every field is listed, so that a new one does not compile until it has a rule here.
    return {
      userId: user.userId,
      budgetUsd: resolveLimit('budgetUsd', request.budgetUsd, policy.budgetUsd),
      maxSteps: resolveLimit('maxSteps', request.maxSteps, policy.maxSteps),
      fileTools: fileTools ?? policy.fileTools ?? false,
      ...{ brief, sessionId, prompt, readOnly, tags, taskClass, complexity },
      ...{ allow, roleId, pipelineId, model, attended },
    } satisfies Record<keyof RunRequest, unknown>;
  }
}
