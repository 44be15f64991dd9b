import type { Approval, ChatMessage, SessionInfo, SessionStatus, ToolCaller, Turn, Problem } from '@dev3d/core';
import type { StoreCheck } from '@dev3d/host/store';
import { createId } from '../create-id.js';
import type { ResolvedRole } from '../roles/role-resources.js';
import type { RoutingOptions } from '../routing/route.js';
import type { Budget } from './budget.js';
import type { EffectPermissions } from './permissions.js';

/** Where the work of some sessions is recorded: a run, or what a plugin does outside any. */
export interface Journal {
  readonly runId: string;
  readonly userId: string | undefined;
  /** The checks under which anything is stored for that work. */
  readonly fence: StoreCheck[];
  /** Aborts when that work ends, for whatever reason. */
  readonly signal: AbortSignal;
  recordTurn(turn: Turn): void;
  recordApproval(approval: Approval): void;
  /** The session has changed, and is to be stored. */
  recordSession(session: Session): void;
  warn(message: string, problem?: Problem): void;
}

export interface SessionOptions {
  id?: string;
  parent?: Session;
  /** The plugin that started it, if one did. */
  pluginId?: string;
  title: string;
  stageId: string;
  role: ResolvedRole;
  routing: Pick<RoutingOptions, 'taskClass' | 'complexity' | 'model'>;
  permissions: EffectPermissions;
  budget: Budget;
  journal: Journal;
  /** The timeout of each turn. */
  timeoutMs?: number;
}

/** One conversation, with its permissions and budget. */
export interface Session extends SessionOptions {
  id: string;
  depth: number;
  caller: ToolCaller;
  children: Set<Session>;
  messages: ChatMessage[];
  /** Whether it was resumed from stored messages in which `[secret]` replaces a secret. */
  isRedacted?: boolean;
  /** Texts that join the conversation before the model's next step. */
  queue: string[];
  status: SessionStatus;
  /** Set while a turn is running. */
  running?: { cancellation: AbortController; ended: Promise<unknown> };
  /** The model that it last used, or would use. */
  model: { providerId: string; modelId: string };
  createdAt: number;
  updatedAt: number;
}

export function createSession(options: SessionOptions): Session {
  const { id = createId('session'), parent, journal, role } = options;
  const now = Date.now();
  const session: Session = {
    ...options,
    id,
    depth: parent ? parent.depth + 1 : 0,
    caller: {
      sessionId: id,
      runId: journal.runId,
      roleId: role.id,
      ...(journal.userId !== undefined && { userId: journal.userId }),
    },
    children: new Set(),
    messages: [],
    queue: [],
    status: 'queued',
    model: { providerId: '', modelId: '' },
    createdAt: now,
    updatedAt: now,
  };
  parent?.children.add(session);
  return session;
}

/** Returns the session and its descendants. */
export const listSessionTree = (session: Session): Session[] => [
  session,
  ...[...session.children].flatMap(listSessionTree),
];

/** Cancels the running turns of the session and its descendants, and returns their count. */
export function cancelSession(session: Session): number {
  const stopping = listSessionTree(session).flatMap(({ running }) =>
    running?.cancellation.signal.aborted === false ? running : [],
  );
  for (const { cancellation } of stopping) cancellation.abort();
  return stopping.length;
}

export function toSessionInfo(session: Session): SessionInfo {
  const { id, depth, title, status, createdAt, updatedAt } = session;
  const { effects, readOnly, attended, workspace } = session.permissions;
  const isPermitted = (effect: 'write' | 'process'): boolean =>
    !readOnly && (effects[effect] === 'allow' || (effects[effect] === 'ask' && attended));
  return {
    id,
    parentId: session.parent?.id ?? null,
    depth,
    agent: session.role.id,
    title,
    status,
    running: session.running !== undefined,
    model: session.model.modelId,
    providerId: session.model.providerId,
    workspace: workspace.root,
    usage: { ...session.budget.spent },
    capabilities: { write: isPermitted('write'), process: isPermitted('process'), approvals: attended, readOnly },
    createdAt,
    updatedAt,
  };
}

export function recordFailures(
  { journal }: Session,
  failures: { pluginId: string; point: string; error: string }[],
): void {
  for (const { pluginId, point, error } of failures) {
    const message = `The ${point} hook of ${pluginId} was passed over: ${error}`;
    journal.warn(message, { code: 'hook-failed', message, details: { pluginId, point, error } });
  }
}
