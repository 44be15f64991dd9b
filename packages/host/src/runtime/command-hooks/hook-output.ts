import { isRecord } from '@dev3d/utils/type-guards';
import type { HookProcessResult } from './hook-process.js';

export const BLOCKING_EXIT_CODE = 2;

/** The effects that one hook requests, in Claude Code's protocol. */
export interface HookOutput {
  blockReason?: string;
  additionalContext?: string;
  /** Standard output that is not JSON, which only some events add to the context. */
  plainText?: string;
  systemMessage?: string;
  updatedInput?: Record<string, unknown>;
  updatedToolOutput?: unknown;
}

const toText = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);

function parseJsonObject(text: string): Record<string, unknown> | undefined {
  try {
    return text.startsWith('{') ? (JSON.parse(text) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

function findBlockReason(output: Record<string, unknown>, specific: Record<string, unknown>): string | undefined {
  const reason =
    [specific.permissionDecisionReason, output.reason, output.stopReason, output.systemMessage]
      .map(toText)
      .find(Boolean) ?? 'its hook gave no reason.';
  // A guard has no way to prompt the user, so a call that needs confirmation is not run.
  if (specific.permissionDecision === 'ask') return `its hook requires the user's confirmation: ${reason}`;
  const isBlocked = specific.permissionDecision === 'deny' || output.decision === 'block' || output.continue === false;
  return isBlocked ? reason : undefined;
}

export function parseHookOutput({ exitCode, stdout, stderr }: HookProcessResult): HookOutput {
  if (exitCode === BLOCKING_EXIT_CODE) return { blockReason: stderr || 'its hook exited with code 2.' };
  if (exitCode !== 0) return {};
  const output = parseJsonObject(stdout.trim());
  if (!output) return { plainText: toText(stdout.trim()) };
  const specific = isRecord(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  return {
    blockReason: findBlockReason(output, specific),
    additionalContext: toText(specific.additionalContext),
    systemMessage: toText(output.systemMessage),
    updatedInput: isRecord(specific.updatedInput) ? specific.updatedInput : undefined,
    updatedToolOutput: specific.updatedToolOutput,
  };
}
