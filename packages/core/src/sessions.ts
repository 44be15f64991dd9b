import type { Usage } from './runs.js';

export const SESSION_STATUSES = ['queued', 'running', 'completed', 'failed', 'cancelled', 'interrupted'] as const;
export type SessionStatus = (typeof SESSION_STATUSES)[number];

export const EFFECT_RULES = ['allow', 'ask', 'deny'] as const;
export type EffectRule = (typeof EFFECT_RULES)[number];

/** A conversation of its own under another. Its permissions never exceed its parent's. */
export interface ChildSessionSpec {
  title: string;
  /** Default: the session on whose behalf the plugin is working. */
  parentId?: string;
  id?: string;
  /** A name for who does the work, such as a role's id. */
  agent?: string;
  instructions?: string;
  /** Tool names. `*` means all of the parent's. */
  tools?: { allow?: string[]; deny?: string[] };
  model?: string;
  readOnly?: boolean;
  effects?: { write?: EffectRule; process?: EffectRule; external?: EffectRule };
  /** The parent's workspace, or a directory in it. */
  workspace?: string;
  maxTurns?: number;
  timeoutMs?: number;
  /** For the whole session. */
  maxTokens?: number;
  /** For one response. */
  maxOutputTokens?: number;
}

export interface SessionInfo {
  id: string;
  parentId: string | null;
  depth: number;
  agent: string;
  title: string;
  status: SessionStatus;
  /** Whether a run is active, whatever `status` has been set to. */
  running: boolean;
  model: string;
  providerId: string;
  workspace: string;
  usage: Usage;
  /** Which effects its tools may have, and whether it can request a user's approval. */
  capabilities: { write: boolean; process: boolean; approvals: boolean; readOnly: boolean };
  createdAt: number;
  updatedAt: number;
}

export interface SessionOutcome {
  id: string;
  status: SessionStatus;
  text: string;
  usage: Usage;
  error?: string;
  turnsExceeded?: boolean;
}
