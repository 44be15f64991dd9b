import type { ModelMessage } from 'ai';

/** For each tool of `pluginTools`, a function that returns whether a call requires approval now. */
const approvalChecks = new WeakMap<object, (input: unknown) => boolean>();

export function setApprovalCheck(tool: object, requiresApproval: (input: unknown) => boolean): void {
  approvalChecks.set(tool, requiresApproval);
}

/** Returns whether the last message approves `toolCallId`. The SDK ignores approvals in earlier messages too. */
export function isCallApproved(toolCallId: string, messages: ModelMessage[]): boolean {
  const lastMessage = messages.at(-1);
  if (lastMessage?.role !== 'tool') return false;
  const approvalIds = messages
    .flatMap(({ role, content }) => (role === 'assistant' && typeof content !== 'string' ? content : []))
    .flatMap((part) =>
      part.type === 'tool-approval-request' && part.toolCallId === toolCallId ? part.approvalId : [],
    );
  return lastMessage.content.some(
    (part) => part.type === 'tool-approval-response' && part.approved && approvalIds.includes(part.approvalId),
  );
}

/**
 * Returns the AI SDK's `toolApproval` setting for the tools of `pluginTools` in `tools`. It has no entry for any other
 * tool, so it can be spread into the application's own setting.
 *
 * @example
 * const tools = await pluginTools(host);
 * const { content } = await generateText({ model, prompt, tools, toolApproval: pluginToolApproval(tools) });
 */
export function pluginToolApproval(
  tools: Record<string, object>,
): Record<string, (input: unknown) => 'user-approval' | undefined> {
  return Object.fromEntries(
    Object.entries(tools).flatMap(([name, tool]) => {
      const requiresApproval = approvalChecks.get(tool);
      return requiresApproval
        ? [[name, (input: unknown) => (requiresApproval(input) ? 'user-approval' : undefined)]]
        : [];
    }),
  );
}
