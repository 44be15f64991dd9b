import type { HookPoint } from './hooks.js';
import type { StdioServer } from './servers.js';

/** The events of Claude Code's hook protocol that occur here, with the hook point of each. */
export const COMMAND_HOOK_POINTS = {
  SessionStart: 'session.start',
  SessionEnd: 'session.end',
  UserPromptSubmit: 'context',
  SubagentStart: 'agent.start',
  PreToolUse: 'tool.before',
  PostToolUse: 'tool.after',
  PostToolUseFailure: 'tool.after',
  PreCompact: 'compaction.before',
  PostCompact: 'compaction.after',
} as const satisfies Record<string, HookPoint>;

export type CommandHookEvent = keyof typeof COMMAND_HOOK_POINTS;

/** A sandboxed process that is started for each matching event, and reads the event as JSON from standard input. */
export interface CommandHook {
  event: CommandHookEvent;
  /** The source of a regular expression for the tool's name, or for the event's cause. Empty matches all. */
  matcher: string;
  /** Limits a tool event to one tool, and to the commands or file paths that match a wildcard `pattern`. */
  condition?: { tool: string; pattern?: string };
  /** Launched and confined as a stdio server is. */
  process: StdioServer;
  timeoutMs: number;
  /** The event does not wait for the process, and ignores its output. */
  isBackground?: true;
}
