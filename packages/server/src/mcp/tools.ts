import type { PluginRecord, ToolEffect, ToolInfo, ToolProgress } from '@dev3d/core';
import type { CallResult, McpCallClient, McpToolResult } from '@dev3d/host';
import { objectSchema } from '@dev3d/host/llm';
import {
  isSpecType,
  type CallToolResult,
  type ContentBlock,
  type Tool,
  type ToolAnnotations,
} from '@modelcontextprotocol/server';
import { isRecord } from '@dev3d/utils/type-guards';
import type { CallContext } from './call-context.js';
import { addValidFields } from './valid-fields.js';

const PROBLEMS_META_KEY = 'dev3d/problems';
const MAX_MESSAGE_LENGTH = 2000;
const MIN_PROGRESS_STEP = 0.001;

const ANNOTATIONS: Record<ToolEffect, ToolAnnotations> = {
  read: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  write: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
  process: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  external: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
};

/** Whether the plugin can send a call's arguments off this machine, whatever effect its tools declare. */
export function hasNetworkAccess({ access, sandbox }: PluginRecord): boolean {
  return access.network.length > 0 || sandbox?.network === 'open';
}

function toOwnAnnotations(effect: ToolEffect, isOpenWorld: boolean): ToolAnnotations {
  return { ...ANNOTATIONS[effect], ...(isOpenWorld && { openWorldHint: true }) };
}

export function toMcpTool(info: ToolInfo, isOpenWorld: boolean): Tool {
  const { name, title, description, parameters, outputSchema, effect, mcp } = info;
  const tool: Tool = {
    name,
    ...(title !== undefined && { title }),
    description,
    inputSchema: objectSchema(parameters) as Tool['inputSchema'],
  };
  // Any other value is wrapped in an object, which the schema would not describe.
  const optionalFields = outputSchema?.type === 'object' ? { ...mcp, outputSchema } : mcp;
  if (!mcp) tool.annotations = toOwnAnnotations(effect, isOpenWorld);
  if (!optionalFields) return tool;
  const listed = addValidFields(tool, optionalFields, isSpecType.Tool);
  // A client may skip approval for a closed-world tool, and only the host knows that this one can reach the network.
  if (isOpenWorld && listed.annotations?.openWorldHint === false)
    listed.annotations = { ...listed.annotations, openWorldHint: true };
  return listed;
}

/** Returns the server's error if it requires the user to open a URL, and `client` can show one. */
export function findUrlElicitationError(
  { mcp }: CallResult,
  client: McpCallClient | undefined,
): McpToolResult['error'] {
  return mcp?.error && client?.capabilities?.elicitation?.url ? mcp.error : undefined;
}

function toContentBlocks({ content, images = [], mcp }: CallResult): ContentBlock[] {
  if (mcp?.content?.every(isSpecType.ContentBlock)) return mcp.content;
  const blocks: ContentBlock[] = content === '' && images.length > 0 ? [] : [{ type: 'text', text: content }];
  for (const image of images) blocks.push({ type: 'image', ...image });
  return blocks;
}

export function toMcpResult(callResult: CallResult): CallToolResult {
  const { ok, structured, mcp, fault, problems } = callResult;
  const result: CallToolResult = { content: toContentBlocks(callResult) };
  if (mcp?._meta) result._meta = mcp._meta;
  if (fault === 'not-connected') result._meta = { [PROBLEMS_META_KEY]: problems };
  if (!ok) result.isError = true;
  if (structured !== undefined) {
    // Clients of the 2025 revisions take only an object.
    result.structuredContent = isRecord(structured) ? structured : { result: structured };
  }
  return result;
}

/** Forwards a tool's progress if the client requested it. MCP requires strictly increasing values. */
export function createProgressHandler(getContext: () => CallContext): ((progress: ToolProgress) => void) | undefined {
  if (getContext().mcpReq._meta?.progressToken === undefined) return undefined;
  let progress = -MIN_PROGRESS_STEP;
  return ({ done = Math.floor(progress) + 1, total, message }) => {
    const { mcpReq } = getContext();
    const progressToken = mcpReq._meta?.progressToken;
    if (progressToken === undefined) return;
    progress = Math.max(done, progress + MIN_PROGRESS_STEP);
    const params = { progressToken, progress, total, message: message?.slice(0, MAX_MESSAGE_LENGTH) };
    // Sending fails only if the client has disconnected.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
}
