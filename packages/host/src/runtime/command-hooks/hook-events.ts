// Translates between hook points and the events of Claude Code's hook protocol.
import type { AfterTool, CommandHookEvent, HookPoint, HookSignatures, ToolResult } from '@dev3d/core';
import type { Activation } from '@dev3d/guest/protocol/messages';
import type { HookOutput } from './hook-output.js';
import { createToolView } from './tool-view.js';

export interface HookEvent<Output = unknown> {
  name: CommandHookEvent;
  /** The names that a matcher is tested against. Absent for an event without matchers. */
  subjects?: string[];
  /** The event's own fields of the hook's input. */
  fields: Record<string, unknown>;
  /** Combines the outputs of all matching hooks into the hook point's output. */
  mergeOutputs?: (outputs: HookOutput[]) => Output | undefined;
}

type EventFactories = {
  [Point in HookPoint]: (
    input: HookSignatures[Point]['input'],
    activation: Activation,
  ) => HookEvent<HookSignatures[Point]['output']> | undefined;
};

const joinParagraphs = (texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n\n');

const mergeContext = (outputs: HookOutput[]): string =>
  joinParagraphs(outputs.map(({ additionalContext, plainText }) => additionalContext ?? plainText));

function mergeToolResult({ result }: AfterTool, outputs: HookOutput[]): { result: ToolResult } | undefined {
  const replacement = outputs.findLast((output) => output.updatedToolOutput !== undefined)?.updatedToolOutput;
  const feedback = joinParagraphs(outputs.flatMap((output) => [output.blockReason, output.additionalContext]));
  if (replacement === undefined) {
    return feedback === '' ? undefined : { result: { ...result, content: joinParagraphs([result.content, feedback]) } };
  }
  // The other fields of the original result are dropped, since they may contain what the hook removed.
  const content = typeof replacement === 'string' ? replacement : JSON.stringify(replacement);
  return { result: { ok: result.ok, content: joinParagraphs([content, feedback]) } };
}

function createCompactionEvent(name: CommandHookEvent, reason: string, fields: object): HookEvent<never> {
  const trigger = reason === 'manual' ? 'manual' : 'auto';
  return { name, subjects: [trigger], fields: { trigger, ...fields } };
}

const EVENT_FACTORIES: EventFactories = {
  'session.start'({ reason, model }) {
    const source = reason === 'clear' ? 'clear' : 'startup';
    return { name: 'SessionStart', subjects: [source], fields: { source, model }, mergeOutputs: mergeContext };
  },
  'session.end'(input) {
    const reason = input.reason === 'clear' ? 'clear' : 'other';
    return { name: 'SessionEnd', subjects: [reason], fields: { reason } };
  },
  context: ({ prompt }) =>
    prompt === undefined ? undefined : { name: 'UserPromptSubmit', fields: { prompt }, mergeOutputs: mergeContext },
  'agent.start'({ root, roleId, sessionId, systemPrompt }) {
    if (root) return undefined;
    return {
      name: 'SubagentStart',
      subjects: [roleId],
      fields: { agent_id: sessionId, agent_type: roleId },
      mergeOutputs: (outputs) => ({
        systemPrompt: joinParagraphs([systemPrompt, ...outputs.map(({ additionalContext }) => additionalContext)]),
      }),
    };
  },
  'tool.before'(call, activation) {
    const { names, input, toArguments } = createToolView(call, activation);
    return {
      name: 'PreToolUse',
      subjects: names,
      fields: { tool_name: names[0], tool_input: input },
      mergeOutputs(outputs) {
        const deny = joinParagraphs(outputs.map(({ blockReason }) => blockReason));
        if (deny !== '') return { deny };
        const updatedInput = outputs.findLast((output) => output.updatedInput)?.updatedInput;
        return updatedInput && { args: toArguments(updatedInput) };
      },
    };
  },
  'tool.after'(call, activation) {
    const { status, result } = call;
    if (status === 'denied' || status === 'cancelled') return undefined;
    const { names, input } = createToolView(call, activation);
    const outcome = status === 'success' ? { tool_response: result } : { error: result.content };
    return {
      name: status === 'success' ? 'PostToolUse' : 'PostToolUseFailure',
      subjects: names,
      fields: { tool_name: names[0], tool_input: input, ...outcome },
      mergeOutputs: (outputs) => mergeToolResult(call, outputs),
    };
  },
  'compaction.before': ({ reason, focus = '' }) =>
    createCompactionEvent('PreCompact', reason, { custom_instructions: focus }),
  'compaction.after': ({ reason, summary }) =>
    createCompactionEvent('PostCompact', reason, { compact_summary: summary }),
};

/** Returns undefined if this occurrence of `point` corresponds to no event. */
export function createHookEvent(point: HookPoint, input: unknown, activation: Activation): HookEvent | undefined {
  return EVENT_FACTORIES[point](input as never, activation);
}
