import type { ChatMessage } from './conversation.js';
import type { Awaitable, CallContext, ToolResult } from './tools.js';
import type { ToolEffect } from './vocabulary.js';

export interface HookRules {
  /** `sequential` handlers run in the order of the plugins, then of registration. */
  order: 'sequential' | 'concurrent';
  /** For each handler. */
  deadlineMs: number;
  /** After an exception, a timeout or a crash, `skip` continues without the handler and `block` fails the tool call. */
  onFailure: 'skip' | 'block';
}

export const HOOK_POINTS = {
  'agent.start': { order: 'sequential', deadlineMs: 15_000, onFailure: 'skip' },
  context: { order: 'concurrent', deadlineMs: 15_000, onFailure: 'skip' },
  'tool.before': { order: 'sequential', deadlineMs: 15_000, onFailure: 'block' },
  'tool.after': { order: 'sequential', deadlineMs: 15_000, onFailure: 'block' },
  'session.start': { order: 'sequential', deadlineMs: 15_000, onFailure: 'skip' },
  'session.end': { order: 'concurrent', deadlineMs: 10_000, onFailure: 'skip' },
  'compaction.before': { order: 'sequential', deadlineMs: 15_000, onFailure: 'skip' },
  'compaction.after': { order: 'sequential', deadlineMs: 15_000, onFailure: 'skip' },
} as const satisfies Record<keyof HookSignatures, HookRules>;
export type HookPoint = keyof HookSignatures;

/** The maximum number of characters that one handler adds to a model's context; longer text is truncated. */
export const MAX_INJECTED_TEXT_LENGTH = 24_000;

export interface AgentStart {
  sessionId: string;
  roleId: string;
  /** False in a child session. */
  root: boolean;
  /** As earlier handlers left it. The application's security preamble is no part of it. */
  systemPrompt: string;
  /** The user's prompt. */
  prompt?: string;
}

export interface ContextRequest {
  sessionId?: string;
  roleId?: string;
  /** The user's prompt. */
  prompt?: string;
}

export interface GuardedCall {
  /** The name that the model uses. */
  tool: string;
  /** Absent for one of the application's own tools. */
  pluginId?: string;
  effect: ToolEffect;
  /** Not yet checked against the tool's schema. */
  args: unknown;
}

export interface BeforeTool extends GuardedCall {
  /** A later plugin changed the arguments after this handler saw them. Only a `deny` counts now. */
  recheck?: true;
}

export interface ToolVerdict {
  /** Denies the call, with this reason. No other handler can override it. */
  deny?: string;
  /** Replaces the arguments. */
  args?: Record<string, unknown>;
  /** Is returned instead of running the tool, unless a handler denies the call. */
  result?: ToolResult;
}

export interface AfterTool extends GuardedCall {
  status: 'success' | 'error' | 'cancelled' | 'denied';
  result: ToolResult;
  durationMs: number;
}

export interface SessionHookInput {
  sessionId: string;
  model: string;
  reason: 'start' | 'clear' | 'exit';
  messages: ChatMessage[];
}

export interface BeforeCompaction {
  sessionId: string;
  reason: 'manual' | 'auto' | 'budget';
  /** The messages that are about to be replaced. */
  messages: ChatMessage[];
  /** The user's instructions for what the summary should keep. */
  focus?: string;
}

export interface CompactionRequest {
  /** Added to the summariser's instructions. */
  instructions?: string;
  /** Values for the summariser to extract, as name and description. The first plugin to request a name owns it. */
  fields?: Record<string, string>;
  /** Used instead of a model-generated summary. The first one returned is used. */
  summary?: string;
}

export interface Checkpoint {
  goal: string;
  currentState: string;
  instructions: string[];
  discoveries: string[];
  accomplished: string[];
  nextSteps: string[];
  relevantFiles: string[];
}

export interface AfterCompaction extends BeforeCompaction {
  model: string;
  /** The text that replaces `messages`. */
  summary: string;
  /** The structured summary, if the application produces one. */
  checkpoint?: Checkpoint;
  /** What was extracted for the `fields` that this plugin requested. */
  extracted: Record<string, unknown>;
}

export interface CompactionAddition {
  /** Added to the conversation after the summary. */
  context?: string;
  /** JSON about what the plugin did, for display. */
  report?: { summary?: string } & Record<string, unknown>;
}

/** The input and output types of each hook point. A member's comment describes the output. */
export interface HookSignatures {
  'agent.start': { input: AgentStart; output: { systemPrompt?: string } };
  /** Text to add to the model's context. */
  context: { input: ContextRequest; output: string };
  'tool.before': { input: BeforeTool; output: ToolVerdict };
  /** Replaces the result of a call that ran. */
  'tool.after': { input: AfterTool; output: { result?: ToolResult } };
  /** Text to add once, at the start of a new session. */
  'session.start': { input: SessionHookInput; output: string };
  'session.end': { input: SessionHookInput; output: unknown };
  'compaction.before': { input: BeforeCompaction; output: CompactionRequest };
  'compaction.after': { input: AfterCompaction; output: CompactionAddition };
}

export type HookHandler<Point extends HookPoint> = (
  input: HookSignatures[Point]['input'],
  ctx: CallContext,
) => Awaitable<HookSignatures[Point]['output']>;
