import type { ToolEffect } from '@dev3d/core';
import type { Asker } from '@dev3d/host';
import type { AgentDependencies } from '../dependencies.js';
import { createRole } from '../roles/templates.js';
import { Budget } from '../sessions/budget.js';
import { resolveEffectRules } from '../sessions/permissions.js';
import { createSession, listSessionTree, type Session } from '../sessions/session.js';
import { createPluginBudget } from '../store/plugin-budget.js';
import { FILE_TOOLS } from '../tools/file-tools.js';
import { Workspace } from '../tools/workspace.js';
import { getStandaloneRunId, StandaloneJournal, type StandaloneJournalDependencies } from './standalone-journal.js';

/** The pairs of a plugin and a user whose sessions outside runs stay in memory. */
const MAX_STANDALONE_SESSIONS = 1_000;

interface StandaloneOptions {
  attended: boolean;
  allowedEffects: ToolEffect[];
  userFileTools?: boolean;
}

export interface ServiceCallers {
  /** Returns the session whose call the plugin is handling. Outside a run, returns the plugin's standalone session. */
  getCallerSession: (serviceCaller: Asker) => Session;
  /** Returns session `id` if the plugin started it or is handling its call. */
  findAccessibleSession: (id: string, serviceCaller: Asker) => Session | undefined;
  /** Resolves once the pending writes of sessions outside runs have finished. */
  flush: () => Promise<unknown>;
}

/** A call that is made for one user cannot use a session of another. A plugin's own work can use all that it started. */
export const isUsableBy = ({ journal }: Session, { caller }: Asker): boolean =>
  caller?.userId === undefined || caller.userId === journal.userId;

export function createServiceCallers(
  dependencies: StandaloneJournalDependencies & Pick<AgentDependencies, 'userIdsByRunId'>,
  { attended, allowedEffects, userFileTools = false }: StandaloneOptions,
): ServiceCallers {
  const { host, sessions, closeSignal, userIdsByRunId } = dependencies;
  /** By run id, least recently used first. */
  const standaloneSessions = new Map<string, { session: Session; journal: StandaloneJournal }>();

  function evictIdleSessions(): void {
    for (const [runId, { session }] of standaloneSessions) {
      if (standaloneSessions.size < MAX_STANDALONE_SESSIONS) return;
      const sessionTree = listSessionTree(session);
      if (sessionTree.some(({ running }) => running)) continue;
      for (const { id } of sessionTree) sessions.delete(id);
      standaloneSessions.delete(runId);
      userIdsByRunId.delete(runId);
    }
  }

  /**
   * It gets only the plugin's own tools and its granted workspace access. Writing also needs `allowedEffects`.
   * A user can answer the approvals of their session, so that has no file tools without `userFileTools`.
   */
  function createStandaloneSession(pluginId: string, journal: StandaloneJournal): Session {
    const { limits } = dependencies.config();
    const defaultRule = attended ? 'ask' : 'deny';
    const hasTool = (name: string): boolean => {
      const { toolNames, access } = host.record(pluginId);
      const canWrite = access.workspace === 'write' && allowedEffects.includes('write');
      const isGrantedFileTool =
        (journal.userId === undefined || userFileTools) &&
        access.workspace !== 'none' &&
        FILE_TOOLS.some((tool) => tool.name === name && (tool.effect === 'read' || canWrite));
      return name === 'think' || isGrantedFileTool || toolNames.includes(name);
    };
    const session = createSession({
      pluginId,
      title: pluginId,
      stageId: '',
      role: createRole(pluginId, 'a plugin'),
      routing: { taskClass: 'ops', complexity: 0 },
      permissions: {
        workspace: new Workspace(host),
        hasTool,
        effects: resolveEffectRules((effect) => (allowedEffects.includes(effect) ? 'allow' : defaultRule)),
        readOnly: host.readOnly,
        attended,
        approvedTools: new Set(),
        maxSteps: limits.maxSteps,
        maxOutputTokens: Infinity,
      },
      budget: new Budget({ owner: pluginId }, createPluginBudget(host.store, pluginId, dependencies.config)),
      journal,
    });
    sessions.set(session.id, session);
    return session;
  }

  function getStandaloneSession(pluginId: string, userId: string | undefined): Session {
    const runId = getStandaloneRunId(pluginId, userId);
    let standalone = standaloneSessions.get(runId);
    if (!standalone) {
      evictIdleSessions();
      const journal = new StandaloneJournal(dependencies, runId, userId);
      standalone = { session: createStandaloneSession(pluginId, journal), journal };
      if (userId !== undefined) userIdsByRunId.set(runId, userId);
    }
    standaloneSessions.delete(runId);
    standaloneSessions.set(runId, standalone);
    return standalone.session;
  }

  return {
    getCallerSession(serviceCaller) {
      closeSignal.throwIfAborted();
      const { pluginId, caller } = serviceCaller;
      const session = sessions.get(caller?.sessionId ?? '');
      return session && isUsableBy(session, serviceCaller) ? session : getStandaloneSession(pluginId, caller?.userId);
    },
    findAccessibleSession(id, serviceCaller) {
      const session = sessions.get(id);
      if (!session || !isUsableBy(session, serviceCaller)) return undefined;
      return session.pluginId === serviceCaller.pluginId || id === serviceCaller.caller?.sessionId
        ? session
        : undefined;
    },
    flush: () => Promise.all([...standaloneSessions.values()].map(({ journal }) => journal.waitForSaves())),
  };
}
