import type { ChildSessionSpec } from '@dev3d/core';
import type { Asker, SessionService } from '@dev3d/host';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { AgentDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import { listRoleTemplates, createRole } from '../roles/templates.js';
import { selectRoute } from '../routing/route.js';
import { Budget } from '../sessions/budget.js';
import { narrowPermissions } from '../sessions/permissions.js';
import { cancelSession, createSession, listSessionTree, toSessionInfo, type Session } from '../sessions/session.js';
import { StepLimitError } from '../sessions/steps.js';
import { runTurn } from '../sessions/turn.js';
import { isUsableBy, type ServiceCallers } from './service-callers.js';

const MAX_DEPTH = 5;
/** Under one run, or for one plugin outside runs. */
const MAX_SESSIONS = 256;
const MAX_QUEUED_MESSAGES = 100;

const getRootSession = (session: Session): Session => (session.parent ? getRootSession(session.parent) : session);

export function createSessionService(dependencies: AgentDependencies, callers: ServiceCallers): SessionService {
  const { host, sessions } = dependencies;

  function getOwnedSession(id: string, serviceCaller: Asker): Session {
    const { pluginId } = serviceCaller;
    const session = sessions.get(id);
    if (session?.pluginId === pluginId && session.parent && isUsableBy(session, serviceCaller)) return session;
    throw new AgentError(
      'unknown-session',
      `${pluginId} has no session "${id}". A child session lasts as long as its run.`,
    );
  }

  /** Enforces the depth and count limits. At the count limit, evicts the oldest finished leaf session from memory. */
  function ensureCapacity(parent: Session): void {
    if (parent.depth >= MAX_DEPTH) throw new AgentError('limit-reached', `Sessions nest at most ${MAX_DEPTH} deep.`);
    const sessionTree = listSessionTree(getRootSession(parent));
    if (sessionTree.length < MAX_SESSIONS) return;
    const evictable = sessionTree.find(
      (candidate) =>
        candidate !== parent &&
        candidate.pluginId &&
        !candidate.running &&
        candidate.messages.length > 0 &&
        candidate.children.size === 0,
    );
    if (!evictable)
      throw new AgentError('limit-reached', `At most ${MAX_SESSIONS} sessions can be open at once. Let some finish.`);
    evictable.parent?.children.delete(evictable);
    sessions.delete(evictable.id);
  }

  /** A session that never runs needs no model, so having none is an error only if the plugin requested one. */
  function predictModel(
    { role, routing }: Pick<Session, 'role' | 'routing'>,
    isRequested: boolean,
  ): Session['model'] | undefined {
    const options = { ...routing, policy: role.modelPolicy, needs: {} };
    try {
      const { providerId, modelId } = selectRoute(dependencies.catalogs.getCached(), options).route;
      return { providerId, modelId };
    } catch (error) {
      if (!isRequested && error instanceof AgentError && error.code === 'no-model') return undefined;
      throw error;
    }
  }

  function spawn(spec: ChildSessionSpec, serviceCaller: Asker): Session {
    const { pluginId } = serviceCaller;
    const parent =
      spec.parentId === undefined
        ? callers.getCallerSession(serviceCaller)
        : callers.findAccessibleSession(spec.parentId, serviceCaller);
    if (!parent) {
      throw new AgentError(
        'unknown-session',
        `"${spec.parentId ?? ''}" is neither the session that ${pluginId} is working for, nor one that it started.`,
      );
    }
    // The `session_` prefix is reserved, so that no plugin overwrites the session of a run.
    if (spec.id !== undefined && !/^(?!session_)[\w.:-]{1,64}$/.test(spec.id)) {
      throw new AgentError(
        'invalid-request',
        'An id is up to 64 letters, digits or "_.:-", and does not start with "session_".',
      );
    }
    if (sessions.has(spec.id ?? ''))
      throw new AgentError('session-busy', `There is a session "${spec.id ?? ''}" already.`);
    const template = listRoleTemplates(host.contributions()).find(
      (role) => role.pluginId === pluginId && role.id === spec.agent,
    );
    const base = template ?? createRole(spec.agent ?? 'assistant', spec.title);
    const mission = [base.mission, spec.instructions].filter(Boolean).join('\n\n');
    const role = { ...base, mission, modelPolicy: parent.role.modelPolicy };
    const routing = { ...parent.routing, model: parent.routing.model ?? spec.model };
    const permissions = narrowPermissions(
      narrowPermissions(parent.permissions, { tools: { allow: template?.allowedTools } }),
      spec,
    );
    const model = predictModel({ role, routing }, spec.model !== undefined);
    ensureCapacity(parent);
    const { id, title, timeoutMs } = spec;
    const budget = new Budget({ owner: `Session "${title}"`, tokens: spec.maxTokens }, parent.budget);
    const session = createSession({
      id,
      parent,
      pluginId,
      title,
      stageId: parent.stageId,
      role,
      routing,
      permissions,
      budget,
      journal: parent.journal,
      timeoutMs,
    });
    if (model) session.model = model;
    sessions.set(session.id, session);
    return session;
  }

  /** A plugin may also read the ancestors of its own sessions. */
  function findVisibleSession(id: string, serviceCaller: Asker): Session | undefined {
    const isAccessible = (session: Session): boolean =>
      callers.findAccessibleSession(session.id, serviceCaller) !== undefined;
    const session = sessions.get(id);
    return session && listSessionTree(session).some(isAccessible) ? session : undefined;
  }

  return {
    spawn: (spec, serviceCaller) => toSessionInfo(spawn(spec, serviceCaller)),
    async run(id, prompt, serviceCaller) {
      const session = getOwnedSession(id, serviceCaller);
      if (session.running)
        throw new AgentError('session-busy', `Session ${id} is running. Wait for it, or enqueue the text.`);
      const timeoutController = new AbortController();
      const timer = setTimeout(() => timeoutController.abort(), Math.min(session.timeoutMs ?? Infinity, 2 ** 31 - 1));
      const signal = AbortSignal.any([serviceCaller.signal, timeoutController.signal]);
      const outcome = await runTurn(dependencies, session, { prompt, purpose: session.title, signal }).then(
        (text) => ({ text }),
        (error: unknown) => ({
          text: session.messages.findLast((message) => message.role === 'assistant')?.text ?? '',
          error: timeoutController.signal.aborted
            ? `It exceeded its timeout of ${session.timeoutMs ?? 0} ms.`
            : session.status === 'cancelled'
              ? 'It was cancelled.'
              : getErrorMessage(error),
          turnsExceeded: error instanceof StepLimitError,
        }),
      );
      clearTimeout(timer);
      return dependencies.keys.redactValue({ id, status: session.status, usage: session.budget.spent, ...outcome });
    },
    get(id, serviceCaller) {
      const session = findVisibleSession(id, serviceCaller);
      return session && toSessionInfo(session);
    },
    children: (id, serviceCaller) =>
      [...(sessions.get(id)?.children ?? [])]
        .filter((child) => findVisibleSession(child.id, serviceCaller))
        .map(toSessionInfo),
    cancel: (id, serviceCaller) => cancelSession(getOwnedSession(id, serviceCaller)),
    enqueue(id, text, serviceCaller) {
      // The calling session also accepts messages, such as a notice that a child has finished.
      const { queue } = callers.findAccessibleSession(id, serviceCaller) ?? getOwnedSession(id, serviceCaller);
      if (queue.length >= MAX_QUEUED_MESSAGES)
        throw new AgentError('limit-reached', `At most ${MAX_QUEUED_MESSAGES} texts can wait for a session.`);
      queue.push(text);
    },
    setStatus(id, status, serviceCaller) {
      Object.assign(getOwnedSession(id, serviceCaller), { status, updatedAt: Date.now() });
    },
  };
}
