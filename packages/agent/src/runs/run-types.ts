import type {
  Approval,
  Artifact,
  ChatMessage,
  Disposer,
  Run,
  SessionInfo,
  TaskClass,
  ToolCall,
  ToolEffect,
  ToolResult,
  Turn,
  Usage,
} from '@dev3d/core';
import type { AgentEvent } from '../events.js';
import type { TimelineEntry } from '../timeline.js';

export interface RunRequest {
  brief: string;
  /** The user that the run is for. Tools, hooks and events receive it as `caller.userId`. */
  userId?: string;
  /** A hired role. With neither this nor a pipeline, an assistant with every tool does the work. */
  roleId?: string;
  pipelineId?: string;
  /** Continues that session's conversation. It must have the same `userId`. */
  sessionId?: string;
  /** A plugin's prompt template, for which the brief is the arguments. */
  prompt?: string;
  /** Effects that need no approval. */
  allow?: ToolEffect[];
  /** Whether an operator will respond to approvals and questions. Default: as the agent was created. */
  attended?: boolean;
  /** Denies every effect but `read`, as a read-only host does. */
  readOnly?: boolean;
  /** With false, neither the run nor its child sessions have the built-in file tools. Default: true without a `userId`. */
  fileTools?: boolean;
  budgetUsd?: number;
  maxSteps?: number;
  /** Uses this model and no other. */
  model?: string;
  /** For a run without a pipeline. Default: `coding`. */
  taskClass?: TaskClass;
  /** From 0 to 1. Default: the brief's length over 4,000 characters. */
  complexity?: number;
  /** A stage with `whenTags` runs only where one of them is among these. */
  tags?: string[];
}

export interface RunOptions {
  /** Cancels the run. */
  signal?: AbortSignal;
  /** Gets every event of this run, from `run.created` on. */
  onEvent?: (event: AgentEvent) => void;
}

export interface AgentRun extends Run {
  sessionId: string;
  userId?: string;
  /** The options that it was started with, which a retry repeats. Absent in a run that an earlier version stored. */
  request?: Omit<RunRequest, 'brief' | 'userId' | 'prompt'>;
  /** Completions and child sessions included. */
  usage: Usage;
  warnings: string[];
}

/** A call as a run records it, with the parts of its result that are meant for displays. */
export interface AgentToolCall extends ToolCall, Pick<ToolResult, 'images' | 'structured'> {
  /** Absent, like `textOffset`, in a run that an earlier version stored. */
  startedAt?: number;
  /** The length of the turn's `text` when the call started. */
  textOffset?: number;
  /** The result's text, up to 100,000 characters, if it differs from `resultPreview`. Events omit it. */
  fullResult?: string;
}

export interface AgentTurn extends Turn {
  toolCalls: AgentToolCall[];
  /** In order. Absent in a run that an earlier version stored. */
  timeline?: TimelineEntry[];
}

export interface RunSteps {
  /** Those of child sessions too. */
  turns: AgentTurn[];
  artifacts: Artifact[];
  approvals: Approval[];
}

export type RunDetails = AgentRun & RunSteps;

export interface SessionSummary {
  info: SessionInfo;
  userId?: string;
  /** The latest run that used it. */
  runId: string;
  /** The plugin that started it, if one did. */
  pluginId?: string;
  /** The hired role that last worked in it, if one did. */
  roleId?: string;
  /** The `model` that a run named. It applies to later runs too, until one names another. */
  heldToModel?: string;
  approvedTools: string[];
  /** Whether `[secret]` replaces a secret in `messages`. */
  isRedacted?: boolean;
}

export interface StoredSession extends SessionSummary {
  messages: ChatMessage[];
}

export interface UserFilter {
  /** Selects only what belongs to this user, or with null to no user. Anything else is treated as nonexistent. */
  userId?: string | null;
}

export interface Page extends UserFilter {
  /** Default: 50. */
  limit?: number;
  /** The last id of the previous page. */
  before?: string;
}

export interface RunQuery extends Page {
  workspacePath?: string;
}

export interface WatchOptions extends UserFilter {
  runId?: string;
  /** Omits this agent's own events, which `observe` already delivers. */
  remoteOnly?: boolean;
}

/** Every method covers the runs of all agents on the store. */
export interface Runs {
  /** Resolves once the run is stored, and before it has done anything. It rejects where the run could not start. */
  start: (request: RunRequest, options?: RunOptions) => Promise<AgentRun>;
  /** Resolves once the run has ended and is stored. A run that could not be stored has the status `failed`. */
  wait: (id: string, filter?: UserFilter) => Promise<RunDetails>;
  /** Cancels the run and its child sessions, then resolves like `wait`. */
  cancel: (id: string, filter?: UserFilter) => Promise<RunDetails>;
  get: (id: string, filter?: UserFilter) => Promise<RunDetails>;
  /** Returns runs newest first. */
  list: (query?: RunQuery) => Promise<AgentRun[]>;
  /** Calls `listener` with the runs' events from now on, until it is disposed or the agent closes. */
  watch: (listener: (event: AgentEvent) => unknown, options?: WatchOptions) => Disposer;
  /**
   * Deletes ended runs, with the sessions that no later run has continued, and returns the number of runs deleted. It
   * deletes nothing if one is still active.
   */
  remove: (ids: string[], filter?: UserFilter) => Promise<number>;
  /** Applies `retentionDays` now. Starting a run also does, at most once a minute. */
  removeExpired: () => Promise<void>;
  session: (id: string, filter?: UserFilter) => Promise<StoredSession>;
  /** Returns the sessions that runs can continue, newest first, without their messages. */
  listSessions: (page?: Page) => Promise<SessionSummary[]>;
}
